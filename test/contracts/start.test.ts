import { expect } from "chai";
import { echoStartTimes, readQueue, timeOfRound, unattendedFoursome } from "#client";
import {
  alice,
  arena,
  beacon,
  CLASSIC,
  connection,
  DAY,
  deployment,
  freshArena,
  GAUNTLET,
  keeper,
  Mode,
  players,
  rival,
  Skip,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  type Actor,
  battleOf,
  buy,
  enter,
  enterAs,
  enterFour,
  enterNew,
  eventNamesOf,
  eventsOf,
  type Foreseen,
  type Foursome,
  KINDS,
  listed,
  matchOf,
  range,
  resultsOf,
  sendStart,
  start,
} from "./support/play.ts";
import { writeBot } from "./support/storage.ts";

const { margin, gracePeriod, patience, spreadStep } = TERMS;
const STARTED = "started";

/** What would become of a match: its reason for being skipped, or `STARTED`. */
async function fateOf(tickets: number[], by: Actor = keeper) {
  return tryOut(async () => {
    const sent = await sendStart([tickets], by);
    const [skipped] = await eventsOf(sent, "StartSkipped");
    expect(await eventNamesOf(sent)).to.deep.equal([skipped ? "StartSkipped" : "BattleStarted"]);
    return skipped ? Number(skipped.reason) : STARTED;
  });
}

/** A stranger can start the match at this time and not a second sooner, and the client says the same. */
async function expectOverdueAt(tickets: number[], time: number) {
  for (const [moment, fate] of [
    [time - 1, Skip.WithinGracePeriod],
    [time, STARTED],
  ] as const) {
    await waitUntil(moment);
    expect(await fateOf(tickets, stranger)).to.equal(fate);
    const queue = (await readQueue(connection)).filter(({ id }) => tickets.includes(id));
    const byClient =
      tickets.length === 1
        ? echoStartTimes(queue[0], deployment).byAnyone <= moment
        : !!unattendedFoursome(queue[0], queue, moment, deployment);
    expect(byClient).to.equal(fate === STARTED);
  }
}

/** How long after its start a battle's round comes out. */
function marginOf({ round, startedAt }: Foreseen) {
  return timeOfRound(deployment.drand, round.round) - startedAt;
}

async function enterWith(owner: Actor, records: { wins: number; losses: number }[], league = CLASSIC) {
  const squad = await buy(owner, records.length);
  for (const [place, id] of squad.entries()) await writeBot(id, records[place]);
  await enter(owner, squad, league);
  return squad[0];
}

