import { expect } from "chai";
import { createClient, custom, encodeAbiParameters, parseAbiParameters, RpcRequestError, toHex } from "viem";
import { costOfReceipt, dataGasOf, rollupFeeOf } from "../src/costs.ts";

const call = { to: `0x${"11".repeat(20)}`, data: "0x1234" } as const;
const refusal = (message: string) => new RpcRequestError({ body: {}, error: { code: -32000, message }, url: "node" });

/** A node that gives these answers in turn. */
function answering(...answers: (string | Error)[]) {
  const request = () => {
    const answer = answers.shift();
    return answer instanceof Error ? Promise.reject(answer) : Promise.resolve(answer);
  };
  return { client: createClient({ transport: custom({ request }, { retryCount: 0 }) }) };
}
const word = (value: number) => toHex(value, { size: 32 });

describe("what a transaction costs", () => {
  it("is its gas, and by its receipt an OP Stack chain's fees for data and for its operator", () => {
    const receipt = { gasUsed: 2000n, effectiveGasPrice: 3n };
    const isthmus = { l1Fee: "0x10", operatorFeeScalar: toHex(1500), operatorFeeConstant: "0x7" } as const;
    const charges = [
      {},
      { l1Fee: null },
      { l1Fee: 16n },
      isthmus,
      { ...isthmus, daFootprintGasScalar: "0x0" } as const,
    ];
    expect(charges.map((more) => costOfReceipt({ ...receipt, ...more }))).to.deep.equal([
      6000n,
      6000n,
      6016n,
      6016n + 3n + 7n,
      6016n + 300_000_000n + 7n,
    ]);
  });

  it("is foreseen by the oracle, also by one that knows no operator fee, and is nothing more elsewhere", async () => {
    const nodes = [answering(word(5), word(7)), answering(word(5), refusal("execution reverted")), answering("0x")];
    expect(await Promise.all(nodes.map((node) => rollupFeeOf(node, call, 1n)))).to.deep.equal([12n, 5n, 0n]);
  });

  it("is not taken for nothing when the node fails", async () => {
    expect(await rollupFeeOf(answering(refusal("busy")), call, 1n).catch(String)).to.include("busy");
  });

  it("holds the gas that Arbitrum quotes for data", async () => {
    const quote = encodeAbiParameters(parseAbiParameters("uint64, uint256, uint256"), [900n, 1n, 2n]);
    expect([await dataGasOf(answering(quote), call), await dataGasOf(answering("0x"), call)]).to.deep.equal([900n, 0n]);
  });
});
