import { expect } from "chai";
import type { Page } from "playwright-core";
import { deployContract } from "viem/actions";
import { arenaCall, confirmed, readBattles, send } from "#client";
import {
  gauntlet,
  gauntlet2,
  gauntletStatsOf,
  type GauntletWeek,
  gauntletWeekAt,
  machineNameOf,
  machineOf,
  MACHINES,
  starterTraits,
  war,
  war2,
  warRatingsOf,
} from "#rules";
import { sharesOf } from "../../frontend/src/odds/weeks.ts";
import type { Demo } from "#local";
import { frozenContract } from "../support/releases.ts";
import { chainTime, enterPlayers, passTime, settleAll, startAll } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { follow, panel, press, see } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

const [OLD_LEAGUE, OLD_WAR] = [3, 4];

async function expectWeeks(page: Page, ...weeks: GauntletWeek[]) {
  for (const [ahead, week] of weeks.entries()) {
    await see(page, `${ahead === 0 ? "This" : "Next"} week ${week.name}`);
    const machines = page.getByRole("list", { name: `Machines of ${week.name}` }).getByRole("listitem");
    expect((await machines.allTextContents()).map((text) => text.trim())).to.deep.equal(
      sharesOf(week).map(({ machine, share }) => `${share} ${machineNameOf(machine)}`),
    );
  }
}

