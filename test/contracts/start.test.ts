import { expect } from "chai";
import { toBeHex } from "ethers";
import { timeOfRound } from "#client";
import {
  alice,
  arena,
  CLASSIC,
  deployment,
  freshArena,
  GAUNTLET,
  keeper,
  players,
  rival,
  Skip,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, networkHelpers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  type Actor,
  battleOf,
  buy,
  enter,
  enterFour,
  enterNew,
  eventsOf,
  type Foursome,
  range,
  start,
} from "./support/play.ts";
import { writeBot } from "./support/storage.ts";

const STARTED = "started";

/** What would become of a foursome: its reason for being skipped, or `STARTED`. */
async function fateOf(tickets: number[], by: Actor = keeper) {
  return tryOut(async () => {
    const sent = await arena.connect(by).start([tickets as Foursome]);
    const [skipped] = await eventsOf(sent, "FoursomeSkipped");
    expect(await arena.battleCount()).to.equal(skipped ? 0 : 1);
    return skipped ? Number(skipped.reason) : STARTED;
  });
}

async function enterWith(owner: Actor, records: { wins: number; losses: number }[], league = CLASSIC) {
  const squad = await buy(owner, records.length);
  for (const [place, id] of squad.entries()) await writeBot(id, records[place]);
  await enter(owner, squad, league);
  return squad[0];
}

