import { expect } from "chai";
import { fromHex, type Hex, HttpRequestError, keccak256, toHex, zeroAddress } from "viem";
import { type Backend, refusalIn, sendAll, wordsOf } from "#node";
import { fakeClock, nodeSays } from "../../keeper/test/doubles.ts";

const RESEND_MS = 10_000;
const BASIS = { number: 9n, hash: "0xaa", nonce: 7 } as const;
const INTENT = { call: { to: zeroAddress, data: "0x", value: 0n }, gas: 21_000n } as const;

interface Offer {
  readonly bytes: Hex;
  readonly nonce: number;
  readonly cap: number;
  readonly tip: number;
}

/** A node whose every move the test makes. The fee ceiling is 1000. */
class Node {
  readonly offers: Offer[] = [];
  readonly receipts = new Set<Hex>();
  intent: object = INTENT;
  baseFee = 100n;
  nonce: number = BASIS.nonce;
  pending = 0;
  basisHash: Hex = BASIS.hash;
  onOffer: (offer: Offer) => void = () => undefined;
  onReceipt: () => void = () => undefined;
  onTime: (now: number) => void = () => undefined;

  mine(offer: Offer) {
    this.receipts.add(keccak256(offer.bytes));
    this.nonce = offer.nonce + 1;
  }

  send(count = 1, signal?: AbortSignal) {
    const backend: Backend = {
      market: () => Promise.resolve({ baseFee: this.baseFee, tip: 10n }),
      nonce: (tag) => Promise.resolve(this.nonce + (tag === "pending" ? this.pending : 0)),
      blockHash: () => Promise.resolve(this.basisHash),
      hasBlock: () => Promise.resolve(true),
      sign: ({ nonce, maxFeePerGas, maxPriorityFeePerGas }) =>
        Promise.resolve(toHex(JSON.stringify({ nonce, cap: Number(maxFeePerGas), tip: Number(maxPriorityFeePerGas) }))),
      broadcast: (bytes) => {
        this.offers.push({ bytes, ...JSON.parse(fromHex(bytes, "string")) });
        return Promise.resolve(this.onOffer(this.offers.at(-1)!));
      },
      receipt: (hashes) => {
        this.onReceipt();
        const transactionHash = hashes.find((hash) => this.receipts.has(hash));
        return Promise.resolve(transactionHash && ({ transactionHash } as any));
      },
    };
    const clock = fakeClock((now) => this.onTime(now));
    const sender = { backend, clock, feeCeiling: 1000n, resendMs: RESEND_MS, signal };
    return sendAll(sender, BASIS, Array(count).fill(this.intent));
  }
}

const minedAs = ({ bytes }: Offer) => ({ is: "mined", receipt: { transactionHash: keccak256(bytes) } });

