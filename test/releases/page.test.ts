import { expect } from "chai";
import { readCup } from "#client";
import { classic, gauntlet, gauntletStatsOf, starterTraits, ticketOdds, war, warRatingsOf } from "#rules";
import type { Demo, World } from "#local";
import { addCups } from "#node";
import { pageFolder } from "#node/package";
import { TICKET_OPTIONS } from "../../frontend/src/odds/jobs.ts";
import { advice, inspect, standing } from "../browser/support/cups.ts";
import { regular } from "../browser/support/regular.ts";
import { follow, panel, press, see, starterName, toast, transact } from "../browser/support/steps.ts";
import { describeInBrowser, visit } from "../browser/support/suite.ts";
import { enterCup, playCupToEnd } from "../support/cups.ts";
import { type Release, RELEASES } from "../support/releases.ts";
import { enterPlayers, passTime, withRecord } from "../support/world.ts";
import { endOfHistory, serveAtHead, usePlayedArena } from "./suite.ts";

/** The played arena with a site of its own for each test. */
function useStage(release: Release, { withCups = false } = {}) {
  const played = usePlayedArena(release);
  const stage = {} as Demo;
  beforeEach(async () => {
    const { admin, deployment: frozen } = played.world;
    const { cups, names, namesFirstBlock } = withCups ? await addCups(admin, frozen) : frozen;
    const beside = (world: World) => withRecord(world, { ...world.deployment, cups, names, namesFirstBlock });
    const { url, close } = await serveAtHead(beside(played.world), {
      pageFolder,
      rpcUrl: played.world.rpcUrl,
      pollMs: 250,
    });
    Object.assign(stage, { url, close, world: beside(played.atPricesInForce) });
  });
  afterEach(() => stage.close());

  /** The keeper starts what can fight, and then settles it. */
  async function fight() {
    await played.arena("keeper --once --wait 0", "cronKeeper");
    await passTime(played.world, 60);
    await played.arena("keeper --once --wait 0", "cronKeeper");
  }
  return { stage, fight, arena: played.arena };
}