describe("Starting", () => {
  beforeEach(freshArena);

  it("moves four tickets from the queue to a battle, and emits every input but the seed", async () => {
    const tickets = await enterFour(WAR);
    await wait(7);
    const sent = arena.connect(keeper).start([tickets]);
    const [started] = await eventsOf(sent, "BattleStarted");
    const words = await Promise.all(range(1, 12).map((id) => arena.botOf(id)));

    expect(started).to.deep.equal([1, (await battleOf(1)).round, now(), tickets, words]);
    expect((await arena.battleOf(1)).status).to.equal(Status.Open);
    expect(await battleOf(1)).to.deep.include({
      league: WAR,
      startedAt: now(),
      tickets,
      worker: keeper.address,
      result: undefined,
    });
    expect(await arena.queuedTickets(0, 10)).to.deep.equal([[], 0]);
    expect(await arena.openBattles(0, 10)).to.deep.equal([[1], 0]);
    expect([await arena.battleCount(), await arena.openBattleCount()]).to.deep.equal([1, 1]);
    for (const id of range(1, 12)) expect(await arena.isLocked(id)).to.equal(true);
  });

  it("binds the battle to a round that is the margin away", async () => {
    const { round } = await start(await enterFour());
    expect(timeOfRound(deployment.drand, round.round)).to.equal(now() + TERMS.margin);
  });

  it("skips what is no longer valid with an event, and starts the rest of the batch", async () => {
    const [left, taken, first, second] = [
      await enterFour(),
      await enterFour(),
      await enterFour(),
      await enterFour(WAR),
    ];
    await arena.connect(alice).leaveQueue(left[0], alice);
    await start(taken, rival);

    const sent = await arena.connect(keeper).start([left, first, taken, second, first]);
    expect(await eventsOf(sent, "FoursomeSkipped")).to.deep.equal(
      [left, taken, first].map((tickets) => [tickets, Skip.NotQueued]),
    );
    expect((await eventsOf(sent, "BattleStarted")).map(({ tickets }) => tickets)).to.deep.equal([first, second]);
    expect(await arena.queuedTickets(0, 10)).to.deep.equal([left.slice(1), 0]);
  });

  it("skips an idle bot, a wing and a bot that does not exist, in any place", async () => {
    const tickets = await enterFour(WAR);
    const [idle] = await buy(stranger);
    for (const place of range(0, 4)) {
      for (const id of [idle, tickets[place] + 1, 0, 2 ** 32 - 1]) {
        expect(await fateOf(tickets.with(place, id))).to.equal(Skip.NotQueued);
      }
    }
  });

  it("skips tickets of different leagues, also with squads of different sizes", async () => {
    const tickets = await enterFour();
    for (const league of [GAUNTLET, WAR]) {
      const [other] = await enterNew(stranger, league);
      for (const place of [0, 3]) expect(await fateOf(tickets.with(place, other))).to.equal(Skip.MixedLeagues);
    }
  });

  it("skips a ticket named twice, and two tickets of one owner, in every pair of places", async () => {
    const tickets = await enterFour();
    for (const first of range(0, 4)) {
      const [second] = await enterNew(players[first]);
      for (const place of range(0, 4).filter((other) => other !== first)) {
        expect(await fateOf(tickets.with(place, tickets[first]))).to.equal(Skip.SameOwner);
        expect(await fateOf(tickets.with(place, second))).to.equal(Skip.SameOwner);
      }
    }
  });

  it("tells owners apart whose addresses end alike", async () => {
    const owners = [];
    for (const head of range(1, 4)) {
      const address = toBeHex((BigInt(head) << 152n) | 0xabcdefn, 20);
      await networkHelpers.setBalance(address, 10n ** 20n);
      owners.push(await ethers.getImpersonatedSigner(address));
    }
    expect(await fateOf(await enterFour(CLASSIC, owners))).to.equal(STARTED);
  });

  it("lets groups 4 and -1, entered an hour apart, meet after three hours and not a second sooner", async () => {
    const began = now();
    const tickets = [];
    for (const owner of players.slice(0, 3)) tickets.push(await enterWith(owner, [{ wins: 10, losses: 2 }]));
    await wait(TERMS.spreadStep);
    tickets.push(await enterWith(players[3], [{ wins: 8, losses: 10 }]));

    await waitUntil(began + 3 * TERMS.spreadStep - 1);
    expect(await fateOf(tickets)).to.equal(Skip.NoSharedGroup);
    await wait(1);
    expect(await fateOf(tickets)).to.equal(STARTED);
  });

  it("puts weight -1 in group -1, and a squad in the group of its summed weights", async () => {
    const [even, behind] = [
      { wins: 0, losses: 0 },
      { wins: 0, losses: 1 },
    ];
    const [classic, war] = [await enterFour(), await enterFour(WAR)];
    const against = async (tickets: Foursome, league: number, records: (typeof even)[]) =>
      fateOf(tickets.with(3, await enterWith(stranger, records, league)));

    expect(await against(classic, CLASSIC, [behind])).to.equal(Skip.NoSharedGroup);
    expect(await against(war, WAR, [even, even, behind])).to.equal(Skip.NoSharedGroup);
    expect(await against(war, WAR, [behind, even, { wins: 6, losses: 0 }])).to.equal(STARTED);
    expect(await against(war, WAR, [even, even, { wins: 6, losses: 0 }])).to.equal(Skip.NoSharedGroup);
  });

  describe("without a keeper", () => {
    it("is open to anyone once all four tickets have waited for the grace period", async () => {
      const tickets = await enterFour();
      await wait(10);
      const late = tickets.with(3, (await enterNew(players[4]))[0]) as Foursome;

      await wait(TERMS.gracePeriod - 1);
      expect(await fateOf(late, stranger)).to.equal(Skip.WithinGracePeriod);
      expect(await fateOf(tickets, stranger)).to.equal(STARTED);
      await wait(1);
      expect(await battleOf((await start(late, stranger)).id)).to.include({ worker: stranger.address });
    });

    it("holds the public to the rules of the queue", async () => {
      const tickets = await enterFour();
      const [second] = await enterNew(alice);
      await wait(TERMS.gracePeriod);
      expect(await fateOf(tickets.with(3, second), stranger)).to.equal(Skip.SameOwner);
    });

    it("counts a keeper that was removed, or is short of its bond, as the public", async () => {
      const tickets = await enterFour();
      await arena.removeKeeper(keeper);
      await arena.connect(rival).withdrawBond(1, rival);
      for (const by of [keeper, rival]) expect(await fateOf(tickets, by)).to.equal(Skip.WithinGracePeriod);
    });
  });
});
