import { expect } from "chai";
import type { Browser, Page } from "playwright-core";
import { findChromium, launchChromium, NO_CHROMIUM } from "./chromium.ts";
import { openVisit, type Venue, type Visit, type VisitOptions } from "./visit.ts";

let browser: Promise<Browser> | undefined;
const visits: Visit[] = [];

after(async () => (await browser)?.close());

/** Opens a path for the length of one test. Nothing moves by itself unless the test asks for motion. */
export async function visit(venue: Venue, path: string, options?: VisitOptions): Promise<Page> {
  const opened = await openVisit(await (browser ??= launchChromium()), venue, path, {
    reducedMotion: "reduce",
    ...options,
  });
  visits.push(opened);
  return opened.page;
}

/** A suite that needs Chromium. Each of its tests also fails on any of a visit's faults. */
export function describeInBrowser(title: string, define: () => void) {
  if (!findChromium()) {
    describe(title, () => {
      it(`was SKIPPED: ${NO_CHROMIUM}`, function () {
        if (process.env.CI) throw new Error(`In CI the browser tests must run. ${NO_CHROMIUM}`);
        this.skip();
      });
    });
    return;
  }
  describe(title, () => {
    afterEach("closes its pages, which must have had no fault", async () => {
      const closing = visits.splice(0);
      await Promise.all(closing.map(({ page }) => page.context().close()));
      expect(closing.flatMap(({ faults }) => faults)).to.deep.equal([]);
    });
    define();
  });
}
