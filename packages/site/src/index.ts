export { type Site, type SiteSettings, startSite } from "./site.ts";
