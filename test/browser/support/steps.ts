import type { Locator, Page } from "playwright-core";
import type { MetaMask } from "./metamask.ts";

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
