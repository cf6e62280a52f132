import { expect } from "chai";
import type { Hono } from "hono";
import { zeroAddress } from "viem";
import { TIERS } from "#client";
import { type Four, pairingsOf, SeededRolls } from "#rules";
import { addressOf } from "../../../scripts/bench/indexer/history.ts";
import { apiApp } from "../../site/src/api/app.ts";
import { rateHistory } from "../src/projection/ladders.ts";
import * as seasons from "../src/seasons.ts";
import { BATTLES_TO_BE_LISTED, type LadderRecord, LONGEST_LEAD, NEWCOMER, rateBattle } from "../src/seasons.ts";
import type { Store } from "../src/store/store.ts";
import { describeEachEngine, dump, progressOf, quiet } from "./databases.ts";
import { deployment, ingestAll, open, segmentsOf } from "./generated.ts";
import { ask, everyPage, expectLadders } from "./truth.ts";

const FOUR = ["a", "b", "c", "d"] as const;
/** The first beats the second and then the third, who has beaten the fourth. */
const FIRST_WINS = pairingsOf(0, 0);
const STRONG = { ...NEWCOMER, mu: NEWCOMER.mu + 200_000 };
const LISTED = { ...NEWCOMER, battles: BATTLES_TO_BE_LISTED };

function newLadder(standings: Record<string, LadderRecord> = {}) {
  const ladder = { standings: new Map(Object.entries(standings)), leads: new Map<string, number>() };
  return {
    ...ladder,
    play: (players: Four<string>, { echo = false, bouts = FIRST_WINS, version = 3 } = {}) =>
      rateBattle(ladder, { players, echo, bouts }, { version }),
    gainOf: (player: string) => ladder.standings.get(player)!.mu - NEWCOMER.mu,
  };
}

