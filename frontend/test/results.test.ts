import { expect } from "chai";
import { type Address, zeroAddress } from "viem";
import type { PageQuery } from "#client";
import { type BattleInputs, type Entrant, NEWBORN_BIT, starterTraits, WILD_IDS } from "#rules";
import { describes, ownSeat, type Ownership, seatsOf } from "../src/battle/seats.ts";
import { readRows } from "../src/results/rows.ts";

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
    const drawn = [entrant(1), entrant(2), entrant(WILD_IDS.elder), entrant(2 + NEWBORN_BIT)];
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

describe("An account of a draw", () => {
  const inputsWith = (last: Entrant): BattleInputs => ({
    startedAt: 5,
    entrants: [entrant(1), entrant(2), entrant(WILD_IDS.elder), last],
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
