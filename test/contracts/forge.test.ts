import { expect } from "chai";
import { readBotsOf } from "#client";
import { genesOf, heatAt, starterTraits, traitsOf } from "#rules";
import type { Address } from "viem";
import {
  admin,
  alice,
  arena,
  bob,
  bots,
  CLASSIC,
  connection,
  DAY,
  EXTRAS,
  freshArena,
  lens,
  Mode,
  players,
  PRICES,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, gasOf, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  botOf,
  buy,
  enter,
  enterAs,
  enterNew,
  foresee,
  forge,
  heatOf,
  listed,
  openEchoBattle,
  settle,
  settledBattle,
  won,
} from "./support/play.ts";
import { writeBot, writeCounter, writeHeat } from "./support/storage.ts";
import { contractWallet } from "./support/wallets.ts";

const { forgePrice } = EXTRAS;
const COOLING = 3 * 3600;
const PARENTS = [1, 2, 3];

/** Genes read from the right: the generation, then a digit for each slot, in which 5 is the unique module. */
async function forgeGenes(parents: number[], genes: number) {
  for (const [index, id] of PARENTS.entries()) await writeBot(id, { genes: parents[index] });
  return arena.connect(alice).forge([1, 2, 3], genes, { value: forgePrice });
}

describe("The Forge", () => {
  beforeEach(async () => {
    await freshArena();
    await buy(alice, 3);
  });

  it("burns three bots and mints one with the chosen modules, in one transaction with no approval", async () => {
    await writeBot(2, { wins: 9, losses: 4 });
    await wait(DAY);
    const modules = starterTraits(1).modules.map((_, slot) => starterTraits(1 + (slot % 3)).modules[slot]);
    const traits = { generation: 2, modules };
    expect(await arena.connect(alice).forge.staticCall([3, 1, 2], genesOf(traits), { value: forgePrice })).to.equal(4);
    const sent = await forge(alice, [3, 1, 2], traits);

    await expect(sent)
      .to.emit(arena, "BotForged")
      .withArgs(4, [3, 1, 2], BigInt.asUintN(148, await arena.botOf(4)));
    for (const id of PARENTS) await expect(sent).to.emit(bots, "Transfer").withArgs(alice, ethers.ZeroAddress, id);
    await expect(sent).to.emit(bots, "Transfer").withArgs(ethers.ZeroAddress, alice, 4);
    expect(await readBotsOf(connection, alice.address as Address)).to.deep.equal([
      {
        id: 4,
        owner: alice.address,
        ...traits,
        bornAt: now(),
        wins: 0,
        losses: 0,
        entered: false,
        lockedUntil: 0,
        heat: 0,
        readyAt: 0,
      },
    ]);
    expect(await arena.earnings()).to.equal(3n * TERMS.starterPrice + forgePrice);
    await expect(enter(alice, [4])).to.emit(arena, "Entered");
  });

  it("takes exactly its price, and nothing in a pause", async () => {
    for (const value of [0n, forgePrice - 1n, forgePrice + 1n]) {
      await expect(forge(alice, PARENTS, undefined, value))
        .to.be.revertedWithCustomError(arena, "WrongPayment")
        .withArgs(value, forgePrice);
    }
    await arena.pause();
    await expect(forge(alice, PARENTS)).to.be.revertedWithCustomError(arena, "EnforcedPause");
  });

  it("gives the generation of the rules, and refuses the one on each side of it", async () => {
    for (const [a, b, c, generation] of [
      [3, 3, 3, 2],
      [0, 1, 5, 4],
      [1, 1, 0, 1],
      [0, 0, 0, 0],
      [2, 0, 0, 1],
      [1, 9, 2, 8],
    ]) {
      for (const wrong of [generation + 1, (generation + 15) % 16]) {
        await expect(forgeGenes([a, b, c], wrong))
          .to.be.revertedWithCustomError(arena, "WrongGeneration")
          .withArgs(wrong, generation);
      }
      expect(await tryOut(() => forgeGenes([a, b, c], generation).then(() => botOf(4)))).to.include({ generation });
    }
  });

  it("refuses a module that no parent has in that slot, though one has its variant in another", async () => {
    const parents = [0x0000000_3, 0x1111111_3, 0x2343434_3];
    for (const [slot, genes] of [
      [0, 0x0000003_2],
      [3, 0x0002000_2],
      [6, 0x4000000_2],
      [2, 0x0000500_2],
      [6, 0xf000000_2],
    ]) {
      await expect(forgeGenes(parents, genes))
        .to.be.revertedWithCustomError(arena, "ModuleNotInParents")
        .withArgs(slot);
    }
  });

  it("keeps one or two of the parents' unique modules, and never none or three", async () => {
    const parents = [0x0000055_4, 0x0005000_4, 0x0000000_3];
    for (const [count, genes] of [
      [0, 0x0000000_3],
      [3, 0x0005055_3],
    ]) {
      await expect(forgeGenes(parents, genes)).to.be.revertedWithCustomError(arena, "WrongUniqueCount").withArgs(count);
    }
    for (const genes of [0x0005000_3, 0x0005050_3]) {
      expect(await tryOut(() => forgeGenes(parents, genes).then(() => botOf(4)))).to.deep.include(traitsOf(genes));
    }
  });

  it("refuses somebody else's bot, also from an operator or the admin", async () => {
    const [foreign] = await buy(bob);
    await bots.connect(alice).setApprovalForAll(bob, true);
    await bots.connect(bob).approve(alice, foreign);
    for (const [sender, ids, id, owner] of [
      [alice, [1, 2, foreign], foreign, bob],
      [bob, [foreign, 2, 3], 2, alice],
      [admin, PARENTS, 1, alice],
    ] as const) {
      await expect(forge(sender, ids)).to.be.revertedWithCustomError(arena, "NotBotOwner").withArgs(id, owner);
    }
  });

  it("refuses a bot that is named twice, was melted or was never born", async () => {
    const traits = { ...starterTraits(1), generation: 2 };
    await forge(alice, await buy(alice, 3));
    for (const [ids, id] of [
      [[1, 1, 2], 1],
      [[1, 2, 1], 1],
      [[1, 2, 2], 2],
      [[1, 2, 4], 4],
      [[1, 0, 2], 0],
      [[1, 2, 8], 8],
    ] as const) {
      await expect(forge(alice, ids, traits))
        .to.be.revertedWithCustomError(bots, "ERC721NonexistentToken")
        .withArgs(id);
    }
  });

  it("refuses a bot that waits or fights, and a fighter or a reward until the window closes", async () => {
    const [[center, , wing], [eager]] = [await enterNew(alice, WAR), await enterNew(alice, CLASSIC, Mode.Now)];
    const battle = await openEchoBattle(CLASSIC, won);
    const expectLocked = async (...ids: number[]) => {
      for (const id of ids)
        await expect(forge(alice, [1, id, 2]))
          .to.be.revertedWithCustomError(arena, "BotLocked")
          .withArgs(id);
    };
    await expectLocked(center, wing, eager, battle.fighters[0]);
    await settle([battle]);
    const { reward, finalAt } = (await battleOf(battle.id)).result!;
    await waitUntil(finalAt - 1);
    await expectLocked(battle.fighters[0], reward);
    await wait(1);
    await expect(forge(alice, [reward, battle.fighters[0], 1])).to.emit(arena, "BotForged");
  });

  it("passes on the highest heat as it is now, with the longest cooldown that is still to run", async () => {
    // The first was the hottest, but has rested for six steps. The third is cooler, and rests the longest.
    await writeHeat(1, 13, now() - 6 * COOLING);
    await writeHeat(2, 9, now() + 100);
    await writeHeat(3, 7, now() + 600);
    await forge(alice, PARENTS);
    const forged = await botOf(4);
    expect(forged).to.include({ heat: 9, readyAt: now() + 600 });
    expect(await arena.isLocked(4)).to.equal(false);
    await expect(enter(alice, [4]))
      .to.be.revertedWithCustomError(arena, "BotCoolingDown")
      .withArgs(4, now() + 600);
    await wait(600 + 2 * COOLING);
    await enterAs(Mode.Now, alice, [4]);
    expect([await heatOf(4), heatAt(forged, now(), TERMS)]).to.deep.equal([7, 7]);
  });

  it("serves a wallet that is code and refuses every call", async () => {
    const wallet = await contractWallet();
    const ids = await buy(wallet, 3);
    await wallet.puppet.refuseEverything();
    await forge(wallet, ids);
    expect(await bots.ownerOf(7)).to.equal(wallet.address);
  });

  it("trips no view with the tokens that are gone, and leaves their battle whole", async () => {
    const live = await settledBattle(WAR);
    const squad = live.fighters.slice(0, 3);
    await waitUntil(live.finalAt);
    const [words, battle] = [await lens.bots(squad), await lens.battles([live.id])];
    await forge(alice, squad);

    expect(await lens.bots(squad)).to.deep.equal(
      words.map(({ id, word }) => [id, ethers.ZeroAddress, BigInt.asUintN(224, word), false]),
    );
    expect(await lens.battles([live.id])).to.deep.equal(battle);
    expect((await foresee(live.id)).inputs).to.deep.equal(live.inputs);
    expect(await listed((cursor, limit) => lens.botsOf(alice, cursor, limit), 4))
      .to.include.members([17, 3, 2, 1])
      .and.not.to.include.members([4]);
    expect(await listed((cursor, limit) => lens.botsOf(ethers.ZeroAddress, cursor, limit))).to.deep.equal([]);
    expect([await arena.holderOf(4), await arena.isLocked(4), await arena.isQueued(4)]).to.deep.equal([
      ethers.ZeroAddress,
      false,
      false,
    ]);
    for (const send of [
      () => bots.ownerOf(4),
      () => bots.tokenURI(4),
      () => enter(alice, [4]),
      () => bots.connect(alice).transferFrom(alice, bob, 4),
    ]) {
      await expect(send()).to.be.revertedWithCustomError(bots, "ERC721NonexistentToken").withArgs(4);
    }
  });

  it("leaves a battle its time when its reward is melted", async () => {
    const { id, reward, champion, finalAt } = await settledBattle();
    const [owner, result] = [players[champion], (await battleOf(id)).result];
    await waitUntil(finalAt);
    await forge(owner, [reward, ...(await buy(owner, 2))]);
    expect((await battleOf(id)).result).to.deep.equal(result);
    await expect(arena.dispute(id)).to.be.revertedWithCustomError(arena, "DisputeWindowClosed").withArgs(id, finalAt);
  });

  it("costs at most 200,000 gas, also at its dearest", async () => {
    expect(await tryOut(() => gasOf(forge(alice, PARENTS)))).to.be.at.most(200_000);

    // Prices are looked up in a long history, the parents are hot, and the new id opens a word of the waiting set.
    for (let change = 0; change < 64; change++) {
      await wait(EXTRAS.priceNotice);
      await arena.announcePrices(PRICES);
    }
    await arena.withdrawEarnings(admin);
    for (const id of PARENTS) await writeHeat(id, 10 + id, now() - DAY);
    await writeCounter("botCount", 254);
    const gas = await gasOf(forgeGenes([0x1111155_4, 0x2225522_4, 0x3553333_4], 0x3553333_3));
    expect(gas).to.be.at.most(200_000);
  });
});
