import { expect } from "chai";
import { PUBLIC_PARAMETERS, readPool, timeOfRound } from "#client";
import { botIdOf, genesOf, hashWords, isWild, NEWEST_LEAGUES, MAX_HEAT, starterTraits } from "#rules";
import {
  alice,
  anotherArena,
  arena,
  beacon,
  bob,
  bots,
  CLASSIC,
  connection,
  DAY,
  deployment,
  EXTRAS,
  freshArena,
  GAUNTLET,
  keeper,
  lens,
  Mode,
  players,
  rival,
  Skip,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait } from "./support/chain.ts";
import {
  type Actor,
  battleOf,
  botOf,
  buy,
  enterAs,
  enterFour,
  enterManyNew,
  enterNew,
  eventNamesOf,
  eventsOf,
  fillPool,
  foresee,
  type Foreseen,
  forge,
  type Foursome,
  listed,
  openBattle,
  openEchoBattle,
  range,
  resultsOf,
  settle,
  signedRound,
  start,
  startEchoes,
  startEchoSuch,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

const STARTERS = 10;
/** Horns in the first slot, and common modules in the rest. */
const HORNED = 0x50;

async function skipsOf(tickets: number[], by: Actor = keeper) {
  const skipped = await eventsOf(arena.connect(by).startEchoBattles(tickets), "TicketSkipped");
  return skipped.map(({ ticket, reason }) => [Number(ticket), Number(reason)]);
}

/** How long after its start a battle's round comes out. */
function marginOf({ round, startedAt }: Foreseen) {
  return timeOfRound(deployment.drand, round.round) - startedAt;
}

/** The contracts' own draw, which they give once the Beacon has the round. */
async function drawnOnChain({ id, round }: Foreseen) {
  await beacon.record(round.round, round.signature);
  const { inputs, echo } = await battleOf(id);
  return { inputs, origins: echo!.origins!.map((origin) => origin ?? 0) };
}

describe("Starting an echo battle", () => {
  const { margin, gracePeriod } = TERMS;
  const { period } = deployment.drand;

  beforeEach(freshArena);

  it("binds the ticket to the first round after the margin, and makes it the next echo of its pool", async () => {
    await fillPool(WAR, 2);
    const squad = await enterNew(alice, WAR, Mode.Now);
    const words = await Promise.all(squad.map((id) => arena.botOf(id)));
    await wait(10);
    const round = await beacon.roundAt(now() + margin);
    const sent = await arena.connect(keeper).startEchoBattles([7]);

    expect(await eventNamesOf(sent)).to.deep.equal(["EchoBattleStarted"]);
    await expect(sent).to.emit(arena, "EchoBattleStarted").withArgs(3, round, now(), 7, STARTERS, 2, words);
    expect(marginOf(await foresee(3))).to.be.within(margin, margin + period - 1);
    expect(await battleOf(3)).to.deep.include({
      status: "open",
      league: WAR,
      tickets: [7, 0, 0, 0],
      worker: keeper.address,
    });
    expect([await arena.poolSize(WAR, STARTERS), await arena.poolBattle(WAR, STARTERS, 2)]).to.deep.equal([3, 3]);
    expect(await listed(arena.waitingTickets)).to.deep.equal([]);
    for (const id of squad) expect(await arena.isLocked(id)).to.equal(true);
  });

  it("skips what is not a waiting ticket, and one that waits for live rivals however long, and starts the rest", async () => {
    const [[idle], [live], [center, wing]] = [
      await buy(alice),
      await enterNew(alice),
      await enterNew(alice, WAR, Mode.Now),
    ];
    await wait(365 * DAY);
    expect(await skipsOf([0, idle, wing, 99, live, center, center])).to.deep.equal([
      ...[0, idle, wing, 99].map((id) => [id, Skip.NotQueued]),
      [live, Skip.LiveOnly],
      [center, Skip.NotQueued],
    ]);
    expect(await arena.battleCount()).to.equal(1);
  });

  it("waits out a ticket's patience to the second, and then takes it out of the live queue", async () => {
    const [ticket] = await enterNew(alice, CLASSIC, Mode.Patient);
    await wait(EXTRAS.patience - 1);
    expect(await skipsOf([ticket])).to.deep.equal([[ticket, Skip.WithinPatience]]);
    await wait(1);
    const sent = await arena.connect(keeper).startEchoBattles([ticket]);
    expect(await eventNamesOf(sent)).to.deep.equal(["Left", "EchoBattleStarted"]);
    expect(await arena.isQueued(ticket)).to.equal(false);
  });

  it("leaves a patient ticket to a live battle, also after its patience, but never one that wants to fight now", async () => {
    const tickets = [];
    for (const owner of players.slice(0, 4)) tickets.push((await enterNew(owner, CLASSIC, Mode.Patient))[0]);
    const [eager] = await enterNew(players[4], CLASSIC, Mode.Now);
    await wait(EXTRAS.patience);
    for (const place of range(0, 4)) {
      const foursome = tickets.with(place, eager) as Foursome;
      await expect(arena.connect(keeper).start([foursome]))
        .to.emit(arena, "FoursomeSkipped")
        .withArgs(foursome, Skip.NotQueued);
    }
    await start(tickets as Foursome);
    expect(await skipsOf(tickets)).to.deep.equal(tickets.map((id) => [id, Skip.NotQueued]));
    expect(await arena.poolSize(CLASSIC, STARTERS)).to.equal(0);
  });

  const strangers: Record<string, [Actor, () => Promise<unknown>]> = {
    "a stranger": [stranger, () => Promise.resolve()],
    "a removed keeper": [rival, () => arena.removeKeeper(rival)],
    "a keeper whose bond is a wei short": [rival, () => arena.connect(rival).withdrawBond(1, rival)],
  };
  for (const [who, [sender, prepare]] of Object.entries(strangers)) {
    it(`is open to ${who} after the grace period, with a round a grace period further ahead`, async () => {
      await prepare();
      const [first, second] = await enterManyNew(alice, 2);
      await wait(gracePeriod - 1);
      expect(await skipsOf([first], sender)).to.deep.equal([[first, Skip.WithinGracePeriod]]);
      await wait(1);
      const [[late], [prompt]] = [await startEchoes([first], sender), await startEchoes([second])];
      expect(marginOf(late) - gracePeriod).to.be.within(margin, margin + period - 1);
      expect(marginOf(prompt)).to.be.within(margin, margin + period - 1);

      const [, results] = await resultsOf([late]);
      await expect(arena.connect(keeper).settle([prompt.round], results))
        .to.emit(arena, "ResultSkipped")
        .withArgs(late.id, Skip.RoundUnknown);
      await expect(arena.resolve(late.id, prompt.round.signature)).to.be.revertedWithCustomError(
        beacon,
        "WrongSignature",
      );
      await arena.resolve(late.id, late.round.signature);
      expect((await battleOf(late.id)).result).to.include({ verdict: late.verdict });
    });
  }

  it("is stopped by a pause, and not by the closing of its league", async () => {
    const [ticket] = await enterNew(alice, CLASSIC, Mode.Now);
    await arena.closeLeague(CLASSIC);
    await arena.pause();
    const sending = arena.connect(keeper);
    for (const send of [() => sending.startEchoBattles([ticket]), () => sending.runBatch([], [], [], [ticket])]) {
      await expect(send()).to.be.revertedWithCustomError(arena, "EnforcedPause");
    }
    await arena.unpause();
    expect(await startEchoes([ticket])).to.have.length(1);
  });

  it("comes last in a batch, after the results of both kinds and the live starts", async () => {
    const battles = [await openBattle(), await openEchoBattle()];
    const [foursome, [ticket]] = [await enterFour(), await enterNew(bob, CLASSIC, Mode.Now)];
    const results = await resultsOf(battles);
    await expect(arena.connect(stranger).runBatch(...results, [], [])).to.be.revertedWithCustomError(
      arena,
      "NotKeeper",
    );
    expect(
      await tryOut(() => eventNamesOf(arena.connect(stranger).runBatch([], [], [foursome], [ticket]))),
    ).to.deep.equal(["FoursomeSkipped", "TicketSkipped"]);
    expect(await eventNamesOf(arena.connect(keeper).runBatch(...results, [foursome], [ticket]))).to.deep.equal([
      ...["BattleSettled", "EchoBattleSettled", "BattleStarted", "EchoBattleStarted"],
    ]);
  });

  it("puts each ticket in the pool of its own league and class", async () => {
    // By Power: 160, 109, 94, 81, 70, 61, 53, 47, 41, 36.
    const cases: [league: number, genes: number[], expected: number][] = [
      [CLASSIC, [3], STARTERS],
      [GAUNTLET, [3], STARTERS],
      [WAR, [3, 3, 3], STARTERS],
      [CLASSIC, [HORNED + 3], 3],
      [CLASSIC, [2], 2],
      [CLASSIC, [HORNED + 0], 0],
      [CLASSIC, [HORNED + 9], 9],
      [WAR, [3, 3, HORNED + 3], 3],
      [WAR, [3, 3, HORNED + 4], 4],
      [WAR, [HORNED + 0, 3, 3], 2],
      [WAR, [HORNED + 0, HORNED + 8, HORNED + 8], 4],
      [WAR, [HORNED + 0, HORNED + 7, HORNED + 9], 3],
    ];
    const pools = new Map<string, number[]>();
    for (const [league, genes, expected] of cases) {
      const squad = await buy(alice, genes.length);
      for (const [place, id] of squad.entries()) await writeBot(id, { genes: genes[place] });
      await enterAs(Mode.Now, alice, squad, league);
      const [started] = await eventsOf(arena.connect(keeper).startEchoBattles([squad[0]]), "EchoBattleStarted");
      const earlier = pools.get(`${league}/${expected}`) ?? [];
      expect([started.poolClass, started.poolSize], `genes ${genes.join()}`).to.deep.equal([expected, earlier.length]);
      pools.set(`${league}/${expected}`, [...earlier, Number(started.battleId)]);
      const { echoes } = await readPool(connection, { league, class: expected });
      expect(echoes.map(({ battle }) => battle)).to.deep.equal(pools.get(`${league}/${expected}`));
    }
  });
});

describe("The rivals of an echo battle", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    it(`in ${name} are wild in an empty pool and echoes in a full one, as the rules draw them`, async () => {
      const first = await openEchoBattle(league);
      expect(await drawnOnChain(first)).to.deep.equal({ inputs: first.inputs, origins: [0, 0, 0] });
      expect(
        first.inputs.entrants
          .slice(1)
          .flatMap(({ squad }) => squad)
          .every(isWild),
      ).to.equal(true);

      await fillPool(league, EXTRAS.poolFloor - 1);
      await wait(3 * DAY);
      const later = await openEchoBattle(league);
      const places = [1, 2, 3].map((number) => Number(BigInt(hashWords(later.seed, number)) % 4n));
      expect(await drawnOnChain(later)).to.deep.equal({
        inputs: later.inputs,
        origins: places.map((place) => place + 1),
      });
    });
  }

  it("are drawn from 256 places on a public network, however few are filled", async () => {
    const other = await anotherArena({ extras: PUBLIC_PARAMETERS });
    await other.addLeague(deployment.referees["classic/1"]);
    await other.buyStarters(50, { value: 50n * TERMS.starterPrice });
    const ids = range(1, 50);
    await other.enterMany(
      ids.map((id) => ({ mode: Mode.Now, league: CLASSIC, squad: [id], tactics: 0 })),
      { value: 50n * TERMS.entryFee },
    );
    await wait(TERMS.gracePeriod);
    await other.startEchoBattles(ids);
    const { round, signature, randomness } = signedRound(Number(await other.roundOf(1)));
    await beacon.record(round, signature);

    const last = ids.slice(-15);
    const expected = last.map((id) => {
      const seed = hashWords(randomness, deployment.chainId, other.target as `0x${string}`, id);
      const origins = [1, 2, 3].map((number) => Number(BigInt(hashWords(seed, number)) % 256n) + 1);
      return origins.map((origin) => (origin < id ? origin : 0));
    });
    const views = await (await ethers.deployContract("Lens", [other])).anyBattles(last);
    expect(views.map(({ origins }) => origins)).to.deep.equal(expected);
    expect(expected.flat().filter(Boolean).length).to.be.within(1, 20);
  });

  it("are wild in the place of an echo that has any one of the ticket's bots", async () => {
    const [first] = await startEchoes([(await enterNew(alice, WAR, Mode.Now))[0]]);
    await fillPool(WAR, EXTRAS.poolFloor - 1);
    await settle([first]);
    await wait(DAY);
    const [center, wing] = await buy(alice, 2);
    await enterAs(Mode.Now, alice, [center, first.fighters[2], wing], WAR);
    const placesOf = ({ seed }: Foreseen) => [1, 2, 3].map((number) => Number(BigInt(hashWords(seed, number)) % 4n));
    const battle = await startEchoSuch(center, (each) => placesOf(each).includes(0) && placesOf(each).some(Boolean));
    expect(await drawnOnChain(battle)).to.deep.equal({
      inputs: battle.inputs,
      origins: placesOf(battle).map((place) => (place === 0 ? 0 : place + 1)),
    });
  });

  it("are echoes as they entered and as old as they were, when their bots have fought on, been sold or melted", async () => {
    const [[melted, sold, busy, ...spare], bornAt] = [await buy(bob, 6), now()];
    const entered = [melted, sold, busy, spare[2]];
    await wait(5 * DAY);
    for (const id of entered) {
      await writeHeat(id, id);
      await enterAs(Mode.Now, bob, [id], GAUNTLET, 1000 + id);
    }
    await settle(await startEchoes(entered));
    await wait(60 * DAY);
    await forge(bob, [melted, spare[0], spare[1]]);
    await bots.connect(bob).transferFrom(bob, stranger, sold);
    await enterAs(Mode.Live, bob, [busy], GAUNTLET, 9);

    const { echoes } = await readPool(connection, { league: GAUNTLET, class: STARTERS });
    expect(echoes.map(({ owner }) => owner)).to.deep.equal([undefined, stranger.address, bob.address, bob.address]);
    expect(echoes[0].squad[0].bornAt).to.equal(bornAt);
    const battle = await openEchoBattle(GAUNTLET, ({ origins }) => [1, 2, 3].every((id) => origins.includes(id)));
    const rivals = (await drawnOnChain(battle)).inputs!.entrants.slice(1);
    expect(rivals.map(({ squad: [bot], tactics }) => ({ ...bot, id: botIdOf(bot), tactics }))).to.deep.equal(
      battle.origins.map((id) => ({
        id,
        ...starterTraits(id),
        bornAt: battle.startedAt - 5 * DAY,
        heat: id,
        tactics: 1000 + id,
      })),
    );
    await settle([battle]);
    await expect(arena.dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight");
  });

  it("can be squads of eight, each bot with its own id and heat", async () => {
    const referee = await ethers.deployContract("RogueReferee", [8, 65_535]);
    await arena.addLeague(referee);
    const squads: number[][] = [];
    while (squads.length <= EXTRAS.poolFloor) squads.push((await buy(alice, 8)).toReversed());
    const heatOf = (id: number) => (id <= 8 ? MAX_HEAT + 1 - id : 0);
    for (const id of squads[0]) await writeHeat(id, heatOf(id));
    const bornAt = now();
    for (const squad of squads) await enterAs(Mode.Now, alice, squad, 3, 65_534);
    await arena.connect(keeper).startEchoBattles(squads.map(([center]) => center));

    const ticketOf = (squad: number[]) => [
      squad.map((id) => [id, genesOf(starterTraits(id)), bornAt, heatOf(id)]),
      65_534,
    ];
    const echoes = await lens.echoes(3, STARTERS, range(0, 5));
    expect(echoes.map(({ ticket }) => ticket)).to.deep.equal(squads.map(ticketOf));

    await wait(TERMS.margin + TERMS.gracePeriod);
    await arena.resolve(5, signedRound(Number(await arena.roundOf(5))).signature);
    const { inputs, echo } = await battleOf(5);
    const idsOf = inputs!.entrants.map(({ squad }) => squad.map(botIdOf));
    expect(idsOf).to.deep.equal([5, ...echo!.origins!].map((battle) => squads[battle! - 1]));
    for (const id of squads[4]) expect(await botOf(id)).to.include({ heat: 1, entered: false });
  });

  it("cannot be asked for in an empty place", async () => {
    await fillPool(CLASSIC, 1);
    await expect(lens.echoes(CLASSIC, STARTERS, [0, 1]))
      .to.be.revertedWithCustomError(lens, "NoSuchEcho")
      .withArgs(CLASSIC, STARTERS, 1);
  });
});
