import { type Address, type Hex, isHex, keccak256, parseGwei, toHex } from "viem";
import { getBlockNumber, getTransactionCount, sendRawTransaction } from "viem/actions";
import { signDevelopmentRound } from "#client";
import { lookup } from "#rules";
import type { World } from "#local";
import type { Miner } from "./miner.ts";
import type { Proxy, Reply, Request, Trap } from "./proxy.ts";

const SEND = "eth_sendRawTransaction";

export interface Stage {
  readonly world: World;
  readonly proxy: Proxy;
  readonly miner: Miner;
  readonly keeper: Address;
  /** A seeded whole number, ends included. */
  readonly roll: (least: number, most: number) => number;
  /** SIGKILL. It is false if no keeper was running. */
  readonly kill: () => boolean;
}

/** Does its harm, and returns only once the keeper has really met it. New entries are always on their way. */
type Fault = (stage: Stage) => Promise<void>;

/** Sets a trap until it has answered a request, and then for some more blocks. */
async function spring({ proxy, miner }: Stage, trap: Trap, blocks = 0): Promise<void> {
  let sprung = false;
  const watched: Trap = async (request, forward) => {
    const reply = sprung && blocks === 0 ? undefined : await trap(request, forward);
    sprung ||= reply !== undefined;
    return reply;
  };
  proxy.traps.add(watched);
  await miner.until("the keeper to meet a fault", () => sprung);
  await miner.pass(blocks);
  proxy.traps.delete(watched);
}

/** The same for a trap that answers these requests in the upstream's place. */
function answer(stage: Stage, matches: (request: Request) => boolean, reply: Reply, blocks = 0): Promise<void> {
  return spring(stage, (request) => Promise.resolve(matches(request) ? reply : undefined), blocks);
}

const isRpc = ({ method }: Request): boolean => method !== "round";
const isRound = ({ method }: Request): boolean => method === "round";
const isSend = ({ method }: Request): boolean => method === SEND;

/** Lets a send through, and then acts. */
function afterSend(act: (reply: Reply, bytes: Hex) => Reply | undefined): Trap {
  return async (request, forward) =>
    isSend(request) ? act(await forward(request), request.params[0] as Hex) : undefined;
}

const HANG_UP_AFTER_SEND = afterSend(() => "hang-up");
const DROP_SEND: Trap = (request) =>
  Promise.resolve(isSend(request) ? { body: { result: keccak256(request.params[0] as Hex) } } : undefined);

/** A node that is some blocks behind: it has no later block, and no receipt. */
function laggingAt(head: bigint): Trap {
  return async ({ method, params }, forward) => {
    if (method === "eth_blockNumber") return { body: { result: toHex(head) } };
    if (method === "eth_getTransactionReceipt") return { body: { result: null } };
    if (params.includes("latest")) {
      return forward({ method, params: params.map((param) => (param === "latest" ? toHex(head) : param)) });
    }
    const isLater = params.some((param) => isHex(param) && param.length < 12 && BigInt(param) > head);
    return isLater ? { body: { error: { code: -32000, message: "header not found" } } } : undefined;
  };
}

/** Orphans at least one mined transaction of the keeper. Half the time they return to the mempool, as on most nodes. */
async function reorg({ world: { node }, proxy, miner, keeper, roll }: Stage): Promise<void> {
  const sent: Hex[] = [];
  const recorder = afterSend((reply, bytes) => (sent.push(bytes), reply));
  const [id, nonce] = [await node.snapshot(), await getTransactionCount(node, { address: keeper })];
  proxy.traps.add(recorder);
  await miner.until("a transaction", async () => (await getTransactionCount(node, { address: keeper })) > nonce);
  await miner.pass(roll(0, 12));
  proxy.traps.delete(recorder);
  const height = await getBlockNumber(node, { cacheTime: 0 });
  await node.revert({ id });
  for (const serializedTransaction of roll(0, 1) ? sent : []) {
    // Some were replaced, or refused the first time too.
    await sendRawTransaction(node, { serializedTransaction }).catch(() => undefined);
  }
  while ((await getBlockNumber(node, { cacheTime: 0 })) <= height) await miner.mine();
}

export const FAULTS = {
  async timeout(stage) {
    // Only the keeper's next request to the node for this method shows that it gave up on the first.
    const asksHead = ({ method, params }: Request): boolean =>
      method === "eth_getBlockByNumber" && params[0] === "latest";
    await answer(stage, asksHead, "silence");
    await spring(stage, (request, forward) => (asksHead(request) ? forward(request) : Promise.resolve(undefined)));
  },
  rateLimit(stage) {
    const code = lookup([429, -32007, -32016], stage.roll(0, 2), "code");
    const reply = stage.roll(0, 1) ? { status: 429, body: {} } : { body: { error: { code, message: "Slow down" } } };
    return answer(stage, isRpc, reply, stage.roll(1, 5));
  },
  async staleRead(stage) {
    const head = await getBlockNumber(stage.world.node, { cacheTime: 0 });
    await spring(stage, laggingAt(head - BigInt(stage.roll(1, 8))), stage.roll(3, 10));
  },
  lostReply: (stage) => spring(stage, HANG_UP_AFTER_SEND),
  droppedTransaction: (stage) => spring(stage, DROP_SEND),
  async baseFeeSpike(stage) {
    // Over what the keeper offers when it is calm, and at times over its ceiling of 20.
    const spike = Array<bigint>(stage.roll(8, 16)).fill(parseGwei(String(stage.roll(5, 30))));
    await spring(stage, async (request, forward) => {
      if (!isSend(request)) return undefined;
      stage.miner.baseFees.push(...spike, 1n);
      return forward(request);
    });
    await stage.miner.until("the spike's end", () => stage.miner.baseFees.length === 0);
  },
  reorg,
  beaconOutage: (stage) => answer(stage, isRound, { status: 503, body: {} }, stage.roll(3, 10)),
  lyingRelay: (stage) => answer(stage, isRound, { body: { signature: signDevelopmentRound(stage.roll(1, 1000)) } }),
  killAtRandom(stage) {
    let requests = stage.roll(1, 40);
    return answer(stage, () => --requests <= 0 && stage.kill(), "hang-up");
  },
  killAfterSend(stage) {
    const killer = afterSend((reply) => (stage.kill(), reply));
    return spring(stage, killer);
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;
