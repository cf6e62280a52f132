import { expect } from "chai";
import { readBattles } from "#client";
import { gauntlet, gauntletStatsOf, starterTraits, warRatingsOf, war } from "#rules";
import type { Demo } from "#local";
import { pageFolder } from "#node/package";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { regular } from "../browser/support/regular.ts";
import { follow, panel, press, see, toast, transact } from "../browser/support/steps.ts";
import { describeInBrowser, visit } from "../browser/support/suite.ts";
import { scratchFolder } from "../support/operator.ts";
import { runOnRelease1, startRelease1World } from "../support/release-1.ts";
import { enterPlayers, settleAll, startAll } from "../support/world.ts";

describeInBrowser("Today's page, on an arena of release 1's bytecode", () => {
  const folder = scratchFolder();
  let stage: Demo;
  before(async () => {
    const world = await startRelease1World();
    const site = await serveWorld(world, { pageFolder, pollMs: 250 });
    stage = { url: site.url, world, close: () => site.close().then(world.close) };
  });
  after(() => stage.close());

  it("buys, enters, tells of the result and verifies its replay", async () => {
    const { world } = stage;
    const { metamask, wallets } = await regular(stage);
    const page = await visit(stage, "/", { wallets });
    await follow(page, "Play now");
    await transact(page, metamask, /^Buy 3/, "Buy 3 starters");
    await press(page, /^#2 /);
    await see(page, "Against 3 unknown rivals");
    await transact(page, metamask, /^Start/, "Enter #2 in Classic");
    await see(page, "Waiting for 3 more players");
    expect(await page.locator("main").innerText()).not.to.match(/echo|fight now|several|countered/i);

    await enterPlayers(world, [1, 2, 3]);
    await startAll(world);
    await settleAll(world);
    const [battle] = await readBattles(world.connection, [1]);
    expect(battle!.tickets).to.include(2);
    await follow(toast(page, "Your result is in"), "Watch");
    await see(page, `Verified in your browser, from drand round ${battle!.round}.`);
    await press(page, "Skip to the end");
    await see(page, "Champion on record");

    expect(await page.getByRole("link", { name: "Forge" }).count()).to.equal(0);
    await page.goto("/forge");
    await see(page, "This arena has no Forge");

    await page.goto("/bots/2");
    await see(panel(page, /^In Gauntlet$/), `Health${gauntletStatsOf(gauntlet, starterTraits(2)).health}`);
    await see(panel(page, /^In War$/), `Rating${Math.round(warRatingsOf(war).rateBot(starterTraits(2)).standardised)}`);
    await follow(page, "Try in the Lab");
    await page.getByRole("radio", { name: "Gauntlet", exact: true }).check();
    await see(page, "Tactics of A");
    expect(new URL(page.url()).searchParams.get("league")).to.equal("gauntlet/1");
    expect(await panel(page, "The line").count()).to.equal(0);
  });

  it("follows a rebalance while it is open, and plays the new league", async () => {
    const { world } = stage;
    const { metamask, wallets, bots } = await regular(stage, 1);
    const page = await visit(stage, "/fight?league=1", { wallets });
    await see(page, "Against 3 unknown rivals");
    for (const line of ["add gauntlet/2", "close 1 --yes"]) {
      await runOnRelease1(world, folder.path, `admin league ${line}`, "admin");
    }
    await follow(page, "Play Gauntlet v2");
    await see(panel(page, "The line"), "Next week");
    await transact(page, metamask, /^Start/, `Enter #${bots[0]} in Gauntlet`);
    await enterPlayers(world, [1, 2, 3], 3);
    await startAll(world);
    await settleAll(world);
    await follow(toast(page, "Your result is in"), "Watch");
    await see(page, "✓ Verified");
    await see(page, /^Gauntlet v2 · \w+ week/);
  });
});
