import { expect } from "chai";
import { getAddress, parseEther, zeroAddress } from "viem";
import type { Deployment } from "#client";
import { recipientOf } from "../src/bot/recipient.ts";
import { clockOffsetAfter } from "../src/chain/arena.ts";
import { explainProblem, isRefusal, isRejection } from "../src/chain/problems.ts";
import { ago, duration, roughEther } from "../src/ui/format.ts";

const plain = (text: string) => text.replaceAll("\u00a0", " ");

describe("times and amounts", () => {
  it("shows the two largest units", () => {
    const shown = [-5, 0, 59, 60, 3661, 86_460, 90_000].map(duration).map(plain);
    expect(shown).to.deep.equal(["0 s", "0 s", "59 s", "1 min", "1 h 1 min", "1 d", "1 d 1 h"]);
    expect([-1, 119].map(ago).map(plain)).to.deep.equal(["just now", "1 min ago"]);
  });

  it("never shows more ether than there is", () => {
    expect(plain(roughEther(parseEther("0.00049999")))).to.equal("0.0004 ETH");
  });

  it("keeps the chain's clock from running backwards, unless it was set back", () => {
    expect(clockOffsetAfter(undefined, 100, 1000)).to.equal(-900);
    expect(clockOffsetAfter(-900, 100, 1011)).to.equal(-900);
    expect(clockOffsetAfter(-900, 5000, 1012)).to.equal(3988);
    expect(clockOffsetAfter(3988, 200, 1013)).to.equal(-813);
  });
});

describe("explainProblem", () => {
  it("finds a wallet's code under any wrapping, and prefers a pending request to a rejection", () => {
    expect(explainProblem({ code: -32603, data: { cause: { code: 4001 } } })).to.match(/^Cancelled/);
    expect(explainProblem({ code: 4001, cause: { code: -32002 } })).to.match(/already asking/);
  });

  it("knows a rejection by its words, whatever its code, and takes no node's refusal for one", () => {
    const messages = ["User rejected the request.", "User canceled", "Request denied by user", "transaction rejected"];
    expect(messages.map((message) => isRejection({ code: -32000, message }))).to.deep.equal([true, true, true, false]);
  });

  it("takes only some errors as proof that nothing was sent", () => {
    const proves = (message: string) => isRefusal({ code: -32603, data: { code: -32000, message } });
    expect(["Nonce too high.", "insufficient funds for gas", "transaction underpriced"].every(proves)).to.equal(true);
    expect(["Failed to fetch", "already known", "nonce too low", "timeout"].filter(proves)).to.deep.equal([]);
  });

  it("gives the innermost reason of an error that it does not know", () => {
    const error = new Error("Outer", { cause: new Error("The device is unplugged.\nVersion: 1") });
    expect(explainProblem(error)).to.equal("That did not work: The device is unplugged.");
    expect(explainProblem(undefined)).to.equal("That did not work: no reason was given.");
  });
});

describe("recipientOf", () => {
  const [owner, friend, arena] = ["a", "b", "c"].map((digit) => getAddress(`0x${digit.repeat(40)}`));
  const deployment = { contracts: { arena }, referees: {} } as Deployment;
  const answer = (typed: string) => Object.values(recipientOf(typed, owner!, deployment))[0];

  const warning = (typed: string) => Object.values(recipientOf(typed, owner!, deployment))[1];

  it("takes an address in one case or with a right checksum, and warns where a typo would go unnoticed", () => {
    const unchecked = [` ${friend!.toLowerCase()} `, friend!.toUpperCase(), `0x${"B".repeat(40)}`];
    expect([...unchecked, friend!].map(answer)).to.deep.equal([friend, friend, friend, friend]);
    for (const typed of unchecked) expect(warning(typed)).to.match(/no checksum/);
    expect(warning(friend!)).to.equal(undefined);
  });

  it("warns of the burn address", () => {
    expect(warning("0x000000000000000000000000000000000000dEaD")).to.match(/burn address/);
  });

  it("refuses what would lose the bot or do nothing", () => {
    expect(answer("friend.eth")).to.match(/40 hex digits/);
    expect(answer(friend!.replace("b", "B"))).to.match(/checksum/);
    expect(answer(owner!.toLowerCase())).to.match(/your own/);
    for (const deadEnd of [zeroAddress, arena!.toLowerCase()]) expect(answer(deadEnd)).to.match(/lost for good/);
  });
});
