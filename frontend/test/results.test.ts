import { expect } from "chai";
import { type Address, zeroAddress } from "viem";
import type { PageQuery } from "#client";
import { type BattleInputs, championOf, type Entrant, LOT_UNIT, luckOf, starterTraits, WILD_IDS } from "#rules";
import { describes, headlineOf, type Ownership, ownSeat, seatsOf } from "../src/battle/seats.ts";
import { sorted } from "../src/collection/sorting.ts";
import { spoilersOf } from "../src/results/own.ts";
import { readRows } from "../src/site/indexer.ts";
import { finishOf } from "../src/results/summary.ts";

const [ANN, BOB] = ["a", "b"].map((digit): Address => `0x${digit.repeat(40)}`) as [Address, Address];

function entrant(id: number, changes = {}): Entrant {
  return { squad: [{ ...starterTraits(id), id, bornAt: 0, heat: 0, ...changes }], tactics: 0 };
}

describe("Who fought a battle", () => {
  const entrants = [1, 2, 3, 4].map((id) => entrant(id));
  /** Ann fought with bot 2, and Bob holds it now. */
  const given: Ownership = { bots: [{ id: 2, owner: BOB }], locked: false };
  const fighters = (ownership: Ownership) =>
    [ANN, BOB].filter((player) => ownSeat(player, seatsOf(entrants, undefined, ownership)));

  it("is not whoever got the bot afterwards", () => {
    expect(fighters(given)).to.deep.equal([]);
    expect(fighters({ ...given, remembered: { player: ANN, ticket: 2 } })).to.deep.equal([ANN]);
    expect(fighters({ ...given, senders: [zeroAddress, ANN] })).to.deep.equal([ANN]);
  });

  it("is the holder while the bot is locked, whatever the indexer says", () => {
    expect(fighters({ ...given, locked: true, senders: [zeroAddress, ANN] })).to.deep.equal([BOB]);
  });

  it("is never a visitor who is not signed in", () => {
    expect(ownSeat(undefined, seatsOf(entrants, undefined, given))).to.equal(undefined);
  });

  it("is not the owner of an echo, even one that was drawn twice", () => {
    const drawn = [entrant(1), entrant(2), entrant(WILD_IDS.lowest), entrant(2 + 2 * LOT_UNIT)];
    const seats = seatsOf(drawn, [7, null, 9], { ...given, locked: true, senders: [ANN, BOB, zeroAddress, BOB] });
    expect(seats.map(({ role, origin, sender }) => [role, origin, sender])).to.deep.equal([
      ["ticket", undefined, ANN],
      ["echo", 7, BOB],
      ["wild", undefined, undefined],
      ["echo", 9, BOB],
    ]);
    expect(seats[3]!.holder).to.equal(BOB);
    expect(ownSeat(BOB, seats)).to.equal(undefined);
  });
});

describe("A player's own result", () => {
  const seed = "0x01";
  const fought = (id: number, changes = {}): any => ({
    ...{ id, startedAt: 0, status: "settled", seed, place: 0, bots: [1, 2] },
    result: { verdict: 0, reward: 9 },
    ...changes,
  });
  const bot = (id: number, changes = {}): any => ({
    id,
    wins: 1,
    losses: 1,
    entered: false,
    lockedUntil: 60,
    ...changes,
  });
  const bots = [
    bot(1),
    bot(2),
    bot(3),
    bot(9, { wins: 0, losses: 0 }),
    bot(10, { wins: 0, losses: 0, lockedUntil: 0 }),
  ];

  function hidden(battles: any[] | undefined, watched: number[] = []) {
    const { hidesRecord, hidesBot } = spoilersOf(battles, ({ id }) => watched.includes(id), 0);
    return [hidesRecord, hidesBot].map((hides) => bots.filter(hides).map(({ id }) => id));
  }

  it("is given away by no record and no reward until it has been watched", () => {
    expect(hidden([fought(7)])).to.deep.equal([[1, 2], [9]]);
    expect(hidden([fought(7)], [7])).to.deep.equal([[], []]);
  });

  it("nor by bots that were read before their battle was", () => {
    expect(hidden(undefined)).to.deep.equal([[1, 2, 3], [9]]);
    expect(spoilersOf(undefined, () => false, 61).hidesBot(bots[3]), "a reward that is free by now").to.equal(true);
    expect(hidden([fought(7, { status: "open", result: undefined })])).to.deep.equal([[1, 2], [9]]);
  });

  it("nor by the order of the garage", () => {
    const order = (wins: number) =>
      sorted([bot(1, { wins }), bot(2, { wins: 2 })], "Best record", ({ id }) => id === 1).map(({ id }) => id);
    expect([order(0), order(5)]).to.deep.equal([
      [2, 1],
      [2, 1],
    ]);
  });

  it("tells a win from a lost final and a lost semifinal", () => {
    const finishes = [0, 1, 2, 3].map((place) => finishOf(fought(7), place));
    expect(finishes).to.have.members(["Won", "Lost the final", "Lost", "Lost"]);
    expect(finishes.indexOf("Won")).to.equal(championOf(luckOf(seed).seating, 0));
  });

  it("is never called a plain loss or win against a false record", () => {
    expect(headlineOf({ isChampion: false, isCrowned: true, hasReward: true })).to.match(/lost, but a false record/);
    expect(headlineOf({ isChampion: true, isCrowned: false, hasReward: true })).to.match(/won, but the record/);
  });
});

describe("An account of a draw", () => {
  const inputsWith = (last: Entrant): BattleInputs => ({
    startedAt: 5,
    entrants: [entrant(1), entrant(2), entrant(WILD_IDS.lowest), last],
  });
  const drawn = { inputs: inputsWith(entrant(4)), origins: [7, undefined, 9] };
  const agrees = (inputs: BattleInputs | null, origins = [7, null, 9]) =>
    describes({ inputs, echo: { origins } }, drawn);

  it("agrees in the indexer's JSON", () => {
    expect(agrees(JSON.parse(JSON.stringify(drawn.inputs)))).to.equal(true);
  });

  it("does not if any input or origin differs", () => {
    const changed = [{ id: 5 }, { generation: 0 }, { modules: starterTraits(9).modules }, { bornAt: 1 }, { heat: 1 }];
    const others = [...changed.map((changes) => entrant(4, changes)), { ...entrant(4), tactics: 1 }].map(inputsWith);
    for (const inputs of [...others, { ...drawn.inputs, startedAt: 6 }, null]) expect(agrees(inputs)).to.equal(false);
    expect(agrees(drawn.inputs, [7, null, 8])).to.equal(false);
  });
});

describe("readRows", () => {
  const all = Array.from({ length: 230 }, (_, row) => row);

  for (const [count, limits] of [
    [25, [25]],
    [225, [100, 100, 25]],
    [500, [100, 100, 100]],
  ] as const) {
    it(`reads ${count} rows of 230 from the top, in as few requests as it may`, async () => {
      const asked: number[] = [];
      const ask = ({ limit = 0, cursor = "0" }: PageQuery) => {
        asked.push(limit);
        const end = Number(cursor) + limit;
        return Promise.resolve({ items: all.slice(Number(cursor), end), next: end < all.length ? String(end) : null });
      };
      const next = count < all.length ? String(count) : null;
      expect(await readRows(ask, count)).to.deep.equal({ items: all.slice(0, count), next });
      expect(asked).to.deep.equal(limits);
    });
  }
});
