// Where players find the site, which behind a proxy is not where it listens.
import type { Context } from "hono";
import { getPath } from "hono/utils/url";

/** The first segments of the paths that the server tells apart. */
const OWN_FOLDERS = ["api", "assets", "battles", "beacon", "bots", "cups", "hall-of-fame", "health", "players", "rpc"];

/** The site's root, with a slash at its end, as the sender of a request would name it. */
export type RootOf = (context: Context) => URL;

/** Such as "/arena". It is empty for a site at the root of its host. */
export function prefixOf(publicUrl: URL | undefined): string {
  return publicUrl?.pathname.replace(/\/+$/, "") ?? "";
}

/**
 * A request's path under the site's root, whether the proxy took the prefix off or not. A prefix such as /bots could be
 * the site's own path, so that one is left to the proxy.
 */
export function pathFinder(publicUrl: URL | undefined): (request: Request) => string {
  const prefix = prefixOf(publicUrl) && getPath(new Request(new URL(prefixOf(publicUrl), publicUrl)));
  if (!prefix || OWN_FOLDERS.includes(prefix.slice(1))) return getPath;
  return (request) => {
    const path = getPath(request);
    return `${path}/`.startsWith(`${prefix}/`) ? path.slice(prefix.length) || "/" : path;
  };
}

/** With no public URL this is the request's own word, so no shared cache may keep an answer that holds it. */
export function rootFinder(publicUrl: URL | undefined, proxies: number): RootOf {
  if (publicUrl) return () => new URL(`${prefixOf(publicUrl)}/`, publicUrl);
  return ({ req }) => {
    const forwarded = (name: string, form: RegExp): string | undefined =>
      proxies > 0 ? form.exec(req.header(`X-Forwarded-${name}`)?.split(",")[0]?.trim() ?? "")?.[0] : undefined;
    const direct = new URL("/", req.url);
    const scheme = forwarded("Proto", /^https?$/) ?? "http";
    const host = forwarded("Host", /^[\w.:[\]-]+$/) ?? direct.host;
    const prefix = forwarded("Prefix", /^(\/[\w.~-]+)+/) ?? "";
    return URL.parse(`${scheme}://${host}${prefix}/`) ?? direct;
  };
}