describeInBrowser("An arena with two versions of Gauntlet and of War", () => {
  let stage: Demo;

  /** On a Monday, battles 1 to 4 were fought in gauntlet/2, gauntlet/1, war/2 and war/1. Then gauntlet/1 closed. */
  before(async () => {
    stage = await startStage();
    const { world } = stage;
    const { admin, deployment } = world;
    const now = await chainTime(world);
    await passTime(world, gauntletWeekAt(gauntlet2, now).endsAt - now);
    for (const referee of ["GauntletReferee", "WarReferee"]) {
      const hash = await deployContract(admin, { ...frozenContract(1, referee), chain: null });
      await send(admin, arenaCall(deployment, "addLeague", [(await confirmed(admin, hash)).contractAddress!]));
    }
    await passTime(world, deployment.parameters.priceNotice);
    for (const league of [1, OLD_LEAGUE, 2, OLD_WAR]) {
      await enterPlayers(world, ["a", "b", "c", "d"], league);
      await startAll(world);
      await settleAll(world);
    }
    await send(admin, arenaCall(deployment, "closeLeague", [OLD_LEAGUE]));
  });
  after(() => stage.close());

  it("tells them apart in stats, lists, rankings and replays", async () => {
    const page = await visit(stage, "/bots/1", { viewport: PHONE });
    for (const [name, league] of Object.entries({ v1: gauntlet, v2: gauntlet2 })) {
      const { health, damage } = gauntletStatsOf(league, starterTraits(1));
      await see(panel(page, `In Gauntlet ${name}`), `Health${health}`);
      await see(panel(page, `In Gauntlet ${name}`), `Damage${damage}`);
    }
    await follow(page, "Battles");
    await page.getByRole("radio", { name: "Gauntlet v1 (closed)" }).check();
    await page.getByRole("link", { name: /^Battle 2 Gauntlet v1/ }).click();
    await see(page, "✓ Verified");
    await see(page, /^Gauntlet v1 · [^·]+$/);
    await press(page, "Skip to the end");
    await follow(page, "Enter a bot");
    await page.getByRole("radio", { name: /^Gauntlet v2/, checked: true }).waitFor();

    const [battle] = await readBattles(stage.world.connection, [1]);
    await page.goto("/battles/1");
    await see(page, "✓ Verified");
    await see(page, `Gauntlet v2 · ${gauntletWeekAt(gauntlet2, battle!.startedAt).name} week`);
    await page.goto(`/hall-of-fame?of=seasons&league=${OLD_LEAGUE}`);
    await page.getByRole("radio", { name: "Gauntlet v1 (closed)", checked: true }).waitFor();
    await see(page, "The podium is empty");
    expect(await flawsOf(page)).to.deep.equal([]);
    await page.goto(`/fight?league=${OLD_LEAGUE}`);
    await see(page, "Gauntlet v1 is closed");
    expect(await panel(page, "The line").count()).to.equal(0);
    await follow(page, "Play Gauntlet v2");
    await panel(page, "The line").waitFor();
  });

  it("rates a squad and verifies a battle by each version of War", async () => {
    const { bots, wallets } = await regular(stage, 3);
    const [center, left, right] = bots.map(starterTraits);
    const page = await visit(stage, "/", { wallets });
    for (const [name, league, id, battle] of [
      ["War v1", war, OLD_WAR, 4],
      ["War v2", war2, 2, 3],
    ] as const) {
      const { rateBot, rateSquad } = warRatingsOf(league);
      await page.goto(`/bots/${bots[0]}`);
      await see(panel(page, `In ${name}`), `Rating${Math.round(rateBot(center!).standardised)}`);
      await page.goto(`/fight?league=${id}&bot=${bots.join("-")}`);
      await see(page, `Rates ${Math.round(rateSquad([center!, left!, right!]).standardised)} when rested`);
      await follow(page, "Try in the Lab");
      await page.getByRole("radio", { name, checked: true }).waitFor();
      await page.goto(`/battles/${battle}`);
      await see(page, "✓ Verified");
      await see(page, `${name} ·`);
    }
  });

  it("says in the Forge which week a build is best for, and in the Lab how often a machine's blow is critical", async () => {
    const { bots, wallets } = await regular(stage, 3);
    const week = gauntletWeekAt(gauntlet2, await chainTime(stage.world));
    const page = await visit(stage, `/forge?bots=${bots.join("-")}&league=1`, { wallets, viewport: PHONE });
    await see(page, `are for ${week.name} week. ${gauntletWeekAt(gauntlet2, week.endsAt).name} begins in 6`);
    await page.getByRole("radio", { name: "War v2" }).check();
    await page.getByText("begins in").waitFor({ state: "hidden" });

    await page.goto("/lab?league=gauntlet/2&week=Siege");
    const colossus = page.getByRole("listitem").filter({ hasText: "1 in 7 Colossus" });
    await see(colossus, `${machineOf(gauntlet2, MACHINES.indexOf("Colossus")).criticalChance / 10}% critical`);
  });

  it("shows this week's line and the next in Fight, and turns them over by the chain's clock", async () => {
    const { world } = stage;
    const { wallets } = await regular(stage, 1);
    const first = gauntletWeekAt(gauntlet2, await chainTime(world));
    const second = gauntletWeekAt(gauntlet2, first.endsAt);
    const page = await visit(stage, "/fight?league=1", { wallets, viewport: PHONE });
    await expectWeeks(page, first, second);
    await see(page, /ends in 6\sd 23\sh/);
    await see(page, "to win against echoes this week");

    await passTime(world, first.endsAt - (await chainTime(world)) - 1800);
    await see(page, new RegExp(`The line changes in .* meets ${second.name}`));
    expect(await flawsOf(page)).to.deep.equal([]);
    await passTime(world, 1800);
    await expectWeeks(page, second, gauntletWeekAt(gauntlet2, second.endsAt));
    expect(await page.getByText("The line changes in").count()).to.equal(0);
  });

  it("says when a league that has been added will open, and takes entries from then on", async () => {
    const { admin, deployment } = stage.world;
    const { wallets } = await regular(stage, 1);
    const page = await visit(stage, "/fight", { wallets, viewport: PHONE });
    await page.getByRole("button", { name: /^Start/ }).waitFor();
    await send(admin, arenaCall(deployment, "addLeague", [deployment.referees["classic/1"]!]));
    await see(page, /A new league opens in .*: Classic/);
    await page.getByRole("radio", { name: /Opens in/ }).check();
    await see(page, /^Classic opens in/);
    expect(await page.getByRole("button", { name: /^Start/ }).count()).to.equal(0);
    await passTime(stage.world, deployment.parameters.priceNotice);
    await page.getByRole("button", { name: /^Start/ }).waitFor();
    expect(await page.locator("main").innerText()).not.to.match(/opens in/i);
  });
});
