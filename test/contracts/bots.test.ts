import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import {
  admin,
  alice,
  arena,
  bob,
  bots,
  CLASSIC,
  deployment,
  freshArena,
  Mode,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  type Actor,
  buy,
  enter,
  enterAs,
  enterNew,
  openBattle,
  settle,
  settledBattle,
  start,
  WRONG_FINAL,
} from "./support/play.ts";
import { writeBot } from "./support/storage.ts";
import { contractWallet } from "./support/wallets.ts";

/** Each of the three transfer functions, by the owner, by an approved account and by an operator. */
async function everyTransfer(id: number, check: (sent: Promise<unknown>) => Promise<unknown>) {
  const owner = await ethers.getSigner(await bots.ownerOf(id));
  await bots.connect(owner).approve(stranger, id);
  await bots.connect(owner).setApprovalForAll(admin, true);
  for (const sender of [owner, stranger, admin] as Actor[]) {
    const sending = bots.connect(sender);
    await tryOut(() => check(sending.transferFrom(owner, stranger, id)));
    await tryOut(() => check(sending["safeTransferFrom(address,address,uint256)"](owner, stranger, id)));
    await tryOut(() => check(sending["safeTransferFrom(address,address,uint256,bytes)"](owner, stranger, id, "0x01")));
  }
}

function expectLocked(id: number) {
  return everyTransfer(id, (sent) => expect(sent).to.be.revertedWithCustomError(bots, "BotLocked").withArgs(id));
}

function expectFree(id: number) {
  return everyTransfer(id, (sent) => expect(sent).to.emit(bots, "Transfer"));
}

