import { expect } from "chai";
import { readBattleInputs, readBattles, withRealIds } from "#client";
import { encodeTactics } from "#rules";
import { type Demo, startDemo } from "#local";
import { regular } from "./support/regular.ts";
import { follow, panel, press, see, starterName, toast, transact } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { PHONE } from "./support/visit.ts";

describeInBrowser("The demo, with its keeper and sparring players", () => {
  let demo: Demo;
  before(async () => {
    // No bot comes back from a battle to change the best lineup, and Start waits for the sparring players.
    const parameters = { disputeWindow: 3600, cooldownMinute: 600, patience: 3600 };
    demo = await startDemo({ port: 0, rpcPort: 0, exhibitions: false, parameters });
  });
  after(() => demo.close());

  /** Goes away while the battles are fought, and is told of both. */
  async function playGauntletAndWar() {
    const { connection } = demo.world;
    const { metamask, wallets, bots } = await regular(demo, 6);
    const runner = bots[0]!;
    const page = await visit(demo, `/fight?bot=${runner}`, { wallets });

    await page.getByRole("radio", { name: "Gauntlet" }).check();
    await page.getByRole("slider", { name: "Flee" }).fill("55");
    await page.getByRole("slider", { name: "Defend" }).fill("20");
    await transact(page, metamask, /^Start/, `Enter ${starterName(runner)} in Gauntlet`);

    await page.getByRole("radio", { name: "War" }).check();
    const suggestion = await page.getByRole("button", { name: /^Best against echoes: / }).textContent();
    const best = suggestion!.match(/\d+/g)!.map(Number);
    expect(suggestion!.replace(/\s+/g, " ")).to.equal(`Best against echoes: ${best.map(starterName).join(", ")}`);
    await page.getByRole("radio", { name: "Center" }).check();
    await press(page, new RegExp(`^#${best[1]} `));
    await page.getByRole("button", { name: new RegExp(`^#${best[1]} .*Center`) }).waitFor();
    await press(page, "Best against echoes");
    await transact(page, metamask, /^Start/, `Enter ${starterName(best[0])} in War`);

    await page.goto("/lab");
    const entered = [];
    while (entered.length < 2) {
      await follow(toast(page, "Your result is in"), "Watch");
      await see(page, "Verified in your browser");
      await press(page, "Skip to the end");
      await see(page, "Champion on record");
      const [battle] = await readBattles(connection, [Number(page.url().split("/").at(-1))]);
      expect(await panel(page, "Replay").innerText()).to.match(battle!.league === 1 ? /health/i : /attacks/);
      const { entrants } = await readBattleInputs(connection, battle!);
      const { squad, tactics } = entrants.map(withRealIds).find(({ squad }) => bots.includes(squad[0].id))!;
      entered.push({ league: battle!.league, squad: squad.map(({ id }) => id), tactics });
    }
    expect(entered).to.have.deep.members([
      { league: 1, squad: [runner], tactics: encodeTactics({ fleeBelow: 55, defendBelow: 20 }) },
      { league: 2, squad: best, tactics: 0 },
    ]);
  }

  /** Keeps the account over a reload, and over signing out. */
  async function playAsGuestOnPhone() {
    const page = await visit(demo, "/", { viewport: PHONE });
    await follow(page, "Play now");
    await press(page, "Play without a wallet");
    await press(page, /^Buy 3/);
    await press(page, "Fight echoes now");
    await see(toast(page, /^Enter \w+ \w+ #/), "Confirmed");
    const account = page.getByRole("button", { name: "Your account" }).locator("strong");
    const before = await account.innerText();

    await page.reload();
    expect(await account.innerText()).to.equal(before);
    await follow(toast(page, "Your result is in"), "Watch");
    await see(page, "Verified in your browser");
    await see(page, /^You are \w+ \w+ #/);
    const [battle] = await readBattles(demo.world.connection, [Number(page.url().split("/").at(-1))]);
    expect(battle!.echo).not.to.equal(undefined);

    await press(page, "Your account");
    await press(page, "Sign out");
    await page.reload();
    await press(page, "Sign in");
    await press(page, "Play without a wallet");
    expect(await account.innerText()).to.equal(before);
  }

  // Side by side, since each spends most of its time waiting for a battle.
  it("takes a player through Gauntlet and War to their replays, and a guest on a phone to echoes", async () => {
    await Promise.all([playGauntletAndWar(), playAsGuestOnPhone()]);
  });
});
