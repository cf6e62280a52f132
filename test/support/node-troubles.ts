// What real nodes do around a transaction, as traps for a proxy.
import { parseGwei, parseTransaction, toHex } from "viem";
import type { Trap } from "../../scripts/faults/proxy.ts";

const refusal = (message: string) => ({ body: { error: { code: -32000, message } } });
const SEND = "eth_sendRawTransaction";

/** geth fails the first lookups of a receipt after each send. */
export function indexing(failures: number): Trap {
  let left = 0;
  return ({ method }) => {
    if (method === SEND) left = failures;
    const fails = method === "eth_getTransactionReceipt" && left-- > 0;
    return Promise.resolve(fails ? refusal("transaction indexing is in progress") : undefined);
  };
}

/** A receipt comes at once, but calls see the state from before it until its block has been asked for in vain. */
export function earlyReceipts(): Trap {
  let visible: string | undefined;
  return async ({ method, params }, forward) => {
    if (method === SEND) visible ??= ((await forward({ method: "eth_blockNumber", params: [] })) as any).body.result;
    if (!visible) return undefined;
    if (["eth_call", "eth_estimateGas"].includes(method)) return forward({ method, params: [params[0], visible] });
    if (method !== "eth_getBlockByNumber" || !(Number(params[0]) > Number(visible))) return undefined;
    visible = undefined;
    return { body: { result: null } };
  };
}

/** It suggests a tip of nothing, and refuses any under a hundredth of a gwei. */
export const zeroTip: Trap = ({ method, params }) => {
  if (method === "eth_maxPriorityFeePerGas") return Promise.resolve({ body: { result: toHex(0) } });
  const least = parseGwei("0.01");
  const tip = method === SEND ? (parseTransaction(params[0] as any).maxPriorityFeePerGas ?? 0n) : least;
  const words = `transaction gas price below minimum: gas tip cap ${tip}, minimum needed ${least}`;
  return Promise.resolve(tip < least ? refusal(words) : undefined);
};
