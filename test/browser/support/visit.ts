import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { MetaMask } from "./metamask.ts";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

const TIMEOUT_MS = 60_000;

/** A running site: a demo, or a stage. */
export interface Venue {
  readonly url: string;
  readonly world: { readonly rpcUrl: string };
}

export interface VisitOptions extends BrowserContextOptions {
  readonly wallets?: readonly MetaMask[];
  /** Runs before the first request. */
  readonly prepare?: (page: Page) => unknown;
}

export interface Visit {
  readonly page: Page;
  /** Uncaught errors, violations of the Content-Security-Policy, and requests to a third party. */
  readonly faults: string[];
}

/** Opens a path in a browser profile of its own. */
export async function openVisit(
  browser: Browser,
  venue: Venue,
  path: string,
  options: VisitOptions = {},
): Promise<Visit> {
  const { wallets = [], prepare, ...settings } = options;
  const context = await browser.newContext({ baseURL: venue.url, viewport: DESKTOP, ...settings });
  context.setDefaultTimeout(TIMEOUT_MS);
  const faults: string[] = [];
  const ours = [venue.url, venue.world.rpcUrl].map((url) => new URL(url).origin);
  context.on("request", (request) => {
    if (!ours.includes(new URL(request.url()).origin)) faults.push(`Request to ${request.url()}`);
  });
  context.on("weberror", (error) => faults.push(`Uncaught ${error.error().stack}`));
  await context.exposeFunction("reportViolation", (what: string) => faults.push(`CSP violation: ${what}`));
  await context.addInitScript(
    `addEventListener("securitypolicyviolation", (event) => reportViolation(event.violatedDirective + " " + event.blockedURI))`,
  );

  const page = await context.newPage();
  for (const wallet of wallets) await wallet.installIn(page);
  await prepare?.(page);
  await page.goto(path);
  return { page, faults };
}

/** What axe finds, of any impact, any text under 12 px, and whether the page scrolls sideways. */
export async function flawsOf(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in globalThis))) {
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  }
  return page.evaluate(async () => {
    // Preloading would fetch the style sheets again, for rules that need none of ours.
    const { violations } = await (globalThis as any).axe.run({ resultTypes: ["violations"], preload: false });
    const flaws: string[] = violations.flatMap(({ id, nodes }: any) =>
      nodes.map(({ html }: any) => `${id}: ${html.slice(0, 160)}`),
    );
    for (const element of document.querySelectorAll("body *")) {
      const text = [...element.childNodes]
        .filter((node) => node instanceof Text)
        .map(({ data }) => data)
        .join("")
        .trim();
      const size = parseFloat(getComputedStyle(element).fontSize);
      if (text && size < 12 && element.checkVisibility()) flaws.push(`${size} px: ${text}`);
    }
    const { scrollWidth, clientWidth } = (globalThis as any).document.documentElement;
    return scrollWidth > clientWidth ? [...flaws, `${scrollWidth} px wide in a window of ${clientWidth}`] : flaws;
  });
}
