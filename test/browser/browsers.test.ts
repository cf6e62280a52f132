import { fileURLToPath } from "node:url";
import { expect } from "chai";
import type { Locator, Page } from "playwright-core";
import type { Demo } from "#local";
import { buy, enterPlayers, settleAll, startAll } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { areWithinReach, follow, open, panel, press, see, toast, transact } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { PHONE } from "./support/visit.ts";

const TRANSLATOR = fileURLToPath(new URL("support/translate.js", import.meta.url));
const BLOCK_STORAGE = `for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Access is denied.", "SecurityError"); } });`;

describeInBrowser("Browsers as people have them", () => {
  let stage: Demo;
  before(async () => {
    stage = await startStage();
  });
  after(() => stage.close());

  it("plays through every screen translated and with storage blocked, and no text goes stale", async () => {
    const { world } = stage;
    const { metamask, wallets } = await regular(stage);
    const page = await visit(stage, "/garage", {
      wallets,
      prepare: (page) => Promise.all([page.addInitScript({ path: TRANSLATOR }), page.addInitScript(BLOCK_STORAGE)]),
    });
    const translated = (text: string | RegExp) => see(page.locator("font"), text);
    await translated("Next off the line");
    await page.getByLabel("How many").fill("8");
    await translated("with 2 more behind");
    await press(page, "One fewer");
    await translated("with 1 more behind");
    await page.getByLabel("How many").fill("3");
    await translated("Next off the line. All have");
    await transact(page, metamask, /^Buy 3/, "Buy 3 starters");

    await follow(page, "Fight");
    for (const name of ["War", "Gauntlet", "Classic"]) {
      await page.getByRole("radio", { name }).check();
      await translated(`${name} queue`);
    }
    await transact(page, metamask, /^Start/, /^Enter/);
    await enterPlayers(world, ["a", "b", "c"]);
    await startAll(world);
    await settleAll(world);
    await follow(toast(page, "Your result is in"), "Watch");
    await translated("Verified");
    await press(page, "Skip to the end");
    await translated("Champion on record");
    const screens = { "/": "Latest battles", "/battles": "Battle 1", "/hall-of-fame": "Hall of Fame", "/lab": /\d%/ };
    for (const [path, text] of Object.entries({ ...screens, "/bots/1": "Condition" })) {
      await open(page, path);
      await translated(text);
    }
  });

  it("holds no connection open, and an idle tab asks only what every tab asks", async () => {
    const { world } = stage;
    const { wallets, signer } = await regular(stage, 30);
    const asked: any[] = [];
    const paths = new Set<string>();
    const listen = (page: Page) =>
      page.on("request", (request) => {
        paths.add(new URL(request.url()).pathname);
        if (request.url().endsWith("/rpc")) asked.push(request.postDataJSON());
      });
    const page = await visit(stage, "/fight", { wallets, prepare: (page) => Promise.resolve(listen(page)) });
    const looks = async (count: number) => {
      for (let look = 0; look < count; look++)
        await page.waitForRequest((request) => !!request.postData()?.includes("eth_blockNumber"));
    };
    await page.getByRole("button", { name: /^Start/, disabled: false }).waitFor();
    await looks(3);

    asked.length = 0;
    await looks(2);
    expect([...new Set(asked.map(({ method }) => method))]).to.deep.equal(["eth_blockNumber"]);
    await buy(world, world.admin, 1);
    await looks(3);
    const others = asked.map(({ method }) => method).filter((method) => method !== "eth_blockNumber");
    expect(others).to.deep.equal(["eth_getLogs", "eth_call"]);
    expect([...paths]).not.to.include("/api/events");

    await follow(page, "Garage");
    await buy(world, signer, 1);
    await see(panel(page, "Your bots"), "31 bots");
  });

  it("at 360 px, cards cover neither Start, the new ticket nor a tab stop, and the shop is a tap away", async () => {
    const { metamask, wallets } = await regular(stage, 30);
    const page = await visit(stage, "/garage", { wallets, viewport: PHONE });
    const isInSight = (target: Locator) =>
      target.evaluate(async (element) => {
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= document.querySelector('[aria-label="News"]')!.getBoundingClientRect().top;
      });
    const buyButton = page.getByRole("button", { name: /^Buy 3/ });
    await press(page, "Go to the shop");
    expect(await isInSight(buyButton)).to.equal(true);
    // A failure's card stays for the rest of the test.
    await buyButton.click();
    await metamask.confirmTransaction({ nonce: 99 });
    await see(toast(page, /^Buy/), "Failed");
    expect(await isInSight(buyButton)).to.equal(true);

    await follow(page, "Fight");
    const start = page.getByRole("button", { name: /^Start/ });
    await start.click();
    await see(toast(page, /^Enter/), "Waiting for your wallet");
    expect(await isInSight(start)).to.equal(true);
    await metamask.confirmTransaction();
    await see(toast(page, /^Enter/), "Confirmed");
    expect(await isInSight(panel(page, "Your tickets").getByRole("listitem"))).to.equal(true);

    await page.locator("main").focus();
    const stop = page.locator("main :focus");
    let stops = 0;
    for (await page.keyboard.press("Tab"); (await stop.count()) > 0; await page.keyboard.press("Tab"), stops++) {
      expect(await isInSight(stop), await stop.innerText()).to.equal(true);
    }
    expect(stops).to.be.above(8);

    for (let ticket = 0; ticket < 3; ticket++) {
      await start.and(page.locator('[aria-disabled="false"]')).click();
      await metamask.confirmTransaction({ nonce: 99 });
      await page
        .getByRole("group", { name: "Your bots" })
        .getByRole("button")
        .nth(ticket + 2)
        .click();
    }
    await page.getByRole("button", { name: "2 more, 2 failed" }).waitFor();
    const controls = page.getByRole("complementary", { name: "News" }).getByRole("button");
    expect(await areWithinReach(controls)).to.deep.equal([true, true, true]);
    await controls.last().click();
    await see(page.getByRole("dialog"), "Buy 3 starters");
  });
});
