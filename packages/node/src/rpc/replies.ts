import type { EIP1193Parameters } from "viem";
import * as z from "zod/mini";
import { address, bytes, hash, quantity } from "./hex.ts";

const log = z.looseObject({
  address,
  topics: z.array(hash),
  data: bytes,
  blockNumber: quantity,
  blockHash: hash,
  transactionIndex: z.nullish(quantity),
  logIndex: quantity,
});
type Log = z.output<typeof log>;

const logs = z.array(log);
const pendingBlock = z.looseObject({ timestamp: quantity, baseFeePerGas: z.nullish(quantity) });
const block = z.extend(pendingBlock, { number: quantity, hash, parentHash: hash });
const transaction = z.looseObject({ hash, input: bytes, nonce: quantity });
const receipt = z.looseObject({
  transactionHash: hash,
  blockNumber: quantity,
  status: quantity,
  gasUsed: quantity,
  logs: z.array(z.looseObject({ address, topics: z.array(hash), data: bytes })),
});

const SCALARS: Readonly<Record<string, z.ZodMiniType>> = {
  eth_chainId: quantity,
  eth_blockNumber: quantity,
  eth_gasPrice: quantity,
  eth_maxPriorityFeePerGas: quantity,
  eth_getBalance: quantity,
  eth_getTransactionCount: quantity,
  eth_estimateGas: quantity,
  eth_call: bytes,
  eth_getCode: bytes,
  eth_sendRawTransaction: hash,
};

/** Its message says what the node sent, such as "another block than was asked for". */
export class MalformedReplyError extends Error {
  override readonly name = "MalformedReplyError";
}

function shaped<Value>(schema: z.ZodMiniType<Value>, result: unknown): Value {
  const { success, data, error } = schema.safeParse(result);
  if (success) return data;
  throw new MalformedReplyError(`a malformed ${["result", ...(error.issues[0]?.path ?? [])].join(".")}`);
}

function refuseUnless(isRight: boolean, what: string): void {
  if (!isRight) throw new MalformedReplyError(what);
}

/** Whether a value is the one asked for, or one of those asked for. Asking for nothing allows anything. */
function isAsked(value: string | undefined, asked: unknown): boolean {
  const allowed = (Array.isArray(asked) ? asked : asked ? [asked] : []) as string[];
  const text = value?.toLowerCase() ?? "";
  return allowed.length === 0 || allowed.includes(text) || allowed.some((each) => each.toLowerCase() === text);
}

function checkedBlock(result: unknown, asked: unknown): unknown {
  if (asked === "pending") return shaped(z.nullable(pendingBlock), result);
  if (result === null && asked !== "latest") return null;
  const found = shaped(block, result);
  const isTag = Number.isNaN(Number(asked));
  const isRight = isTag || isAsked(found.hash, asked) || Number(found.number) === Number(asked);
  refuseUnless(isRight, "another block than was asked for");
  return found;
}

function isInFilter({ address, topics, blockNumber }: Log, filter: Record<string, unknown>): boolean {
  // A tag such as "latest" is NaN, which nothing is beyond.
  const isBeyond = Number(blockNumber) < Number(filter.fromBlock) || Number(blockNumber) > Number(filter.toBlock);
  const askedTopics = (filter.topics ?? []) as unknown[];
  return !isBeyond && isAsked(address, filter.address) && askedTopics.every((asked, at) => isAsked(topics[at], asked));
}

function chainOrder(a: Log, b: Log): number {
  const by = (field: "blockNumber" | "transactionIndex" | "logIndex"): number =>
    Number(a[field] ?? 0) - Number(b[field] ?? 0);
  return by("blockNumber") || by("transactionIndex") || by("logIndex");
}

/**
 * The logs in the chain's order, each once, and without those that a reorg has removed. Some nodes number logs within
 * each transaction, so where `logIndex` does not rise through a block, it is raised.
 */
function checkedLogs(result: unknown, filter: Record<string, unknown>): Log[] {
  const sorted = shaped(logs, result)
    .filter(({ removed }) => !removed)
    .sort(chainOrder);
  const checked: Log[] = [];
  let index = 0;
  for (const [place, log] of sorted.entries()) {
    refuseUnless(isInFilter(log, filter), "a log that was not asked for");
    const before = sorted[place - 1];
    const isSameBlock = before !== undefined && Number(before.blockNumber) === Number(log.blockNumber);
    refuseUnless(!isSameBlock || before.blockHash === log.blockHash, "logs of two forks");
    if (before && chainOrder(before, log) === 0) {
      refuseUnless(JSON.stringify(before) === JSON.stringify(log), "two logs in one place");
      continue;
    }
    index = Math.max(Number(log.logIndex), isSameBlock ? index + 1 : 0);
    checked.push({ ...log, logIndex: `0x${index.toString(16)}` });
  }
  return checked;
}

/** A node's result, in a shape that the rest of the program can rely on. Otherwise it throws `MalformedReplyError`. */
export function checkedResult({ method, params }: EIP1193Parameters, result: unknown): unknown {
  const [asked] = (params ?? []) as unknown[];
  switch (method) {
    case "eth_getLogs":
      return checkedLogs(result, (asked ?? {}) as Record<string, unknown>);
    case "eth_getBlockByNumber":
    case "eth_getBlockByHash":
      return checkedBlock(result, asked);
    case "eth_getTransactionByHash":
      refuseUnless(result === null || isAsked(shaped(transaction, result).hash, asked), "another transaction");
      return result;
    case "eth_getTransactionReceipt": {
      if (result === null) return null;
      const found = shaped(receipt, result);
      refuseUnless(isAsked(found.transactionHash, asked), "another transaction's receipt");
      // Such a receipt is from a block that a reorg has taken.
      return found.logs.some(({ removed }) => removed) ? null : found;
    }
    default:
      return shaped(SCALARS[method] ?? z.unknown(), result);
  }
}
