import { expect } from "chai";
import type { Page } from "playwright-core";
import { panel } from "./steps.ts";
import { DESKTOP, flawsOf, PHONE } from "./visit.ts";

/** Records all that leaves a page: each request with its headers and body, and each address that it shows. */
export function eavesdrop() {
  const requests: string[] = [];
  const addresses: string[] = [];
  const prepare = (page: Page) => {
    page.context().on("request", (request) => {
      const sent = [request.url(), request.postData(), JSON.stringify(request.headers())];
      requests.push(sent.join(" ").toLowerCase());
    });
    page.on("framenavigated", (frame) => addresses.push(frame.url()));
    return Promise.resolve();
  };

  /** The requests of an act, but for the page's own polling and its scripts, which are the same whatever is picked. */
  async function during(act: () => Promise<unknown>) {
    const [before, shownBefore] = [requests.length, new Set(addresses)];
    await act();
    const routine = /"eth_blocknumber"|\/api\/(health|cups\?|battles\?|names\?)|\/assets\/[\w.-]+\.js /;
    return [
      ...requests.slice(before).filter((sent) => !routine.test(sent)),
      ...addresses.filter((url) => !shownBefore.has(url)),
    ];
  }
  return { requests, addresses, prepare, during };
}

/** Waits until the Lab's advice is that of the lineup on screen. */
export async function advice(page: Page) {
  const box = page.getByRole("group", { name: "The Lab's advice" }).and(page.locator('[aria-busy="false"]'));
  return Number(/(\d+)%/.exec(await box.innerText())![1]);
}

/** The modules that the button is about to seal, in their order. */
export async function modulesShown(page: Page) {
  const chips = page.getByRole("group", { name: "What you confirm" }).locator("span:has(> img)");
  return (await chips.allTextContents()).map((name) => name.replace(" (unique)", ""));
}

export function standing(page: Page) {
  return panel(page, "Standing");
}

export async function inspect(page: Page, what: string) {
  const own = page.viewportSize()!;
  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    expect(await flawsOf(page), `${what} at ${viewport.width} px`).to.deep.equal([]);
  }
  await page.setViewportSize(own);
}
