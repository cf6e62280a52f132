import type { Locator, Page } from "playwright-core";
import { fullNameOf, starterTraits } from "#rules";
import type { MetaMask } from "./metamask.ts";

/** Such as "Rusty Sprocket #12". */
export function starterName(id: number | undefined) {
  return fullNameOf({ id: id!, ...starterTraits(id!) });
}

/** Waits until this text is on screen. */
export async function see(within: Page | Locator, text: string | RegExp) {
  await within.getByText(text).filter({ visible: true }).first().waitFor();
}

/** Waits until the button can be pressed, and presses it. */
export async function press(within: Page | Locator, name: string | RegExp) {
  await within.getByRole("button", { name }).click();
}

export async function follow(within: Page | Locator, name: string | RegExp) {
  await within.getByRole("link", { name, exact: true }).first().click();
}

/** Presses one of the player's bots in a picker. */
export async function tap(page: Page, id: number) {
  await press(page.getByRole("group", { name: "Your bots" }), new RegExp(`^#${id} `));
}

export function panel(page: Page, name: string | RegExp) {
  return page.getByRole("region", { name });
}

/** A transaction's or a result's card. */
export function toast(page: Page, name: string | RegExp) {
  return page.getByRole("article", { name });
}

/** Presses a button, confirms in the wallet, and waits for the page to say that it went through. */
export async function transact(page: Page, metamask: MetaMask, button: string | RegExp, label: string | RegExp) {
  await press(page, button);
  await metamask.confirmTransaction();
  await see(toast(page, label), "Confirmed");
  // It may have faded by now.
  await toast(page, label)
    .getByRole("button")
    .evaluateAll((buttons) => buttons.forEach((one: any) => one.click()));
}

/** Waits until a button is off, and gives the reason that it shows. */
export async function reasonAgainst(page: Page, name: string | RegExp) {
  const button = page.getByRole("button", { name, disabled: true }).and(page.locator("[aria-describedby]"));
  return page.locator(`[id="${await button.getAttribute("aria-describedby")}"]`).innerText();
}

/** Waits until Start names these starters, or this many tickets. */
export async function startNames(page: Page, whom: readonly number[] | string) {
  const names = typeof whom === "string" ? whom : whom.map(starterName).join(", ");
  await page.getByRole("button", { name: new RegExp(`^Start against players ${names} ·`) }).waitFor();
}

/** Goes to a path as a link would, with no reload. */
export async function open(page: Page, path: string) {
  await page.evaluate((to) => history.pushState(null, "", to), path);
}

/** From now on, every request to the API fails. */
export function withoutIndexer(page: Page) {
  return page.route("**/api/**", (route) => route.abort());
}

/** Presses Share, and gives the link that it copied. The button says so only for a moment, so the page itself watches. */
export async function sharedLink(page: Page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const button = page.getByRole("button", { name: "Share" });
  const watch = await button.evaluateHandle((share) => ({
    copied: new Promise<void>((said) => {
      const observer = new MutationObserver(() => share.textContent === "Link copied" && said());
      observer.observe(share, { subtree: true, childList: true, characterData: true });
    }),
  }));
  await button.click();
  return watch.evaluate(({ copied }) => copied.then(() => navigator.clipboard.readText()));
}

/** Whether a tap in the middle of each of these would land on it. */
export function areWithinReach(targets: Locator) {
  return targets.evaluateAll(async (all) => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return all.map((target) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  });
}

export function focusIsOnBody(page: Page) {
  return page.evaluate(() => document.activeElement === document.body);
}
