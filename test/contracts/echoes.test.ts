import { expect } from "chai";
import { PUBLIC_PARAMETERS, readPool, VOID_AFTER_SECONDS } from "#client";
import { botIdOf, genesOf, hashWords, isWild, MAX_HEAT, NEWEST_LEAGUES, starterTraits } from "#rules";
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
  openLeague,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait } from "./support/chain.ts";
import {
  battleOf,
  botOf,
  buy,
  enterAs,
  enterManyNew,
  eventsOf,
  fillPool,
  type Foreseen,
  forge,
  matchOf,
  openBattle,
  openEchoBattle,
  range,
  sendStart,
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

/** The contracts' own draw, which they give once the Beacon has the round. */
async function drawnOnChain({ id, round }: Foreseen) {
  await beacon.record(round.round, round.signature);
  const { inputs, echo } = await battleOf(id);
  return { inputs, origins: echo!.origins!.map((origin) => origin ?? 0) };
}

async function poolOf(league: number, poolClass = STARTERS) {
  return (await readPool(connection, { league, class: poolClass })).echoes.map(({ battle }) => battle);
}

describe("A pool", () => {
  beforeEach(freshArena);

  it("takes a ticket when its echo battle gets a result, by a keeper or the Referee, and no other", async () => {
    const [resolved, settled, voided] = await startEchoes(await enterManyNew(alice, 3));
    await wait(VOID_AFTER_SECONDS);
    await arena.voidBattle(voided.id);
    await settle([await openBattle()]);
    expect(await poolOf(CLASSIC)).to.deep.equal([]);

    const sent = [await settle([settled], 0b111), await arena.resolve(resolved.id, "0x")];
    for (const [place, each] of sent.entries())
      expect((await eventsOf(each, "BattleSettled"))[0].poolPlace).to.equal(place);
    await arena.dispute(settled.id);
    expect(await poolOf(CLASSIC)).to.deep.equal([settled.id, resolved.id]);
  });

  for (const [pool, size] of Object.entries({ "below the floor": 2, "above the floor": 7 })) {
    it(`that grows ${pool} changes neither the rivals nor the verdict of a started battle`, async () => {
      await fillPool(GAUNTLET, size);
      const battle = await openEchoBattle(GAUNTLET, ({ origins }) => origins.some(Boolean));
      await fillPool(GAUNTLET, 9);
      expect(await drawnOnChain(battle)).to.deep.equal({ inputs: battle.inputs, origins: battle.origins });
      expect(await lens.verdictsOf([battle.id], [battle.seed])).to.deep.equal([battle.verdict]);
    });
  }

  it("gives a battle the same rivals whatever follows it in the batch that starts it", async () => {
    await fillPool();
    const [ticket, a, b] = await enterManyNew(alice, 3);
    const alone = await tryOut(() => start([ticket]));
    const [inBatch] = await startEchoes([ticket, b, 99, a]);
    expect(await drawnOnChain(inBatch)).to.deep.equal({ inputs: alone.inputs, origins: alone.origins });
  });

  it("is that of the ticket's own league and class", async () => {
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
      [WAR, [3, 3, HORNED + 4], 4 + 16],
      [WAR, [HORNED + 0, 3, 3], 2 + 3 * 16],
      [WAR, [HORNED + 0, HORNED + 8, HORNED + 8], 4 + 2 * 16],
      [WAR, [HORNED + 0, HORNED + 7, HORNED + 9], 3],
    ];
    const pools = new Map<string, number[]>();
    for (const [league, genes, expected] of cases) {
      const squad = await buy(alice, genes.length);
      for (const [place, id] of squad.entries()) await writeBot(id, { genes: genes[place] });
      await enterAs(Mode.Now, alice, squad, league);
      const battle = await start([squad[0]]);
      const earlier = pools.get(`${league}/${expected}`) ?? [];
      expect((await battleOf(battle.id)).echo, `genes ${genes.join()}`).to.include({
        class: expected,
        poolSize: earlier.length,
      });
      await settle([battle]);
      pools.set(`${league}/${expected}`, [...earlier, battle.id]);
      expect(await poolOf(league, expected)).to.deep.equal([...earlier, battle.id]);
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

      await settle([first]);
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

  it("are drawn from as many places as the floor says, however few are filled", async () => {
    const extras = { ...PUBLIC_PARAMETERS, poolFloor: 256 };
    const other = await anotherArena({ extras, referees: [deployment.referees["classic/1"]] });
    await other.admitKeeper(keeper);
    await other.postBond(keeper, { value: TERMS.bond });
    async function startMany(first: number, count: number) {
      const ids = range(Number(await other.botCount()) + 1, count);
      await other.buyStarters(count, { value: BigInt(count) * TERMS.starterPrice });
      const entries = ids.map((id) => ({ mode: Mode.Now, league: CLASSIC, squad: [id], tactics: 0 }));
      await other.enterMany(entries, { value: BigInt(count) * TERMS.entryFee });
      await other.connect(keeper).start(ids.map((id) => matchOf([id])));
      return signedRound(Number((await other.battleOf(first)).round));
    }
    const round = await startMany(1, 40);
    const results = range(1, 40).map((battleId) => ({ battleId, verdict: 0 }));
    await other.connect(keeper).settle(await other.fingerprint(), [round], results);
    await startMany(41, 15);

    const expected = range(41, 15).map((id) => {
      const seed = hashWords(round.randomness, deployment.chainId, other.target as `0x${string}`, id);
      const origins = [1, 2, 3].map((number) => Number(BigInt(hashWords(seed, number)) % 256n) + 1);
      return origins.map((origin) => (origin <= 40 ? origin : 0));
    });
    const views = await (await ethers.deployContract("Lens", [other])).battles(range(41, 15));
    expect(views.map(({ origins }) => origins)).to.deep.equal(expected);
    expect(expected.flat().filter(Boolean).length).to.be.within(1, 20);
  });

  it("are wild in the place of an echo that has any one of the ticket's bots", async () => {
    const first = await openEchoBattle(WAR);
    await settle([first]);
    await fillPool(WAR, EXTRAS.poolFloor - 1);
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
        bornAt: battle.inputs.startedAt - 5 * DAY,
        heat: id,
        tactics: 1000 + id,
      })),
    );
    await settle([battle]);
    await expect(arena.dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight");
  });

  it("can be squads of eight, each bot with its own id and heat", async () => {
    const referee = await ethers.deployContract("RogueReferee", [8, 65_535]);
    await openLeague(referee);
    const squads: number[][] = [];
    while (squads.length <= EXTRAS.poolFloor) squads.push((await buy(alice, 8)).toReversed());
    const heatOf = (id: number) => (id <= 8 ? MAX_HEAT + 1 - id : 0);
    for (const id of squads[0]) await writeHeat(id, heatOf(id));
    const bornAt = now();
    for (const squad of squads) await enterAs(Mode.Now, alice, squad, 3, 65_534);
    await sendStart(squads.slice(0, -1).map(([center]) => [center]));
    await wait(TERMS.margin + TERMS.gracePeriod);
    const resolve = async (id: number) => arena.resolve(id, signedRound((await battleOf(id)).round).signature);
    for (const id of range(1, 4)) await resolve(id);
    await sendStart([[squads[4][0]]]);
    await wait(TERMS.margin + TERMS.gracePeriod);
    await resolve(5);

    const ticketOf = (squad: number[]) => [
      squad.map((id) => [id, genesOf(starterTraits(id)), bornAt, heatOf(id)]),
      65_534,
    ];
    const echoes = await lens.echoes(3, STARTERS, range(0, 5));
    expect(echoes.map(({ ticket }) => ticket)).to.deep.equal(squads.map(ticketOf));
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