for (const { kind, paying, enter: enterMatch, open } of KINDS) {
  describe(`Starting a battle, ${kind},`, () => {
    const { period } = deployment.drand;

    beforeEach(freshArena);

    it("moves its tickets from the queue to the battle, and emits every input but the seed", async () => {
      const [tickets, enteredAt] = [await enterMatch(WAR), now()];
      const fighters = range(1, 3 * paying);
      const words = await Promise.all(fighters.map((id) => arena.botOf(id)));
      const waiting = (await readQueue(connection)).map(({ squad, tactics }) => ({ squad, tactics }));
      await wait(7);
      const round = await beacon.roundAt(now() + margin);
      const [started] = await eventsOf(sendStart([tickets]), "BattleStarted");

      expect(started).to.deep.equal([1, round, now(), matchOf(tickets), words, 0]);
      expect((await arena.battleOf(1)).status).to.equal(Status.Open);
      expect(await battleOf(1)).to.deep.include({
        ...{ league: WAR, startedAt: now(), refereeTime: enteredAt, round: Number(round) },
        ...{ tickets: matchOf(tickets), entrants: waiting, worker: keeper.address, result: undefined },
      });
      expect([await listed(arena.queuedTickets), await listed(arena.openBattles)]).to.deep.equal([[], [1]]);
      expect([await arena.battleCount(), await arena.openBattleCount()]).to.deep.equal([1, 1]);
      for (const id of fighters) expect(await arena.isLocked(id)).to.equal(true);
    });

    it("binds it to the first round after the margin", async () => {
      expect(marginOf(await open())).to.be.within(margin, margin + period - 1);
    });

    it("hands the Referee the time of entry, however long the tickets have waited", async () => {
      const [tickets, enteredAt] = [await enterMatch(GAUNTLET), now()];
      // On both sides of the longest wait that the battle's own word holds.
      for (const waited of [0, 2 ** 19 - 2, 2 ** 19 - 1, 2 ** 19, 1000 * DAY]) {
        await waitUntil(enteredAt + waited);
        expect((await tryOut(() => start(tickets))).inputs.startedAt, `after ${waited} s`).to.equal(enteredAt);
      }
    });

    const strangers: Record<string, [Actor, () => Promise<unknown>]> = {
      "a stranger": [stranger, () => Promise.resolve()],
      "a removed keeper": [rival, () => arena.removeKeeper(rival)],
      "a keeper whose bond is a wei short": [rival, () => arena.connect(rival).withdrawBond(1, rival)],
    };
    for (const [who, [sender, prepare]] of Object.entries(strangers)) {
      it(`is open to ${who} after the grace period, with a round a grace period further ahead`, async () => {
        await prepare();
        const [first, second] = [await enterMatch(), await enterMatch()];
        await wait(gracePeriod - 1);
        expect(await fateOf(first, sender)).to.equal(Skip.WithinGracePeriod);
        await wait(1);
        const [late, prompt] = [await start(first, sender), await start(second)];
        expect(marginOf(late) - gracePeriod).to.be.within(margin, margin + period - 1);
        expect(await battleOf(late.id)).to.include({ worker: sender.address });

        const [fingerprint, , results] = await resultsOf([late]);
        await expect(arena.connect(keeper).settle(fingerprint, [prompt.round], results))
          .to.emit(arena, "ResultSkipped")
          .withArgs(late.id, Skip.RoundUnknown);
      });
    }

    it("gives keepers the whole grace period again after a pause", async () => {
      const tickets = await enterMatch();
      await arena.pause();
      await wait(DAY);
      await arena.unpause();
      await expectOverdueAt(tickets, now() + gracePeriod);
    });

    it("is stopped by a pause, and not by the closing of its league", async () => {
      const tickets = await enterMatch();
      await arena.closeLeague(CLASSIC);
      await arena.pause();
      await expect(sendStart([tickets])).to.be.revertedWithCustomError(arena, "EnforcedPause");
      await arena.unpause();
      expect(await fateOf(tickets)).to.equal(STARTED);
    });

    it("skips an idle bot, a wing, a started ticket and a bot that does not exist, in any place", async () => {
      const [tickets, [idle], started] = [await enterMatch(WAR), await buy(stranger), await open(WAR)];
      for (const place of range(0, paying)) {
        for (const id of [idle, tickets[place] + 1, started.tickets[0], 0, 2 ** 30 + tickets[place], 2 ** 32 - 1]) {
          expect(await fateOf(tickets.with(place, id))).to.equal(Skip.NotQueued);
        }
      }
    });
  });
}

