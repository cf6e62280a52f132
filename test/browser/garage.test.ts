import { expect } from "chai";
import { botSvg, svgDataUri } from "#art";
import { MAX_STARTERS, readBots, readBotsOf } from "#client";
import { fullNameOf, NEWEST_LEAGUES, starterTraits, warRatingsOf } from "#rules";
import type { Demo } from "#local";
import { buy } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import {
  focusIsOnBody,
  follow,
  open,
  panel,
  press,
  reasonAgainst,
  see,
  sharedLink,
  starterName,
  transact,
} from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";

describeInBrowser("The garage", () => {
  let stage: Demo;
  before(async () => {
    stage = await startStage();
  });
  after(() => stage.close());

  it("sells the starters that it previews, adds one to the wallet, and gives one away", async () => {
    const { connection, deployment } = stage.world;
    const { metamask, wallets, address } = await regular(stage);
    const friend = await regular(stage);
    const page = await visit(stage, "/garage", { wallets });
    await page.getByLabel("How many").fill("51");
    expect(await reasonAgainst(page, "Buy")).to.equal("Buy from 1 to 50 starters at a time.");
    await page.getByLabel("How many").fill("2");
    const previews = await panel(page, "Starter shop")
      .getByRole("img")
      .evaluateAll((images) => images.map((image) => image.getAttribute("src")));
    await transact(page, metamask, /^Buy 2/, "Buy 2 starters");
    expect(previews).to.deep.equal(
      (await readBotsOf(connection, address)).reverse().map((bot) => svgDataUri(botSvg(bot))),
    );

    await follow(page, "Fight");
    await page.getByRole("radio", { name: "War" }).check();
    await see(page, "War takes a squad of 3. You have 2 bots.");

    await follow(page, "Garage");
    await page.getByRole("link", { name: /^#2 / }).click();
    await press(page, "Add to wallet");
    const request = await metamask.prompt("wallet_watchAsset");
    expect(request.params).to.deep.equal({
      type: "ERC721",
      options: { address: deployment.contracts.bots, tokenId: "2" },
    });
    await request.approve();
    await see(page, "Your wallet now shows this bot");
    expect(await page.title()).to.equal(`${fullNameOf({ id: 2, ...starterTraits(2) })} · Botarena`);
    expect(await sharedLink(page)).to.equal(`${stage.url}/bots/2`);

    await press(page, "Transfer");
    const field = page.getByLabel("New owner");
    await field.fill(deployment.libraries!.Forge!);
    await field.press("Enter");
    await see(page, "lost for good");
    await field.fill(friend.address.toLowerCase());
    await field.press("Enter");
    await see(page, "no checksum to catch a typo");
    expect(await page.getByRole("dialog").getByRole("code").innerText()).to.equal(friend.address);
    await transact(page, metamask, "Give it away", /^Give \w+ \w+ #2/);
    expect((await readBots(connection, [2]))[0]!.owner).to.equal(friend.address);
    expect(await page.getByRole("button", { name: "Transfer" }).count()).to.equal(0);
    expect(await focusIsOnBody(page)).to.equal(false);

    for (const [path, choice] of Object.entries({ "/garage": "order", "/bots/1": "of", "/lab": "fight" })) {
      await open(page, `${path}?${choice}=x`);
      await see(page, `There is nothing here for ${choice} “x”`);
    }
  });

  it("pages, searches and fields the best lineup of 500 bots", async () => {
    const { metamask, wallets, signer, address } = await regular(stage);
    for (let owned = 0; owned < 500; owned += MAX_STARTERS) await buy(stage.world, signer, MAX_STARTERS);
    const bots = await readBotsOf(stage.world.connection, address);
    const page = await visit(stage, "/garage", { wallets });
    const shelf = panel(page, "Your bots");
    await see(shelf, "1–24 of 500");
    expect(await shelf.getByRole("link", { name: /^#\d/ }).count()).to.equal(24);
    await press(shelf, "Next");
    await see(shelf, `#${bots[24]!.id}`);
    await shelf.getByLabel("Order").selectOption("Best record");
    await press(shelf, "Next");
    const card = shelf.getByRole("link").last();
    await card.click();
    await see(page, "Condition");
    await page.goBack();
    await card.and(page.locator(":focus")).waitFor();
    await page.reload();
    await see(shelf, "25–48 of 500");
    expect(await shelf.getByLabel("Order").inputValue()).to.equal("Best record");
    await shelf.getByRole("searchbox").fill(`#${bots[499]!.id}`);
    await see(shelf, `#${bots[499]!.id}`);
    expect(await shelf.getByRole("link", { name: /^#\d/ }).count()).to.equal(1);

    await follow(page, "Fight");
    await page.getByRole("radio", { name: "War" }).check();
    // The lineup is in sight, wherever its bots stand among the 500.
    const center = await page
      .getByRole("button", { name: /^#\d+ .*Center/ })
      .locator("strong")
      .innerText();
    const { bestSquads } = warRatingsOf(NEWEST_LEAGUES[2]!);
    expect(bestSquads(bots, 3).map(({ squad }) => `#${squad[0]!.id}`)).to.include(center);
    await transact(page, metamask, /^Start/, `Enter ${starterName(Number(center.slice(1)))} in War`);
  });
});
