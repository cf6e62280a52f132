import { expect } from "chai";
import type { Page } from "playwright-core";
import { hiddenOf, send, setNicknameCall } from "#client";
import { fullNameOf, playerNameOf, starterTraits } from "#rules";
import type { Demo } from "#local";
import { until } from "../support/until.ts";
import { passTime } from "../support/world.ts";
import { fightEchoes } from "./support/echoes.ts";
import { fakeHiding } from "./support/hiding.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { follow, open, press, reasonAgainst, see, sharedLink, transact, withoutIndexer } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

describeInBrowser("People, links and notices", () => {
  let stage: Demo;
  before(async () => (stage = await startStage({ hidden: hiddenOf(["Rude"], []) })));
  after(() => stage.close());

  it("a player takes a nickname and is found by it, with the indexer down too, but not by a hidden one", async () => {
    const [{ metamask, wallets, address }, rude, friend] = [
      await regular(stage, 1),
      await regular(stage),
      await regular(stage),
    ];
    await send(rude.signer, setNicknameCall(stage.world.deployment, "RUDE"));
    await send(friend.signer, setNicknameCall(stage.world.deployment, "Grace_Hopper"));
    const page = await visit(stage, "/", { wallets, viewport: PHONE });
    await see(page.getByRole("banner"), playerNameOf(address));
    const bracket = await page.getByRole("list", { name: "Bracket" }).innerText();
    expect(bracket, "a made-up bot's name, on a phone").to.match(/^First semifinal\s+[A-Z]\w+ [A-Z]\w+/);
    await press(page, "Your account");
    await follow(page, "Nickname");
    for (const [typed, reason] of [
      ["<b>Ada</b>", /only the letters/],
      ["grace_hopper", /Another player has/],
    ] as const) {
      await page.getByRole("textbox", { name: "Nickname" }).fill(typed);
      await see(page, reason);
      expect(await reasonAgainst(page, "Take this name")).to.match(reason);
    }
    await page.getByRole("textbox", { name: "Nickname" }).fill("Ada");
    await transact(page, metamask, "Take this name", "Take the name Ada");
    await see(page.getByRole("banner"), /^Ada$/);
    expect(await page.title()).to.equal("Ada · Botarena");
    expect(await sharedLink(page)).to.equal(`${stage.url}/players/${address}`);

    await open(page, `/players/${rude.address}`);
    await page.getByRole("heading", { name: playerNameOf(rude.address) }).waitFor();
    await follow(page, "Fame");
    const [search, found] = [page.getByRole("searchbox"), page.getByRole("list", { name: "Players found" })];
    await search.fill("hopp");
    await see(found, "Grace_Hopper");
    expect(await flawsOf(page)).to.deep.equal([]);
    await search.fill("rude");
    await see(page, "No player has such a name");
    await withoutIndexer(page);
    await search.fill("GRACE_hopper");
    await see(found, `Grace_Hopper (${friend.address.slice(0, 6)}`);
    await see(page, "With no indexer, only a whole nickname");
  });

  it("of two tabs in the background, one tells of a result and of a rested bot, and gives nothing away", async () => {
    const { world } = stage;
    const page = await visit(stage, "/garage", { permissions: ["notifications"] });
    const context = page.context();
    const told: string[] = [];
    await context.exposeFunction("notified", (text: string) => told.push(text));
    await context.addInitScript(fakeHiding);
    const { signer, bots, metamask } = await regular(stage, 1);
    const tabs: Page[] = [page, await context.newPage()];
    for (const tab of tabs) {
      await metamask.installIn(tab);
      await tab.goto("/garage");
      await see(tab, "1 bot");
    }
    await press(page, "Your account");
    await press(page, "Notify me");
    await see(page, "Stop notifying me");
    for (const tab of tabs) await tab.evaluate("hide()");

    const [battle] = await fightEchoes(world, signer, bots);
    for (const tab of tabs) await see(tab, "Your result is in");
    await until(() => told.length > 0);
    await passTime(world, 2 * world.deployment.parameters.disputeWindow);
    for (const tab of tabs) await see(tab, /^Ready$/);
    await until(() => told.length > 1);
    expect(told).to.deep.equal([
      `Your result is in! Battle ${battle!.id}, in Classic against echoes. ${battle!.path}`,
      `Your bot is ready ${fullNameOf({ id: bots[0]!, ...starterTraits(bots[0]!) })} can fight again. /fight`,
    ]);
  });
});
