import { expect } from "chai";
import type { Page } from "playwright-core";
import { until } from "../../support/until.ts";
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

  /** The page's own polling, the player's balance and the scripts are the same whatever is picked. */
  function isRoutine(sent: string, earlier: readonly string[]) {
    return (
      /"eth_(blocknumber|getbalance)"|\/assets\/[\w.-]+\.js /.test(sent) ||
      (sent.includes("/api/") && earlier.includes(sent))
    );
  }

  function newsSince(count: number) {
    return requests.slice(count).filter((sent) => !isRoutine(sent, requests.slice(0, count)));
  }

  /** The requests and new addresses that an act causes. It begins once the page has had nothing new to ask for two looks. */
  async function during(act: () => Promise<unknown>) {
    let before = 0;
    await until(async () => {
      before = requests.length;
      await until(() => requests.slice(before).filter((sent) => sent.includes("eth_blocknumber")).length >= 2);
      return newsSince(before).length === 0;
    });
    const shownBefore = new Set(addresses);
    await act();
    return [...newsSince(before), ...addresses.filter((url) => !shownBefore.has(url))];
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
