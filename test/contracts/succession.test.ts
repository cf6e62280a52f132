import { expect } from "chai";
import { MAX_BROUGHT_OVER } from "#client";
import { starterTraits } from "#rules";
import { unpackBot } from "../../packages/client/src/versions/words.ts";
import type { Arena, Bots } from "../../typechain/index.ts";
import { deployRelease } from "../support/releases.ts";
import {
  admin,
  alice,
  anotherArena,
  arena,
  beacon,
  bob,
  bots,
  CLASSIC,
  connection,
  DAY,
  freshArena,
  GAUNTLET,
  lens,
  Mode,
  players,
  stranger,
  TERMS,
} from "./support/arena.ts";
import { checkpoint, ethers, now, wait } from "./support/chain.ts";
import { deployRelease1, former } from "./support/former.ts";
import {
  type Actor,
  botOf,
  buy,
  enterAs,
  enterNew,
  forge,
  range,
  settle,
  signedRound,
  startEchoes,
  startEchoSuch,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

interface Home {
  readonly arena: Arena;
  readonly bots: Bots;
}

async function homeAfter(predecessor: Arena): Promise<Home> {
  const successor = await anotherArena({ predecessor: predecessor.target as string });
  return { arena: successor, bots: await ethers.getContractAt("Bots", await successor.bots()) };
}

function buyIn(home: Home, owner: Actor, count: number) {
  return home.arena.connect(owner).buyStarters(count, { value: BigInt(count) * TERMS.starterPrice });
}

/** All that a bot must keep. */
async function lifeOf(home: Home, id: number) {
  const { generation, modules, bornAt, wins, losses, rung, finalAt } = unpackBot(await home.arena.botOf(id));
  return { generation, modules, bornAt, wins, losses, rung, finalAt };
}

const SUCCESSIONS: Record<string, () => Promise<[from: Home, to: Home]>> = {
  "version 1": () => Promise.resolve([former, { arena, bots }]),
  "version 2": async () => {
    const { contracts } = await deployRelease(2, connection.client, "http://127.0.0.1", TERMS);
    const old = { arena: arena.attach(contracts.arena) as Arena, bots: bots.attach(contracts.bots) as Bots };
    return [old, await homeAfter(old.arena)];
  },
  "version 3": async () => [{ arena, bots }, await homeAfter(arena)],
};

for (const [release, homes] of Object.entries(SUCCESSIONS)) {
  describe(`Bringing bots over from an arena of ${release}`, () => {
    let from: Home, to: Home;
    let restore: () => Promise<void>;
    const bring = (ids: number[], sender: Actor = alice) => to.arena.connect(sender).bringOver(ids);
    const enterOld = (id: number, owner: Actor = alice) =>
      from.arena.connect(owner).enter(CLASSIC, [id], 0, { value: TERMS.entryFee });

    before(async () => {
      await freshArena();
      [from, to] = await homes();
      for (const owner of players.slice(0, 4)) await buyIn(from, owner, owner === alice ? 3 : 1);
      await buyIn(to, bob, 1);
      await from.bots.connect(alice).setApprovalForAll(to.arena, true);
      await wait(DAY);
      restore = await checkpoint();
    });

    beforeEach(() => restore());

    it("takes many with one approval, under new ids in their order, and links the two in an event", async () => {
      expect(await to.arena.predecessor()).to.equal(from.arena);
      await writeBot(3, { genes: 0x4555555_9, wins: 2 ** 20 - 1, losses: 2 ** 19 + 1 }, from.arena);
      await writeHeat(3, 14, now() + DAY, from.arena);
      expect(await to.arena.connect(alice).bringOver.staticCall([3, 1])).to.equal(2);
      const sent = await bring([3, 1]);
      for (const [id, formerId] of [
        [2, 3],
        [3, 1],
      ]) {
        await expect(sent)
          .to.emit(to.arena, "BotBroughtOver")
          .withArgs(id, formerId, BigInt.asUintN(148, await to.arena.botOf(id)));
        expect(await lifeOf(to, id)).to.deep.equal(await lifeOf(from, formerId));
        expect([await to.bots.ownerOf(id), await from.bots.ownerOf(formerId)]).to.deep.equal([
          alice.address,
          to.arena.target,
        ]);
      }
      expect(await lifeOf(to, 3)).to.deep.include({ ...starterTraits(1), bornAt: now() - DAY });
      expect(await from.bots.ownerOf(2)).to.equal(alice);
    });

    it("refuses a bot that waits or fights, and a fighter or a reward until its window closes; then it keeps its record", async () => {
      const expectLocked = (id: number, owner: Actor = alice) =>
        expect(bring([id], owner))
          .to.be.revertedWithCustomError(from.bots, "BotLocked")
          .withArgs(id);
      for (const [place, owner] of players.slice(0, 4).entries()) await enterOld(3 + place, owner);
      await expectLocked(3);
      await wait(TERMS.gracePeriod);
      await from.arena.connect(stranger).start([[3, 4, 5, 6]]);
      const longer = release === "version 3" ? TERMS.gracePeriod : 0;
      const { signature } = signedRound(Number(await beacon.roundAt(now() + TERMS.margin + longer)));
      await expectLocked(3);
      await wait(TERMS.margin + longer + TERMS.gracePeriod);
      await from.arena.resolve(1, signature);
      const champion = await ethers.getSigner(await from.bots.ownerOf(7));
      await from.bots.connect(champion).approve(to.arena, 7);
      await wait(TERMS.disputeWindow - 1);
      await expectLocked(3);
      await expectLocked(7, champion);

      await wait(1);
      await bring([3]);
      await bring([7], champion);
      expect([await lifeOf(to, 2), await lifeOf(to, 3)]).to.deep.equal([await lifeOf(from, 3), await lifeOf(from, 7)]);
      expect(await lifeOf(to, 2)).to.include({ rung: 1, finalAt: now() });
      // Neither the old ticket nor the reward's link to its battle comes along.
      for (const id of [2, 3]) expect(BigInt.asUintN(224, await to.arena.botOf(id)) >> 148n).to.equal(0);
    });

    it("works while both arenas are paused", async () => {
      await from.arena.pause();
      await to.arena.pause();
      await expect(bring([1])).to.emit(to.arena, "BotBroughtOver");
    });

    it("is for the owner alone: not a stranger, an operator or either admin, though the arena is approved", async () => {
      await from.bots.connect(alice).setApprovalForAll(bob, true);
      for (const sender of [stranger, bob, admin, former.admin]) {
        await expect(bring([1], sender))
          .to.be.revertedWithCustomError(from.bots, "ERC721IncorrectOwner")
          .withArgs(sender, 1, alice);
      }
    });

    it("needs the approval, and takes all or none", async () => {
      await expect(bring([4], bob))
        .to.be.revertedWithCustomError(from.bots, "ERC721InsufficientApproval")
        .withArgs(to.arena, 4);
      await expect(bring([1, 99]))
        .to.be.revertedWithCustomError(from.bots, "ERC721NonexistentToken")
        .withArgs(99);
      expect([await from.bots.ownerOf(1), await to.arena.botCount()]).to.deep.equal([alice.address, 1]);
    });

    it("takes no bot twice, and leaves the old token of no use to anyone", async () => {
      const expectTaken = (ids: number[]) =>
        expect(bring(ids))
          .to.be.revertedWithCustomError(from.bots, "ERC721IncorrectOwner")
          .withArgs(alice, 1, to.arena);
      await expectTaken([1, 2, 1]);
      await from.bots.connect(alice).approve(bob, 1);
      await bring([1]);
      await expectTaken([1]);
      await expect(enterOld(1)).to.be.revertedWithCustomError(arena, "NotBotOwner").withArgs(1, to.arena);
      for (const sender of [alice, bob, admin, former.admin]) {
        await expect(from.bots.connect(sender).transferFrom(to.arena, sender, 1)).to.be.revertedWithCustomError(
          from.bots,
          "ERC721InsufficientApproval",
        );
      }
      const second = await homeAfter(from.arena);
      await from.bots.connect(alice).setApprovalForAll(second.arena, true);
      await expect(second.arena.connect(alice).bringOver([1])).to.be.revertedWithCustomError(
        from.bots,
        "ERC721InsufficientApproval",
      );
    });

    it("refuses a safe transfer of the old token, which would lose it", async () => {
      await expect(
        from.bots.connect(alice)["safeTransferFrom(address,address,uint256)"](alice, to.arena, 1),
      ).to.be.revertedWithCustomError(from.bots, "ERC721InvalidReceiver");
    });
  });
}

describe("A successor", () => {
  beforeEach(async () => {
    await freshArena();
    await former.bots.connect(alice).setApprovalForAll(arena, true);
  });

  it("takes from 1 to 100 bots at a time", async () => {
    for (const count of [50, 50, 1]) await buyIn(former, alice, count);
    for (const count of [0, MAX_BROUGHT_OVER + 1]) {
      await expect(arena.connect(alice).bringOver(range(1, count)))
        .to.be.revertedWithCustomError(arena, "InvalidBotCount")
        .withArgs(count, 100);
    }
    await arena.connect(alice).bringOver(range(1, MAX_BROUGHT_OVER));
    expect(await bots.balanceOf(alice)).to.equal(100);
  });

  it("lets a bot cool down as it would have, and then fight and be melted", async () => {
    await buyIn(former, alice, 3);
    await writeHeat(1, 7, now() + 100, former.arena);
    await writeBot(1, { wins: 7, losses: 2 }, former.arena);
    await arena.connect(alice).bringOver([1, 2, 3]);
    await expect(enterAs(Mode.Now, alice, [1]))
      .to.be.revertedWithCustomError(arena, "BotCoolingDown")
      .withArgs(1, now() + 100);
    await wait(100);
    await enterAs(Mode.Now, alice, [1]);
    await settle(await startEchoes([1]));
    const { heat, wins, losses } = await botOf(1);
    expect(heat).to.equal(8);
    expect(`${wins}:${losses}`).to.be.oneOf(["7:3", "8:3", "9:2"]);
    await wait(TERMS.disputeWindow);
    await expect(forge(alice, [1, 2, 3])).to.emit(arena, "BotForged");
  });

  it("passes a bot on to its own successor, with all three arenas paused", async () => {
    await buyIn(former, alice, 2);
    await writeBot(2, { wins: 7, losses: 2 }, former.arena);
    await writeHeat(2, 7, now(), former.arena);
    await wait(DAY);
    await buy(bob, 4);
    const third = await homeAfter(arena);
    for (const each of [former.arena, arena, third.arena]) await each.pause();

    await arena.connect(alice).bringOver([2]);
    await bots.connect(alice).approve(third.arena, 5);
    await expect(third.arena.connect(alice).bringOver([5])).to.emit(third.arena, "BotBroughtOver");
    expect(await lifeOf(third, 1)).to.deep.equal(await lifeOf(former, 2));
    const owners = [await former.bots.ownerOf(2), await bots.ownerOf(5), await third.bots.ownerOf(1)];
    expect(owners).to.deep.equal([arena.target, third.arena.target, alice.address]);
  });

  it("takes no bot that was melted, though its word remains", async () => {
    await forge(alice, await buy(alice, 3));
    const next = await homeAfter(arena);
    await bots.connect(alice).setApprovalForAll(next.arena, true);
    await expect(next.arena.connect(alice).bringOver([1]))
      .to.be.revertedWithCustomError(bots, "ERC721NonexistentToken")
      .withArgs(1);
  });

  it("takes nothing from a look-alike of its predecessor", async () => {
    const lookAlike = await deployRelease1();
    await buyIn(former, alice, 1);
    await buyIn(lookAlike, bob, 2);
    for (const { bots: tokens } of [former, lookAlike]) await tokens.connect(bob).setApprovalForAll(arena, true);
    await expect(arena.connect(bob).bringOver([1]))
      .to.be.revertedWithCustomError(bots, "ERC721IncorrectOwner")
      .withArgs(bob, 1, alice);
    await expect(arena.connect(bob).bringOver([2]))
      .to.be.revertedWithCustomError(bots, "ERC721NonexistentToken")
      .withArgs(2);
    await lookAlike.bots.connect(bob).transferFrom(bob, arena, 1);
    expect(await arena.botCount()).to.equal(0);
  });

  it("takes no bot that a Referee could not play, whatever its predecessor says", async () => {
    const claims = [
      { generation: 10 },
      { genes: 0x0000_006_3 },
      { genes: 0x5000_000_3 },
      { bornAt: 0 },
      { bornAt: now() + 1 },
      { rung: 15 },
    ];
    await buyIn(former, alice, claims.length);
    for (const [place, claim] of claims.entries()) {
      await writeBot(place + 1, claim, former.arena);
      await expect(arena.connect(alice).bringOver([place + 1]))
        .to.be.revertedWithCustomError(arena, "InvalidParameter")
        .withArgs("predecessor");
    }
  });

  it("lets no claimed birth spoil the battle of an earlier ticket that meets its echo", async () => {
    await buyIn(former, alice, 1);
    await writeBot(1, { bornAt: 1 }, former.arena);
    await arena.connect(alice).bringOver([1]);
    const [earlier] = await enterNew(bob, GAUNTLET, Mode.Now);
    await wait(100);
    await enterAs(Mode.Now, alice, [1], GAUNTLET);
    await settle(await startEchoes([1]));

    const { id, seed, verdict } = await startEchoSuch(earlier, ({ origins }) => origins.includes(1));
    expect(await lens.verdictsOf([id], [seed])).to.deep.equal([BigInt(verdict)]);
  });

  it("is no successor if it was deployed without a predecessor", async () => {
    const first = await anotherArena();
    expect(await first.predecessor()).to.equal(ethers.ZeroAddress);
    await expect(first.bringOver([1])).to.be.revertedWithCustomError(arena, "NoPredecessor");
  });
});
