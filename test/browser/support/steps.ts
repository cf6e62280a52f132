import type { Locator, Page } from "playwright-core";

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
