import { LRUCache } from "lru-cache";
import * as z from "zod";
import { type Connection, contractsOf, FEE_ORACLE, readOverview } from "#client";
import { address, bytes, hash, quantity } from "#node/rpc/hex";

const MOST_LOG_BLOCKS = 100;
const REFEREES_KEPT_MS = 10_000;

const block = z.union([quantity, z.enum(["latest", "pending", "safe", "finalized", "earliest"])]);
const nothing = z.tuple([]);
const account = z.tuple([address, block]);
/** Any other field, such as gas or an authorization list, is dropped. A state override is refused. */
const call = z.tuple([
  z.object({ to: address, from: z.optional(address), value: z.optional(quantity), data: z.optional(bytes) }),
  block.optional(),
]);
const logs = z.tuple([
  z
    .strictObject({
      address: z.union([address, z.array(address).min(1).max(4)]),
      topics: z
        .array(z.union([hash, z.array(hash).max(64), z.null()]))
        .max(4)
        .optional(),
      fromBlock: quantity,
      toBlock: quantity,
    })
    // A range that runs backwards could begin at a block that does not exist.
    .refine(({ fromBlock, toBlock }) => BigInt(fromBlock) <= BigInt(toBlock))
    .refine(({ fromBlock, toBlock }) => BigInt(toBlock) - BigInt(fromBlock) < MOST_LOG_BLOCKS),
]);

interface Permit {
  readonly params: readonly unknown[];
  /** The contracts that the request touches. They must all be ours. */
  readonly contracts: readonly string[];
  /** Its share of the client's rate. */
  readonly cost: number;
}

interface Method {
  /** Ends the sentence "METHOD takes …". */
  readonly takes: string;
  readonly permit: z.ZodType<Permit>;
}

function plain(takes: string, params: z.ZodType<unknown[]>): Method {
  return { takes, permit: params.transform((given) => ({ params: given, contracts: [], cost: 1 })) };
}

function blockBy(takes: string, name: z.core.$ZodType): Method {
  const params = z.tuple([name, z.boolean()]);
  return { takes, permit: params.transform((given) => ({ params: given, contracts: [], cost: given[1] ? 10 : 1 })) };
}

const CALL: Method = {
  takes: "a call to one of the arena's contracts, and a block",
  permit: call.transform((params) => ({ params: params.filter(Boolean), contracts: [params[0].to], cost: 2 })),
};

/** All that the page needs. */
export const METHODS: ReadonlyMap<string, Method> = new Map([
  ["eth_chainId", plain("no parameters", nothing)],
  ["eth_blockNumber", plain("no parameters", nothing)],
  ["eth_gasPrice", plain("no parameters", nothing)],
  ["eth_maxPriorityFeePerGas", plain("no parameters", nothing)],
  ["eth_getBlockByNumber", blockBy("a block and a boolean", block)],
  ["eth_getBlockByHash", blockBy("a hash and a boolean", hash)],
  ["eth_getTransactionByHash", plain("a hash", z.tuple([hash]))],
  ["eth_getTransactionReceipt", plain("a hash", z.tuple([hash]))],
  ["eth_getBalance", plain("an address and a block", account)],
  ["eth_getTransactionCount", plain("an address and a block", account)],
  ["eth_getCode", plain("an address and a block", account)],
  ["eth_call", CALL],
  ["eth_estimateGas", CALL],
  [
    "eth_getLogs",
    {
      takes: `a filter on the arena's contracts, over at most ${MOST_LOG_BLOCKS} numbered blocks`,
      permit: logs.transform((params) => ({ params, contracts: [params[0].address].flat(), cost: 5 })),
    },
  ],
]);

/**
 * Tells the arena's contracts, and the rollup's oracle that prices calls to them, from all others. A league that was
 * added after the deployment brings its own Referee.
 */
export function contractChecker(connection: Connection): (contracts: readonly string[]) => Promise<boolean> {
  const ours = new Set([...contractsOf(connection.deployment), FEE_ORACLE].map((it) => it.toLowerCase()));
  const areOurs = (asked: readonly string[]): boolean => asked.every((each) => ours.has(each.toLowerCase()));
  const learnReferees = async (): Promise<void> => {
    for (const { referee } of (await readOverview(connection)).leagues) ours.add(referee.toLowerCase());
  };
  const learning = new LRUCache({ max: 1, ttl: REFEREES_KEPT_MS, memoMethod: learnReferees });
  return async (asked) => {
    if (areOurs(asked)) return true;
    await learning.memo("referees");
    return areOurs(asked);
  };
}
