export { type Site, type SiteSettings, startSite } from "./site/site.ts";
export { StoreRefusedError } from "./store/engine.ts";
export { IN_MEMORY } from "./store/sqlite.ts";
