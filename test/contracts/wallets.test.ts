import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { arena, bob, bots, CLASSIC, freshArena, TERMS } from "./support/arena.ts";
import { ethers, wait } from "./support/chain.ts";
import {
  type Actor,
  buy,
  enterFour,
  enterNew,
  eventsOf,
  openBattle,
  range,
  settle,
  settledBattle,
  start,
  WRONG_FINAL,
} from "./support/play.ts";
import { contractWallet, delegatedAccount } from "./support/wallets.ts";

const { entryFee } = TERMS;

async function four<Wallet>(create: (name: string) => Promise<Wallet>) {
  const wallets = [];
  for (const place of range(0, 4)) wallets.push(await create(`wallet ${place}`));
  return wallets;
}

async function refusingWallet() {
  const wallet = await contractWallet();
  await wallet.puppet.refuseEverything();
  return wallet;
}

describe("Owners that are code", () => {
  beforeEach(freshArena);

  for (const [kind, create] of Object.entries({
    "a contract wallet": contractWallet,
    "an EIP-7702 account": delegatedAccount,
  })) {
    it(`can buy, enter, win and be refunded as ${kind} with no ERC-721 hook`, async () => {
      const owners = await four<Actor>(create);
      const [owner] = owners;
      const [gift] = await buy(bob);
      await expect(bots.connect(bob)["safeTransferFrom(address,address,uint256)"](bob, owner.address, gift)).to.revert(
        ethers,
      );

      const [ticket] = await enterNew(owner);
      await expect(arena.connect(owner).leaveQueue(ticket, owner.address)).to.changeEtherBalance(
        ethers,
        owner.address,
        entryFee,
      );
      const { reward, champion } = await settledBattle(CLASSIC, 0, owners);
      expect(await bots.ownerOf(reward)).to.equal(owners[champion].address);

      const { id } = await openBattle(CLASSIC, owners);
      await wait(VOID_AFTER_SECONDS);
      await arena.voidBattle(id);
      await expect(arena.connect(owner).withdraw(owner.address)).to.changeEtherBalance(ethers, owner.address, entryFee);
    });
  }

  describe("and refuse every call", () => {
    it("block no batch, dispute or void, as players, starter or disputer", async () => {
      const [owners, worker] = [await four(refusingWallet), await refusingWallet()];
      const [tickets, ordinary, stalled] = [
        await enterFour(CLASSIC, owners),
        await openBattle(),
        await openBattle(CLASSIC, owners),
      ];
      await wait(VOID_AFTER_SECONDS);
      await expect(arena.voidBattle(stalled.id)).to.emit(arena, "BattleVoided");
      const battle = await start(tickets, worker);

      const settled = await eventsOf(settle([battle, ordinary], WRONG_FINAL), "BattleSettled");
      expect(settled).to.have.length(2);
      await arena.connect(worker).dispute(battle.id);
      expect(await bots.ownerOf(settled[0].reward)).to.equal(owners[battle.champion].address);
      expect(await arena.creditOf(worker.address)).to.equal(TERMS.keeperShare / 2n + TERMS.slash / 2n);
    });

    it("lose nothing: they name another address for a refund or a credit", async () => {
      const owners = await four(refusingWallet);
      const [owner] = owners;
      const [{ id }, [ticket]] = [await openBattle(CLASSIC, owners), await enterNew(owner)];
      await wait(VOID_AFTER_SECONDS);
      await arena.voidBattle(id);

      const asOwner = arena.connect(owner);
      for (const payTo of [(to: string) => asOwner.leaveQueue(ticket, to), (to: string) => asOwner.withdraw(to)]) {
        await expect(payTo(owner.address))
          .to.be.revertedWithCustomError(arena, "PaymentRefused")
          .withArgs(owner.address);
        await expect(payTo(bob.address)).to.changeEtherBalance(ethers, bob, entryFee);
      }
    });
  });

  describe("and call back", () => {
    it("are never called by a purchase or a battle, so each battle has one reward", async () => {
      const owners = await four(contractWallet);
      const again = arena.interface.encodeFunctionData("resolve", [1, "0x"]);
      for (const { puppet } of owners) await puppet.answerOnceWith(arena, again);
      const battle = await openBattle(CLASSIC, owners);
      await wait(TERMS.margin + TERMS.gracePeriod);
      await settle([battle], WRONG_FINAL);
      await arena.dispute(battle.id);

      for (const { puppet } of owners) expect(await puppet.queryFilter(puppet.filters.Answered())).to.have.length(0);
      expect(await arena.botCount()).to.equal(5);
      expect(await bots.balanceOf(owners[battle.champion].address)).to.equal(2);
    });

    it("are paid once by each function that sends ether", async () => {
      const wallet = await contractWallet();
      const { puppet, address } = wallet;
      await arena.connect(wallet).dispute((await settledBattle(CLASSIC, WRONG_FINAL)).id);
      const [ticket] = await enterNew(wallet);
      await arena.admitKeeper(address);
      await arena.postBond(address, { value: TERMS.bond });
      await arena.transferOwnership(address);
      await arena.connect(wallet).acceptOwnership();

      for (const [call, amount, error] of [
        [await arena.leaveQueue.populateTransaction(ticket, address), entryFee, "TicketNotQueued"],
        [await arena.withdraw.populateTransaction(address), TERMS.slash / 2n, "NothingToWithdraw"],
        [await arena.withdrawBond.populateTransaction(TERMS.bond, address), TERMS.bond, "BondTooSmall"],
        [await arena.withdrawEarnings.populateTransaction(address), await arena.earnings(), "NothingToWithdraw"],
      ] as const) {
        await puppet.answerOnceWith(arena, call.data);
        const sent = await wallet.sendTransaction(call);
        await expect(sent).to.changeEtherBalance(ethers, address, amount);
        await expect(sent)
          .to.emit(puppet, "Answered")
          .withArgs(false, (output: string) => arena.interface.parseError(output)?.name === error);
      }
    });
  });
});