describe("the rating", () => {
  it("has a season for each month in UTC", () => {
    const newYear = Date.UTC(2028, 0) / 1000;
    const idAt = (time: number) => seasons.describeSeason(seasons.seasonAt(time)).id;
    expect([newYear - 1, newYear].map(idAt)).to.deep.equal(["2027-12", "2028-01"]);
    const february = seasons.describeSeason(seasons.seasonAt(newYear) + 1);
    expect(february).to.deep.equal({ id: "2028-02", startsAt: newYear + 31 * 86_400, endsAt: newYear + 60 * 86_400 });
  });

  it("ties the two beaten semifinalists, below the runner-up and the champion, in every bracket", () => {
    for (let bracket = 0; bracket < 24 * 8; bracket++) {
      const [ladder, bouts] = [newLadder(), pairingsOf(bracket >> 3, bracket & 7)];
      ladder.play(FOUR, { bouts });
      const gain = (bout: 0 | 1 | 2, lost: number) =>
        ladder.gainOf(FOUR[bouts[bout].entrants[bouts[bout].winner ^ lost]!]);
      expect(gain(0, 1)).to.equal(gain(1, 1)).and.be.below(0).and.be.below(gain(2, 1));
      expect(gain(2, 0)).to.be.above(gain(2, 1)).and.be.above(0);
    }
  });

  it("pays more for beating a stronger player, or that player's echo", () => {
    for (const echo of [false, true]) {
      const [even, uneven] = [newLadder({ a: LISTED }), newLadder({ a: LISTED, b: STRONG })];
      for (const ladder of [even, uneven]) ladder.play(FOUR, { echo });
      expect(uneven.gainOf("a")).to.be.above(even.gainOf("a"));
    }
  });

  it("rates only the ticket's owner for an echo battle, and takes the player's own echo for a newcomer", () => {
    const [amongOthers, alone] = [newLadder({ a: STRONG, d: STRONG }), newLadder({ a: STRONG })];
    amongOthers.play(FOUR, { echo: true });
    alone.play(["a", "a", "a", "a"], { echo: true });
    expect(amongOthers.standings).to.have.all.keys("a", "d");
    expect(amongOthers.standings.get("d")).to.equal(STRONG);
    expect(alone.standings.get("a")).to.deep.equal(amongOthers.standings.get("a")).and.include({ battlesWon: 1 });
    expect(alone.standings.get("a")!.mu).to.be.above(STRONG.mu);
  });

  it("stops paying for wins over the same rivals, until they win one back", () => {
    const ladder = newLadder(Object.fromEntries(FOUR.map((player) => [player, LISTED])));
    for (let battle = 0; battle < LONGEST_LEAD; battle++) ladder.play(FOUR);
    const fed = ladder.gainOf("a");
    for (let battle = 0; battle < 100; battle++) ladder.play(FOUR);
    expect(ladder.gainOf("a")).to.equal(fed);
    ladder.play(["b", "a", "c", "d"]);
    const beaten = ladder.gainOf("a");
    ladder.play(FOUR);
    expect(ladder.gainOf("a")).to.be.above(beaten).and.be.at.most(fed);
  });

  it("stops paying for wins over the same players' echoes, one's own too, but not over wild entrants", () => {
    const gainsOn = (rivals: string[], version = 3) => {
      const ladder = newLadder();
      const gains = Array.from({ length: 20 }, () => {
        ladder.play(["a", ...rivals] as any, { echo: true, version });
        return ladder.gainOf("a");
      });
      return new Set(gains).size;
    };
    expect(gainsOn(["b", "c", "d"])).to.equal(seasons.LONGEST_ECHO_LEAD);
    expect(gainsOn(["a", "a", "a"])).to.equal(Math.ceil(seasons.LONGEST_ECHO_LEAD / 2));
    expect(gainsOn([zeroAddress, zeroAddress, zeroAddress])).to.equal(20);
    expect(gainsOn(["b", "c", "d"], 2)).to.equal(20);
  });

  it("lets no wallet reset a lead by beating the leader's echoes", () => {
    const ladder = newLadder(Object.fromEntries(FOUR.map((player) => [player, LISTED])));
    const winAll = () => [false, true].forEach((echo) => ladder.play(FOUR, { echo }));
    for (let battle = 0; battle < seasons.LONGEST_ECHO_LEAD; battle++) winAll();
    const fed = ladder.gainOf("a");
    ladder.play(["b", "a", "a", "a"], { echo: true });
    winAll();
    expect(ladder.gainOf("a")).to.equal(fed);
  });

  it("counts a bout with an echo half, except in an older arena", () => {
    const lossIn = (battle: object) => {
      const ladder = newLadder();
      ladder.play(FOUR, { ...battle, bouts: pairingsOf(0, 1) });
      return ladder.gainOf("a");
    };
    expect(lossIn({ echo: true })).to.be.closeTo(lossIn({}) / 2, 1);
    expect(lossIn({ echo: true, version: 2 })).to.equal(lossIn({}));
  });

  it("keeps four wallets that fight only each other out of the top tier, however they share the wins", () => {
    const rolls = new SeededRolls(1);
    for (let farm = 0; farm < 200; farm++) {
      const ladder = newLadder();
      // Each farm repeats a few brackets of its own, so some feed one wallet and some pass wins round.
      const brackets = Array.from({ length: 1 + (farm % 8) }, () =>
        pairingsOf(rolls.int("seating", 0, 23), rolls.int("verdict", 0, 7)),
      );
      for (let battle = 0; battle < 200; battle++) ladder.play(FOUR, { bouts: brackets[battle % brackets.length]! });
      const best = Math.max(...[...ladder.standings.values()].map(({ mu }) => seasons.ratingOf(mu)));
      expect(best).to.be.below(seasons.TIER_FLOORS[0]!.from!);
    }
  });

  it("lets no number of fresh wallets lift a player to Chrome", () => {
    const ladder = newLadder();
    for (let battle = 0; battle < 200; battle++) ladder.play(["a", `b${battle}`, `c${battle}`, `d${battle}`]);
    expect(ladder.standings.get("a")).to.include({ battles: 200, battlesWon: 200 });
    expect(seasons.ratingOf(ladder.standings.get("a")!.mu)).to.be.within(seasons.LISTED_RIVALS_FROM, 1549);
  });

  it("risks a high rating against listed rivals only", () => {
    const lossTo = (rival: LadderRecord) => {
      const ladder = newLadder({ a: rival, b: STRONG });
      ladder.play(FOUR);
      return STRONG.mu - ladder.standings.get("b")!.mu;
    };
    expect(lossTo({ ...LISTED, battles: BATTLES_TO_BE_LISTED - 1 })).to.equal(0);
    expect(lossTo(LISTED)).to.be.above(0);
  });

  it("gives an average player nothing for volume", () => {
    const rolls = new SeededRolls(1);
    const meanGainAfter = (battles: number) => {
      const gains = Array.from({ length: 200 }, () => {
        const ladder = newLadder();
        for (let battle = 0; battle < battles; battle++) {
          ladder.play(FOUR, { echo: true, bouts: pairingsOf(0, rolls.int("verdict", 0, 7)) });
        }
        return ladder.gainOf("a");
      });
      return gains.reduce((sum, gain) => sum + gain) / gains.length;
    };
    for (const battles of [10, 100]) expect(meanGainAfter(battles)).to.be.closeTo(0, 8000);
  });

  it("begins each tier at its floor", () => {
    expect(seasons.TIER_FLOORS.map(({ name }) => name)).to.deep.equal(TIERS);
    for (const [place, { name, from }] of seasons.TIER_FLOORS.slice(0, -1).entries()) {
      expect([from!, from! - 1].map(seasons.tierOf)).to.deep.equal([name, TIERS[place + 1]]);
    }
  });
});

