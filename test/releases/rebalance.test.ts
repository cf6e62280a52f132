import { expect } from "chai";
import { contractErrorOf, readBattles, readOverview } from "#client";
import type { World } from "#local";
import { rejectionOf } from "../support/operator.ts";
import { frozenJson } from "../support/releases.ts";
import { enterPlayers, passTime, settleAll, startAll } from "../support/world.ts";
import { expectKept, serveAtHead, usePlayedArena } from "./suite.ts";

const [OLD, NEW] = [1, 3];
/** The frozen history has ten battles, of which the fourth is Gauntlet's. */
const RULES_BY_BATTLE = { 4: "gauntlet/1", 11: "gauntlet/1", 12: "gauntlet/2" };

describe("Rebalancing Gauntlet on an arena of release 1", () => {
  const played = usePlayedArena(1, { eachTestAfresh: false });
  const { arena } = played;
  let world: World;
  before(() => void (world = played.world));

  it("adds gauntlet/2 with a Referee of its own, and closes gauntlet/1", async () => {
    await enterPlayers(world, [1, 2, 3, 4], OLD);
    expect(await arena("admin league add gauntlet/2", "admin")).to.include(`League ${NEW} plays gauntlet/2.`);
    await arena(`admin league close ${OLD} --yes`, "admin");
    const { leagues } = await readOverview(world.connection);
    expect(leagues[OLD]).to.include({ rules: "gauntlet/1", open: false });
    expect(leagues[NEW]).to.include({ rules: "gauntlet/2", open: true });
    const refusal = contractErrorOf(await rejectionOf(enterPlayers(world, [5], OLD)));
    expect(refusal).to.deep.include({ errorName: "LeagueIsClosed", args: [OLD] });
  });

  it("has the keeper play the old league's waiting tickets and the new league's", async () => {
    await enterPlayers(world, [5, 6, 7, 8], NEW);
    await arena("keeper --once --wait 0", "cronKeeper");
    await passTime(world, 60);
    await arena("keeper --once --wait 0", "cronKeeper");
    const [old, rebalanced] = await readBattles(world.connection, [11, 12]);
    expect(old).to.include({ league: OLD, status: "settled" });
    expect(rebalanced).to.include({ league: NEW, status: "settled" });
  });

  it("replays each battle by its own rules, and an old one as release 1 did", async () => {
    for (const [id, rules] of Object.entries(RULES_BY_BATTLE)) {
      const replayed = JSON.parse(await arena(`replay ${id} --json`));
      expect(replayed).to.include({ league: "gauntlet", rules, right: true });
      if (id === "4") expectKept(replayed.bouts, frozenJson(1, "printed.json")["replay 4 --json"].bouts);
    }
  });

  it("has the watcher overturn a lie in the new league, and leave the right results alone", async () => {
    await enterPlayers(world, [1, 2, 3, 4], NEW);
    await startAll(world);
    await settleAll(world, 0b100);
    await arena("watch --once", "watcher");
    const battles = await readBattles(world.connection, [11, 12, 13]);
    expect(battles.map(({ status }) => status)).to.deep.equal(["settled", "settled", "overturned"]);
  });

  it("indexes both, and takes the league's name for its newest version", async () => {
    const site = await serveAtHead(world);
    const listed = async (league: string) => {
      const { items } = await (await fetch(`${site.url}/api/battles?league=${league}&limit=2`)).json();
      return items.map(({ id, rules }: any) => `${id} ${rules}`);
    };
    try {
      for (const name of ["gauntlet", "gauntlet/2", String(NEW)])
        expect(await listed(name)).to.deep.equal(["13 gauntlet/2", "12 gauntlet/2"]);
      expect(await listed("gauntlet/1"))
        .to.deep.equal(await listed(String(OLD)))
        .and.include("11 gauntlet/1");
    } finally {
      await site.close();
    }
  });
});