describe("the sender", () => {
  let node: Node;
  beforeEach(() => (node = new Node()));

  it("takes its nonces from the plan's block, so that a failed send leaves no gap", async () => {
    node.onOffer = () => {
      throw nodeSays("insufficient funds for gas * price + value");
    };
    expect(await node.send()).to.deep.equal([{ is: "no-funds" }]);
    node.onOffer = (offer) => node.mine(offer);
    const outcomes = await node.send(2);
    expect(node.offers.map(({ nonce }) => nonce)).to.deep.equal([7, 7, 8]);
    expect(outcomes).to.deep.equal(node.offers.slice(1).map(minedAs));
  });

  it("sends the same bytes again when a transaction at the ceiling is evicted", async () => {
    node.baseFee = 900n;
    node.onOffer = (offer) => node.offers.length === 2 && node.mine(offer);
    const outcomes = await node.send();
    expect(node.offers[0]!.cap).to.equal(1000);
    expect(node.offers[1]).to.deep.equal(node.offers[0]);
    expect(outcomes).to.deep.equal([minedAs(node.offers[0]!)]);
  });

  it("lets a transaction that already waits be mined, and then sends nothing", async () => {
    node.pending = 1;
    node.onTime = (now) => now > RESEND_MS / 2 && node.nonce++;
    expect(await node.send(2)).to.deep.equal([{ is: "outdated" }, { is: "outdated" }]);
    expect(node.offers).to.have.length(0);
  });

  it("outbids what an earlier run left, knowing nothing of it", async () => {
    node.pending = 1;
    node.onOffer = (offer) => {
      if (offer.cap < 1.1 * 500 || offer.tip < 1.1 * 30) throw nodeSays("replacement transaction underpriced");
      node.mine(offer);
    };
    const outcomes = await node.send();
    expect(node.offers.map(({ cap }) => cap)).to.deep.equal([210, 316, 475, 713]);
    expect(outcomes).to.deep.equal([minedAs(node.offers[3]!)]);
  });

  it("outbids with the tip when it opens at the ceiling", async () => {
    node.baseFee = 600n;
    node.onOffer = (offer) => {
      if (offer.tip < 1.1 * 13) throw nodeSays("replacement transaction underpriced");
      node.mine(offer);
    };
    expect(await node.send()).to.deep.equal([minedAs(node.offers[1]!)]);
    expect(node.offers[1]).to.include({ cap: 1000, tip: 16 });
  });

  it("does not tip the whole ceiling for a nonce that comes free after every bid was refused", async () => {
    node.onOffer = () => {
      throw nodeSays("replacement transaction underpriced");
    };
    node.onTime = () => (node.onOffer = (offer) => node.mine(offer));
    await node.send();
    expect(node.offers.slice(-2).map(({ tip }) => tip)).to.deep.equal([1000, 12]);
  });

  it("raises no cap past what the key can pay", async () => {
    node.intent = { ...INTENT, affordableFee: 320n };
    node.onOffer = (offer) => {
      if (offer.cap > 320) throw nodeSays("insufficient funds for gas * price + value");
      if (offer.tip < 50) throw nodeSays("replacement transaction underpriced");
      node.mine(offer);
    };
    expect((await node.send())[0]!.is).to.equal("mined");
  });

  it("outbids no further than the ceiling, and then says why it waits", async () => {
    node.onOffer = () => {
      throw nodeSays("replacement transaction underpriced");
    };
    expect(await node.send()).to.deep.equal([
      { is: "waiting", reason: 'the node says "replacement transaction underpriced"' },
    ]);
    expect(Math.max(...node.offers.map(({ cap }) => cap))).to.equal(1000);
  });

  it("finds the original when it is mined after its replacement was sent", async () => {
    node.onTime = () => node.offers.length === 2 && node.mine(node.offers[0]!);
    const outcomes = await node.send();
    expect(node.offers.map(({ cap, tip }) => [cap, tip])).to.deep.equal([
      [210, 10],
      [237, 12],
    ]);
    expect(outcomes).to.deep.equal([minedAs(node.offers[0]!)]);
  });

  it("waits for a transaction that the node already knows", async () => {
    node.onOffer = () => {
      throw nodeSays("already known");
    };
    node.onTime = () => node.mine(node.offers[0]!);
    expect(await node.send()).to.deep.equal(node.offers.map(minedAs));
    expect(node.offers).to.have.length(1);
  });

  it("asks again for a receipt that the node cannot look up yet", async () => {
    node.onOffer = (offer) => node.mine(offer);
    node.onReceipt = () => {
      throw nodeSays("transaction indexing is in progress");
    };
    node.onTime = () => (node.onReceipt = () => undefined);
    expect(await node.send()).to.deep.equal([minedAs(node.offers[0]!)]);
    expect(node.offers).to.have.length(1);
  });

  it("takes an old nonce for its own transaction only after it has sent one", async () => {
    node.onOffer = (offer) => {
      node.receipts.add(keccak256(offer.bytes));
      if (node.offers.length > 1) throw nodeSays("OldNonce");
    };
    node.baseFee = 900n;
    expect(await node.send()).to.deep.equal([minedAs(node.offers[0]!)]);
    expect(await node.send()).to.deep.equal([{ is: "outdated" }]);
  });

  it("sends nothing more once a reorg has taken the plan's block", async () => {
    node.onTime = () => (node.basisHash = "0xbb");
    expect(await node.send()).to.deep.equal([{ is: "outdated" }]);
    expect(await node.send()).to.deep.equal([{ is: "outdated" }]);
    expect(node.offers).to.have.length(1);
  });

  it("sends nothing while the base fee is over the ceiling", async () => {
    node.baseFee = 1001n;
    expect(await node.send()).to.deep.equal([{ is: "over-ceiling", baseFee: 1001n }]);
    expect(node.offers).to.have.length(0);
  });

  it("hands a slow transaction back after three offers, or at once when stopped", async () => {
    expect((await node.send())[0]!.is).to.equal("waiting");
    expect(node.offers).to.have.length(3);
    const stop = new AbortController();
    node.onTime = () => stop.abort();
    await node.send(1, stop.signal);
    expect(node.offers).to.have.length(4);
  });
});

describe("a node's refusal", () => {
  for (const [meaning, wordings] of Object.entries({
    known: ["already known", "Known transaction: 0x12", "AlreadyKnown", "transaction already imported"],
    "nonce-used": ["nonce too low: next nonce 8, tx nonce 7", "Nonce too low. Expected nonce to be 8", "OldNonce"],
    underpriced: [
      "replacement transaction underpriced",
      "ReplacementNotAllowed",
      "FeeTooLowToCompete",
      "transaction gas price below minimum: gas tip cap 0, minimum needed 1",
      "transaction priority fee below minimum required priority fee 1",
      "Gas price below configured minimum gas price",
    ],
    "no-funds": ["insufficient funds for gas", "InsufficientFunds", "Sender doesn't have enough funds to send tx"],
    unclear: ["unknown transaction type", "nonce too high", "txpool is full"],
  })) {
    it(`is "${meaning}" in every client's words`, () => {
      for (const wording of wordings) expect(refusalIn(wording), wording).to.equal(meaning);
    });
  }

  it("is none if no node answered, and its description quotes no URL", () => {
    const lost = new HttpRequestError({ url: "https://node.example/SECRET", details: "fetch failed" });
    expect([lost, nodeSays("no")].map(wordsOf)).to.deep.equal([undefined, "no"]);
  });
});
