import { expect } from "chai";
import { arenaView, type Prices, readPrices, VOID_AFTER_SECONDS } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import {
  admin,
  alice,
  arena,
  bob,
  CLASSIC,
  connection,
  deployment,
  EXTRAS,
  freshArena,
  keeper,
  Mode,
  players,
  PRICES,
  rival,
  TERMS,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import { type Actor, buy, forge, type Foursome, range, rulesOf, settle, start, startEchoes } from "./support/play.ts";

const { priceNotice } = EXTRAS;
const SMALL: Prices = {
  entryFee: 9_000_003n,
  starterPrice: 20_000_000n,
  forgePrice: 7_000_000n,
  keeperShare: 5_000_007n,
};
const TINY: Prices = { entryFee: 1001n, starterPrice: 2000n, forgePrice: 0n, keeperShare: 403n };

async function change(prices: Prices) {
  await arena.announcePrices(prices);
  await wait(priceNotice);
}

/** Buys a bot and enters it at these prices. */
async function ticketAt(prices: Prices, owner: Actor = alice, mode = Mode.Live) {
  const squad = await buy(owner, 1, prices.starterPrice);
  await arena.connect(owner).enterMany([{ mode, league: CLASSIC, squad, tactics: 0 }], { value: prices.entryFee });
  return squad[0];
}

/** By every view, and by what each thing that is for sale asks. */
async function expectInForce({ entryFee, starterPrice, forgePrice, keeperShare }: Prices) {
  expect((await readPrices(connection)).inForce).to.deep.equal({ entryFee, starterPrice, forgePrice, keeperShare });
  const terms = { ...(await arenaView("parameters")(connection)), ...(await arenaView("extraParameters")(connection)) };
  expect({ ...terms, version: TERMS.version }).to.deep.equal({
    ...TERMS,
    entryFee,
    starterPrice,
    forgePrice,
    keeperShare,
  });
  await tryOut(async () => {
    const ids = await buy(alice, 6, starterPrice);
    await forge(alice, ids.slice(3), undefined, forgePrice);
    for (const league of range(0, Number(await arena.leagueCount()))) {
      await expect(arena.connect(alice).enter(league, ids.slice(0, rulesOf(league).squadSize), 0, { value: 1 }))
        .to.be.revertedWithCustomError(arena, "WrongPayment")
        .withArgs(1, entryFee);
    }
  });
}

describe("New prices", () => {
  beforeEach(freshArena);

  it("are announced, and apply from the second in which the notice ends", async () => {
    const from = now() + priceNotice;
    await expect(arena.announcePrices(SMALL))
      .to.emit(arena, "PricesAnnounced")
      .withArgs(9_000_003, 20_000_000, 7_000_000, 5_000_007, from);
    await waitUntil(from - 1);
    await expectInForce(PRICES);
    expect((await readPrices(connection)).coming).to.deep.equal({ ...SMALL, from });
    await wait(1);
    await expectInForce(SMALL);
    expect((await readPrices(connection)).coming).to.equal(undefined);
  });

  it("replace those that are still coming, which never apply, and need the whole notice again", async () => {
    await arena.announcePrices(SMALL);
    await wait(priceNotice - 1);
    await arena.announcePrices(TINY);
    await wait(priceNotice - 1);
    await expectInForce(PRICES);
    await wait(1);
    await expectInForce(TINY);
  });

  it("do not replace those that came into force in the same second", async () => {
    await change(SMALL);
    await arena.announcePrices(TINY);
    await expectInForce(SMALL);
  });

  it("reach a league that is added during the notice, and outlast a pause", async () => {
    await change(TINY);
    await arena.addLeague(deployment.referees[NEWEST_LEAGUES[0].rules]);
    await wait(priceNotice);
    await arena.pause();
    await arena.announcePrices(SMALL);
    await arena.unpause();
    await expectInForce(TINY);
    await arena.addLeague(deployment.referees[NEWEST_LEAGUES[1].rules]);
    await wait(priceNotice);
    await expectInForce(SMALL);
  });

  it("must keep four fees above the keeper's share and a starter together, and fit their fields", async () => {
    const edge = { entryFee: 100n, starterPrice: 250n, forgePrice: 0n, keeperShare: 149n };
    const most = { ...edge, entryFee: 2n ** 72n - 1n, starterPrice: 2n ** 74n - 200n, forgePrice: 2n ** 88n - 1n };
    for (const [name, prices] of [
      ["entryFee", { ...edge, keeperShare: 150n }],
      ["entryFee", { ...edge, starterPrice: 251n }],
      ["entryFee", { entryFee: 0n, starterPrice: 0n, forgePrice: 0n, keeperShare: 0n }],
      ["entryFee", { ...edge, starterPrice: 2n ** 96n - 1n, keeperShare: 2n ** 96n - 1n }],
      ["entryFee", { ...most, entryFee: 2n ** 72n }],
      ["entryFee", { ...most, entryFee: 2n ** 96n - 1n }],
      ["keeperShare", { ...most, starterPrice: 0n, keeperShare: TERMS.slash / 2n + 1n }],
      ["forgePrice", { ...most, forgePrice: 2n ** 88n }],
    ] as const) {
      await expect(arena.announcePrices(prices))
        .to.be.revertedWithCustomError(arena, "InvalidParameter")
        .withArgs(name);
    }
    for (const prices of [edge, most]) {
      await change(prices);
      expect((await readPrices(connection)).inForce).to.deep.equal(prices);
    }
  });

  it("refund each ticket what it paid, from the first and the last second of each of many lists", async () => {
    const paid = new Map<number, bigint>();
    let prices: Prices = PRICES;
    for (const step of range(1, 6)) {
      const next = { ...TINY, entryFee: TINY.entryFee + BigInt(step) };
      paid.set(await ticketAt(prices, alice, step % 3), prices.entryFee);
      await arena.announcePrices(next);
      await wait(priceNotice - 1);
      paid.set(await ticketAt(prices), prices.entryFee);
      await wait(1);
      prices = next;
    }
    paid.set(await ticketAt(prices), prices.entryFee);
    await arena.announcePrices(SMALL);
    await arena.connect(alice).fightNow(2);
    for (const [ticket, fee] of paid) {
      await expect(arena.connect(alice).leaveQueue(ticket, bob), `ticket ${ticket}`).to.changeEtherBalance(
        ethers,
        bob,
        fee,
      );
    }
  });

  describe("between the entries and the end of a battle", () => {
    let foursome: Foursome;
    let eager: number;

    beforeEach(async () => {
      const first = await ticketAt(PRICES, players[0]);
      await change(SMALL);
      const [second, third] = [await ticketAt(SMALL, players[1]), await ticketAt(SMALL, players[2])];
      eager = await ticketAt(SMALL, players[4], Mode.Now);
      await change(TINY);
      foursome = [first, second, third, await ticketAt(TINY, players[3])];
      await change(PRICES);
      await arena.withdrawEarnings(admin);
    });

    const money = async () => [await arena.creditOf(keeper), await arena.creditOf(rival), await arena.earnings()];

    it("leave a live battle to share out what its four tickets paid", async () => {
      await settle([await start(foursome)], 0, rival);
      // The shares add up to 400,000,010,000,418 wei, of which a quarter is 100,000,002,500,104.
      const [fees, share] = [500_000_018_001_007n, 100_000_002_500_104n];
      expect(await money()).to.deep.equal([share / 2n, share / 2n, fees - share]);
    });

    it("leave an echo battle to share out what its ticket paid", async () => {
      await settle(await startEchoes([eager]), 0, rival);
      expect(await money()).to.deep.equal([625_000, 625_001, 7_750_002]);
    });

    it("leave a voided battle to credit each owner with what it paid", async () => {
      const battles = [await start(foursome), ...(await startEchoes([eager]))];
      await wait(VOID_AFTER_SECONDS);
      for (const { id } of battles) await arena.voidBattle(id);
      const credits = await Promise.all(players.slice(0, 5).map((owner) => arena.creditOf(owner)));
      expect(credits).to.deep.equal([PRICES, SMALL, SMALL, TINY, SMALL].map(({ entryFee }) => entryFee));
      expect(await money()).to.deep.equal([0, 0, 0]);
    });
  });
});
