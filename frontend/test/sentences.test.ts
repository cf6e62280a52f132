import { expect } from "chai";
import { parseEther } from "viem";
import { clockOffsetAfter } from "../src/chain/arena.ts";
import { explainProblem, isRefusal, isRejection } from "../src/chain/problems.ts";
import { aboutEther, ago, duration, roughDuration, roughEther } from "../src/ui/format.ts";

const plain = (text: string) => text.replaceAll("\u00a0", " ");

describe("times and amounts", () => {
  it("shows the two largest units", () => {
    const shown = [-5, 0, 59, 60, 3661, 86_460, 90_000].map(duration).map(plain);
    expect(shown).to.deep.equal(["0 s", "0 s", "59 s", "1 min", "1 h 1 min", "1 d", "1 d 1 h"]);
    expect([59, 61, 3599].map(roughDuration).map(plain)).to.deep.equal(["59 s", "2 min", "1 h"]);
    expect([-1, 119].map(ago).map(plain)).to.deep.equal(["just now", "1 min ago"]);
  });

  it("never shows more ether than there is", () => {
    expect(plain(roughEther(parseEther("0.00049999")))).to.equal("0.0004 ETH");
  });

  it("gives an estimate to two digits, however small it is", () => {
    const shown = ["0.00081234", "0.000000001049", "0.0002"].map((amount) => plain(aboutEther(parseEther(amount))));
    expect(shown).to.deep.equal(["0.00081 ETH", "0.000000001 ETH", "0.0002 ETH"]);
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