describe("Bots", () => {
  beforeEach(freshArena);

  describe("cannot move by any function or sender", () => {
    it("while they wait, as a center or a wing", async () => {
      const [center, , wing] = await enterNew(alice, WAR);
      await expectLocked(center);
      await expectLocked(wing);
      await arena.connect(alice).leaveQueue(center, alice);
      await expectFree(wing);
    });

    it("while their battle is open", async () => {
      const { id, fighters } = await openBattle(WAR);
      await wait(VOID_AFTER_SECONDS);
      await expectLocked(fighters[11]);
      await arena.voidBattle(id);
      await expectFree(fighters[11]);
    });

    it("as fighters or the reward until the window closes", async () => {
      const { fighters, reward, finalAt } = await settledBattle(WAR);
      await waitUntil(finalAt - 1);
      for (const id of [fighters[11], reward]) await expectLocked(id);
      await wait(1);
      for (const id of [fighters[11], reward]) await expectFree(id);
    });

    it("until the window of their last battle closes, if they have fought on", async () => {
      const { tickets, finalAt } = await settledBattle();
      await wait(600);
      await enterAs(Mode.Now, alice, [tickets[0]]);
      await settle([await start([tickets[0]])]);
      const lastFinalAt = now() + TERMS.disputeWindow;
      await waitUntil(finalAt);
      await expectLocked(tickets[0]);
      await waitUntil(lastFinalAt);
      await expectFree(tickets[0]);
    });

    it("after a dispute has moved the reward", async () => {
      const { id, reward } = await settledBattle(CLASSIC, WRONG_FINAL);
      await arena.dispute(id);
      await expectLocked(reward);
    });
  });

  it("take their cooldown with them to a new owner", async () => {
    const { tickets, finalAt } = await settledBattle();
    await writeBot(tickets[0], { rung: 7 });
    await waitUntil(finalAt);
    await bots.connect(alice).transferFrom(alice, stranger, tickets[0]);
    await expect(enter(stranger, [tickets[0]])).to.be.revertedWithCustomError(arena, "BotCoolingDown");
  });

  it("are announced by the arena alone, and moved in the arena by their token alone", async () => {
    await buy(alice, 2);
    for (const send of [() => bots.announce(alice, admin, 1), () => bots.announceResult(alice, admin, 1, [])]) {
      await expect(send()).to.be.revertedWithCustomError(bots, "NotArena").withArgs(admin);
    }
    for (const sender of [admin, alice]) {
      await expect(arena.connect(sender).moveBot(1, sender))
        .to.be.revertedWithCustomError(arena, "NotBots")
        .withArgs(sender);
    }
  });

  it("move as ERC-721 says", async () => {
    const [[id], wallet] = [await buy(alice), await contractWallet()];
    const owned = bots.connect(alice);
    const refusals: [() => Promise<unknown>, string][] = [
      [() => bots.transferFrom(alice, admin, id), "ERC721InsufficientApproval"],
      [() => bots.approve(admin, id), "ERC721InvalidApprover"],
      [() => owned.transferFrom(bob, admin, id), "ERC721IncorrectOwner"],
      [() => owned.transferFrom(alice, ethers.ZeroAddress, id), "ERC721InvalidReceiver"],
      [() => owned["safeTransferFrom(address,address,uint256)"](alice, arena, id), "ERC721InvalidReceiver"],
      [() => owned.setApprovalForAll(ethers.ZeroAddress, true), "ERC721InvalidOperator"],
      [() => owned.transferFrom(alice, bob, 2), "ERC721NonexistentToken"],
      [() => bots.balanceOf(ethers.ZeroAddress), "ERC721InvalidOwner"],
    ];
    for (const [send, error] of refusals) await expect(send()).to.be.revertedWithCustomError(bots, error);

    await expect(owned.approve(bob, id)).to.emit(bots, "Approval").withArgs(alice, bob, id);
    await expect(owned.setApprovalForAll(bob, true)).to.emit(bots, "ApprovalForAll").withArgs(alice, bob, true);
    expect([await bots.getApproved(id), await bots.isApprovedForAll(alice, bob)]).to.deep.equal([bob.address, true]);
    await bots.connect(bob).transferFrom(alice, wallet.address, id);
    expect([await bots.ownerOf(id), await bots.getApproved(id)]).to.deep.equal([wallet.address, ethers.ZeroAddress]);
    await bots.connect(wallet).transferFrom(wallet.address, wallet.address, id);
    expect(await Promise.all([alice, bob, wallet.address].map((owner) => bots.balanceOf(owner)))).to.deep.equal([
      0, 0, 1,
    ]);
  });

  it("have a name, and the interfaces that marketplaces ask for", async () => {
    expect([await bots.name(), await bots.symbol()]).to.deep.equal(["Botarena", "BOT"]);
    const [erc165, erc721, metadata, erc4906] = ["0x01ffc9a7", "0x80ac58cd", "0x5b5e139f", "0x49064906"];
    for (const id of [erc165, erc721, metadata, erc4906]) expect(await bots.supportsInterface(id), id).to.equal(true);
    expect(await bots.supportsInterface("0xffffffff")).to.equal(false);
  });

  it("describe their collection as ERC-7572 says", async () => {
    const response = await fetch(await bots.contractURI());
    expect(response.headers.get("content-type")).to.equal("application/json");
    const { name, symbol, description } = (await response.json()) as Record<string, string>;
    expect([name, symbol]).to.deep.equal([await bots.name(), await bots.symbol()]);
    expect(description).to.include("battle arena");
  });

  it("have the arena's admin as their owner, once it has accepted the role, and give it no power", async () => {
    await buy(alice);
    await arena.transferOwnership(bob);
    expect(await bots.owner()).to.equal(admin);
    await arena.connect(bob).acceptOwnership();
    expect(await bots.owner()).to.equal(bob);
    await expect(bots.connect(bob).announce(alice, bob, 1))
      .to.be.revertedWithCustomError(bots, "NotArena")
      .withArgs(bob);
    await arena.connect(bob).renounceOwnership();
    expect(await bots.owner()).to.equal(ethers.ZeroAddress);
  });

  it("show their current word as metadata", async () => {
    const { tickets, champion } = await settledBattle();
    const id = tickets[champion];
    const artwork = await ethers.getContractAt("Artwork", deployment.contracts.artwork);
    expect(await bots.tokenURI(id)).to.equal(await artwork.tokenURI(id, await arena.botOf(id)));
    await expect(bots.tokenURI(6)).to.be.revertedWithCustomError(bots, "ERC721NonexistentToken").withArgs(6);
  });
});