describeEachEngine("the ladders", ({ create, closing }) => {
  const history = segmentsOf(900);
  let store: Store;
  let app: Hono;

  /** An empty block at this time. */
  async function tick(time: number) {
    const after: any = await progressOf(store);
    await ingestAll(store, [{ after, to: { block: after.block + 1, hash: after.hash, time }, logs: [] }]);
  }

  before(async () => {
    store = closing(await open(await create()));
    app = apiApp(store.read, deployment, quiet);
    // As in a backfill, the first segments are too old to be undone.
    await ingestAll(store, history.slice(0, 30), { undoSeconds: 2000 });
  });

  it("keeps a pinned ladder as it was, while the ladder moves", async () => {
    const path = "/seasons/current?league=0";
    const [then, first] = [await everyPage(app, path), await ask(app, `${path}&limit=3&pinned=true`)];
    await ingestAll(store, history.slice(30));
    const rest = await ask(app, `${path}&limit=100&cursor=${first.next}`);
    expect([...first.items, ...rest.items]).to.deep.equal(then);
    expect(then).to.have.length.above(10);
    expect(await everyPage(app, path)).to.not.deep.equal(then);
  });

  it("equal the final results, rated one by one", async () => {
    const battles = (await everyPage(app, "/battles?kind=all", 100)).reverse();
    expect(battles.map(({ state }) => state)).to.include.members(["settled", "final", "overturned"]);
    await expectLadders(app, battles, deployment.parameters);
    const newcomer = await ask(app, `/seasons/current/players/${addressOf(99_999)}?league=war`);
    expect(newcomer).to.include({ rank: null, tier: null, rating: 1500, battlesNeeded: BATTLES_TO_BE_LISTED });
  });

  it("are the same when a migration fills them, a few results at a time", async () => {
    const kept = await dump(store);
    const refilled = async (version: number, resultsAStep: number) => {
      await store.write(async (db, { time }) => {
        for (const table of ["standings", "rivalries", "moves"] as const) await db.deleteFrom(table).execute();
        await rateHistory(db, time! - deployment.parameters.disputeWindow, { version }, resultsAStep);
      });
      return dump(store);
    };
    const newest = await refilled(3, 1000);
    expect(newest).to.not.deep.equal(kept);
    expect(await refilled(3, 70)).to.deep.equal(newest);
    expect(await refilled(deployment.parameters.version, 70)).to.deep.equal(kept);
  });

  it("say what is wrong with a season or a league", async () => {
    const errorOf = async (path: string) => (await (await app.request(`/api/seasons/${path}`)).json()).error;
    expect(await errorOf("2027-1?league=0")).to.match(/season.* must be `current`, or a month such as 2026-12/);
    expect(await errorOf("2027-03?league=0")).to.equal("Season 2027-03 has not begun.");
    expect(await errorOf("current")).to.match(/league.* must be a league's id or name/);
    expect(await errorOf("current?league=chess")).to.match(/league.* must be .* 0 \(classic\/1\), 1 /);
  });

  it("count a result in the second in which its window closes, with no event, and tell the event stream", async () => {
    const { id, result } = (await ask(app, "/battles?kind=live")).items.find(({ state }: any) => state === "settled");
    await tick(result.finalAt - 1);
    const { revision } = await progressOf(store);
    expect((await ask(app, `/battles/${id}/moves`)).items).to.deep.equal([]);
    await tick(result.finalAt);
    expect((await ask(app, `/battles/${id}/moves`)).items).to.have.length(4);
    expect((await progressOf(store)).revision).to.equal(revision + 1);
  });

  it("start afresh each month, and then give the podiums of the last", async () => {
    const { season, items } = await ask(app, "/seasons/current?league=1");
    const podiumsOf = async ({ owner }: any) =>
      (await ask(app, `/players/${owner}/podiums`)).items.filter(({ league }: any) => league === 1);
    await tick(season.endsAt - 1);
    expect(await podiumsOf(items[0])).to.deep.equal([]);
    expect((await app.request("/api/seasons/2027-02?league=1")).status).to.equal(404);

    await tick(season.endsAt);
    expect((await ask(app, "/seasons")).items.map(({ id }: any) => id)).to.deep.equal(["2027-02", "2027-01"]);
    expect(await ask(app, "/seasons/current?league=1")).to.deep.include({ items: [], players: 0 });
    expect((await ask(app, "/seasons/2027-01?league=1")).items).to.deep.equal(items);
    for (const line of items.slice(0, 5)) {
      expect(await podiumsOf(line)).to.deep.equal(line.rank > 3 ? [] : [{ ...line, season, league: 1 }]);
    }
  });

  it("put the lower address first in a tie, on every page, place and podium", async () => {
    const tie = { mu: NEWCOMER.mu, sortKey: -NEWCOMER.mu };
    await store.write((db) => db.updateTable("standings").set(tie).where("sortKey", "<", 0).execute());
    const lines = await everyPage(app, "/seasons/2027-01?league=0", 3);
    const owners = lines.map(({ owner }) => owner.toLowerCase());
    expect(owners).to.have.length.above(10).and.deep.equal(owners.toSorted());
    for (const line of lines) {
      expect(await ask(app, `/seasons/2027-01/players/${line.owner}?league=0`)).to.deep.equal(line);
      const { items } = await ask(app, `/players/${line.owner}/podiums`);
      expect(items.some(({ league }: any) => league === 0)).to.equal(line.rank <= 3);
    }
  });
});