for (const release of RELEASES) {
  describeInBrowser(`Today's page, on an arena of release ${release}`, () => {
    const { stage, fight } = useStage(release);

    it("verifies the last overturned battle", async () => {
      const { id, round } = endOfHistory(release).battles.findLast(({ state }) => state === "overturned");
      await see(await visit(stage, `/battles/${id}`), `Verified in your browser, from drand round ${round}`);
    });

    it("buys, enters, tells of the result and verifies its replay", async () => {
      const { metamask, wallets } = await regular(stage);
      const page = await visit(stage, "/", { wallets });
      await follow(page, "Play now");
      await transact(page, metamask, /^Buy 3/, "Buy 3 starters");
      await transact(page, metamask, /^Start/, /^Enter \w+ \w+ #\d+ in Classic/);
      await enterPlayers(stage.world, [1, 2, 3, 4]);
      await fight();
      await follow(toast(page, "Your result is in"), "Watch");
      await see(page, "Verified in your browser");
      await press(page, "Skip to the end");
      await see(page, "Champion on record");
    });
  });

  describeInBrowser(`Cups that were added to an arena of release ${release}`, () => {
    const { stage } = useStage(release, { withCups: true });

    it("take its bots into a challenge by the newest rules, and say so where the arena's are older", async () => {
      const { world } = stage;
      const { metamask, wallets, bots } = await regular(stage, 1);
      const page = await visit(stage, "/cups/challenge?league=gauntlet&who=anyone&format=own-bots", { wallets });
      const name = release === 1 ? "Gauntlet v2" : "Gauntlet";
      await advice(page);
      await see(page.getByRole("group", { name: "What you confirm" }), `${name}, own bots`);
      await press(page, "Seal and challenge");
      await metamask.confirmTransaction();
      await see(panel(page, "Your entry"), starterName(bots[0]));
      await see(panel(page, "Terms"), `${name}. `);
      await see(page, `${name} · hosted by`);
      await enterCup(world, await readCup(world.connection, 1), "rival");
      await transact(page, metamask, "Open my entry now", /^Open your entry/);
      await playCupToEnd(world, 1);
      await press(page, "Watch the fight");
      await see(page, "✓ Verified");
      await press(page, "Skip to the end");
      await see(standing(page), /(is|are) the champion/);
      await follow(page, "Cups");
      await page.getByRole("radio", { name: "Past" }).check();
      await see(panel(page, "Cups and challenges"), "You were in");
      await see(panel(page, "Cups and challenges"), `${name} challenge`);
    });

    it("count a level bout as a lot in their odds and in the Lab, where the arena gives it to the younger", async () => {
      const { world } = stage;
      const { metamask, wallets, bots } = await regular(stage, 1);
      const page = await visit(stage, "/cups/challenge?league=classic&who=anyone&format=own-bots", { wallets });
      const squad = [{ ...starterTraits(bots[0]), id: bots[0], bornAt: 0, heat: 0 }];
      const [byAge, byLot] = [release, 3].map((version) => {
        const against = { waiting: [], strangers: [], version };
        return Math.round(100 * ticketOdds(classic, { squad, tactics: 0, startedAt: 0 }, against, TICKET_OPTIONS).rate);
      });
      expect(await advice(page))
        .to.equal(byLot)
        .and.not.equal(byAge);

      await press(page, "Seal and challenge");
      await metamask.confirmTransaction();
      await see(panel(page, "Your entry"), starterName(bots[0]));
      await enterCup(world, await readCup(world.connection, 1), "rival");
      await playCupToEnd(world, 1);
      await press(page, "Watch the fight");
      await press(page, "Skip to the end");
      await follow(page, "Study it in the Lab");
      // A best of three seats each of its two entries twice.
      const twins = panel(page, "Matchups").getByRole("listitem").filter({ hasText: "against C" });
      await see(twins, "level, so it is decided by lot");
      await inspect(page, "a cup's fight in the Lab");
      await press(page, "Use the arena's rule");
      await see(twins, "level, so the younger bot wins");
      await page.goBack();
      await see(twins, "level, so it is decided by lot");
    });
  });
}

describeInBrowser("Today's page, on what release 1 lacks", () => {
  const { stage, fight, arena } = useStage(1);

  it("offers no echoes and no Forge, and rates bots by the first rules", async () => {
    const { wallets, bots } = await regular(stage, 1);
    const page = await visit(stage, "/fight", { wallets });
    await page.getByRole("button", { name: /^Start/ }).waitFor();
    expect(await page.locator("main").innerText()).not.to.match(/echo|several|countered/i);
    expect(await page.getByRole("link", { name: "Forge" }).count()).to.equal(0);
    await page.goto("/forge");
    await see(page, "This arena has no Forge");
    for (const [path, list] of Object.entries({
      "/battles?kind=echo": "Newest first",
      "/bots/1?of=echoes": "History",
    })) {
      await page.goto(path);
      await panel(page, list)
        .getByRole("link", { name: /^Battle \d/ })
        .first()
        .waitFor();
      await see(page, "This is not quite what the link asked for");
      await press(page, "Got it");
      await page.getByRole("button", { name: "Got it" }).waitFor({ state: "detached" });
      expect(await panel(page, list).innerText()).not.to.match(/echo/i);
    }

    const traits = starterTraits(bots[0]!);
    await page.goto(`/bots/${bots[0]}`);
    await see(panel(page, /^In Gauntlet$/), `Health${gauntletStatsOf(gauntlet, traits).health}`);
    await see(panel(page, /^In War$/), `Rating${Math.round(warRatingsOf(war).rateBot(traits).standardised)}`);
    await follow(page, "Try in the Lab");
    await page.getByRole("radio", { name: "Gauntlet", exact: true }).check();
    await see(page, "Tactics of A");
    expect(new URL(page.url()).searchParams.get("league")).to.equal("gauntlet/1");
    expect(await panel(page, "The line").count()).to.equal(0);
  });

  it("follows a rebalance while it is open, and plays the new league", async () => {
    const { metamask, wallets, bots } = await regular(stage, 1);
    const page = await visit(stage, "/fight?league=1", { wallets });
    await page.getByRole("button", { name: /^Start/ }).waitFor();
    for (const line of ["add gauntlet/2", "close 1 --yes"]) await arena(`admin league ${line}`, "admin");
    await follow(page, "Play Gauntlet v2");
    await see(panel(page, "The line"), "Next week");
    await transact(page, metamask, /^Start/, `Enter ${starterName(bots[0])} in Gauntlet`);
    await enterPlayers(stage.world, [1, 2, 3], 3);
    await fight();
    await follow(toast(page, "Your result is in"), "Watch");
    await see(page, "✓ Verified");
    await see(page, /^Gauntlet v2 · \w+ week/);
  });
});