describe("Starting a ticket against echoes", () => {
  beforeEach(freshArena);

  it("never happens to one that waits for live rivals", async () => {
    const [live] = await enterNew(alice);
    await wait(365 * DAY);
    expect(await fateOf([live])).to.equal(Skip.LiveOnly);
  });

  it("waits out its patience to the second, and a stranger the grace period from then", async () => {
    const [ticket] = await enterNew(alice, CLASSIC, Mode.Patient);
    await wait(patience - 1);
    expect(await fateOf([ticket])).to.equal(Skip.WithinPatience);
    await wait(1);
    expect(await fateOf([ticket])).to.equal(STARTED);
    await expectOverdueAt([ticket], now() + gracePeriod);
  });

  it("counts the grace period from a switch to now", async () => {
    const [ticket] = await enterNew(alice);
    await wait(DAY);
    await arena.connect(alice).fightNow(ticket);
    await expectOverdueAt([ticket], now() + gracePeriod);
  });

  it("does not count it again for a switch after the patience has run out, or from an older ticket's", async () => {
    const [[ticket], enteredAt] = [await enterNew(alice, CLASSIC, Mode.Patient), now()];
    await wait(patience + 100);
    await arena.connect(alice).fightNow(ticket);
    await expectOverdueAt([ticket], enteredAt + patience + gracePeriod);
    await arena.connect(alice).leaveQueue(ticket, alice);
    await enterAs(Mode.Now, alice, [ticket]);
    await expectOverdueAt([ticket], now() + gracePeriod);
  });
});

describe("Starting a foursome", () => {
  beforeEach(freshArena);

  it("takes a patient ticket, also after its patience, but never one that wants to fight now", async () => {
    const tickets = [];
    for (const owner of players.slice(0, 4)) tickets.push((await enterNew(owner, CLASSIC, Mode.Patient))[0]);
    const [eager] = await enterNew(players[4], CLASSIC, Mode.Now);
    await wait(patience);
    for (const place of range(0, 4)) expect(await fateOf(tickets.with(place, eager))).to.equal(Skip.EchoesOnly);
    expect(await fateOf(tickets)).to.equal(STARTED);
  });

  it("hands the Referee the latest of the four entry times, in whichever place", async () => {
    const tickets = await enterFour();
    await wait(100);
    const [[late], enteredAt] = [await enterNew(players[4]), now()];
    await wait(100);
    for (const place of range(0, 4))
      expect((await tryOut(() => start(tickets.with(place, late)))).inputs.startedAt).to.equal(enteredAt);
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
    expect(await eventsOf(sent, "StartSkipped")).to.deep.equal(
      [left, taken, first].map((tickets) => [tickets, Skip.NotQueued]),
    );
    expect((await eventsOf(sent, "BattleStarted")).map(({ tickets }) => tickets)).to.deep.equal([first, second]);
    expect(await arena.queuedTickets(0, 10)).to.deep.equal([left.slice(1), 0]);
  });

  it("skips tickets of different leagues, also with squads of different sizes", async () => {
    const tickets = await enterFour();
    for (const league of [GAUNTLET, WAR]) {
      const [other] = await enterNew(stranger, league);
      for (const place of [0, 3]) expect(await fateOf(tickets.with(place, other))).to.equal(Skip.MixedLeagues);
    }
    expect(await fateOf((await enterFour(WAR)).with(2, tickets[2]))).to.equal(Skip.MixedLeagues);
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

  it("lets groups 4 and -1, entered an hour apart, meet after three hours and not a second sooner", async () => {
    const began = now();
    const tickets = [];
    for (const owner of players.slice(0, 3)) tickets.push(await enterWith(owner, [{ wins: 10, losses: 2 }]));
    await wait(spreadStep);
    tickets.push(await enterWith(players[3], [{ wins: 8, losses: 10 }]));

    await waitUntil(began + 3 * spreadStep - 1);
    expect(await fateOf(tickets)).to.equal(Skip.NoSharedGroup);
    await wait(1);
    expect(await fateOf(tickets)).to.equal(STARTED);
    await expectOverdueAt(tickets, now() + gracePeriod);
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

  it("counts the grace period from its youngest ticket", async () => {
    const tickets = await enterFour();
    await wait(10);
    await expectOverdueAt(tickets.with(2, (await enterNew(players[4]))[0]), now() + gracePeriod);
  });

  it("holds a stranger to the rules of the queue", async () => {
    const tickets = await enterFour();
    const [second] = await enterNew(alice);
    await wait(gracePeriod);
    expect(await fateOf(tickets.with(3, second), stranger)).to.equal(Skip.SameOwner);
  });
});
