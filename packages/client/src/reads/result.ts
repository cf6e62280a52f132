import type { Hex } from "viem";
import { getBlockNumber, readContract } from "viem/actions";
import { type BotRecord, championOf, lookup, luckOf, recordOf } from "#rules";
import type { Connection } from "../connection.ts";
import { contractErrorOf } from "../errors.ts";
import { unpackBot } from "../words.ts";
import { readOverview } from "./arena.ts";
import { ANY_BATTLES_A_CALL, type Battle, type BattleResult, readBattles, ticketsOf } from "./battles.ts";
import { onArena, onLens } from "./contracts.ts";

/** A node may fail now and then in a long wait. One that fails this many polls in a row is given up. */
const MOST_FAILURES = 5;

/** How a ticket ended. One that left, or whose battle was voided, has its fee back or as credit. */
export type TicketResult =
  | { readonly status: "left" }
  | { readonly status: "voided"; readonly battle: Battle }
  | {
      readonly status: "decided";
      readonly battle: Battle & { readonly seed: Hex; readonly result: BattleResult };
      readonly won: boolean;
      /** What the battle added to the record of each of the ticket's bots. */
      readonly record: BotRecord;
      /** The bot that the ticket won. */
      readonly reward: number | undefined;
      /** The dispute window has closed. Until then a keeper's result may be overturned. */
      readonly isFinal: boolean;
    };

export interface WaitOptions {
  /** Also wait until the result is final. */
  readonly final?: boolean | undefined;
  /** The block of the entry, so that a node that lags cannot answer with the bot's previous battle. */
  readonly fromBlock?: bigint | undefined;
  /** Ends the wait with its reason. For a timeout, pass `AbortSignal.timeout(ms)`. */
  readonly signal?: AbortSignal | undefined;
}

/** What earlier polls have learnt. A reorg may undo it, so each poll checks it again. */
interface Sighting {
  enteredAt?: number;
  battleId?: number;
}

async function isWaiting(atBlock: Connection, ticket: number): Promise<boolean> {
  const { client, deployment } = atBlock;
  if (!deployment.extras)
    return readContract(client, { ...onArena(atBlock), functionName: "isQueued", args: [ticket] });
  const args = [BigInt(ticket), 1n] as const;
  const [ids] = await readContract(client, { ...onArena(atBlock), functionName: "waitingTickets", args });
  return ids.includes(ticket);
}

/** The first battle that fits, of those that started at this time or later. Ids follow the order of starts. */
async function findBattle(
  atBlock: Connection,
  battleCount: number,
  since: number,
  fits: (battle: Battle) => boolean,
): Promise<Battle | undefined> {
  let first = 1;
  for (let last = battleCount; last - first >= ANY_BATTLES_A_CALL;) {
    const middle = Math.floor((first + last) / 2);
    if (lookup(await readBattles(atBlock, [middle]), 0, "battle").startedAt < since) first = middle + 1;
    else last = middle;
  }
  for (; first <= battleCount; first += ANY_BATTLES_A_CALL) {
    const length = Math.min(ANY_BATTLES_A_CALL, battleCount - first + 1);
    const ids = Array.from({ length }, (_, offset) => first + offset);
    const found = (await readBattles(atBlock, ids)).find(fits);
    if (found) return found;
  }
  return undefined;
}

function resultIn(battle: Battle, ticket: number, time: number): TicketResult | undefined {
  if (battle.status === "voided") return { status: "voided", battle };
  const { seed, result } = battle;
  if (!seed || !result) return undefined;
  const { seating } = luckOf(seed);
  const place = battle.tickets.indexOf(ticket);
  const won = championOf(seating, result.verdict) === place;
  return {
    status: "decided",
    battle: { ...battle, seed, result },
    won,
    record: recordOf(seating, result.verdict, place),
    reward: won ? result.reward : undefined,
    isFinal: time >= result.finalAt,
  };
}

class NoTicketError extends RangeError {
  constructor(ticket: number, problem: string) {
    super(`ticket must be a bot that was entered, or the center of a squad, but bot #${ticket} ${problem}.`);
  }
}

/** Nothing, while the ticket waits or fights. */
async function readResult(atBlock: Connection, ticket: number, seen: Sighting): Promise<TicketResult | undefined> {
  const views = await readContract(atBlock.client, { ...onLens(atBlock), functionName: "bots", args: [[ticket]] });
  const bot = unpackBot(lookup(views, 0, "bot").word);
  const since = (seen.enteredAt ??= bot.enteredAt);
  if (since === 0) throw new NoTicketError(ticket, "never entered");
  // A reorg has taken the entry back, and it will be mined again.
  if (bot.enteredAt < since) return undefined;
  const waiting = bot.entered && (await isWaiting(atBlock, ticket));
  if (waiting && bot.finalAt <= since) return undefined;

  const { time, battleCount } = await readOverview(atBlock);
  const fits = (battle: Battle): boolean => battle.startedAt >= since && ticketsOf(battle).includes(ticket);
  const known = await readBattles(atBlock, seen.battleId ? [seen.battleId] : []);
  const battle = known.find(fits) ?? (await findBattle(atBlock, battleCount, since, fits));
  seen.battleId = battle?.id;
  if (battle) return resultIn(battle, ticket, time);
  if (bot.enteredAt === since && (bot.entered || bot.finalAt > since))
    throw new NoTicketError(ticket, "entered as a wing");
  return { status: "left" };
}

/** Settles as the work does, or fails as soon as the signal is aborted. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/**
 * Waits for the end of a bot's latest ticket, live or against echoes. Call it once the entry is mined, or at any later
 * time. It polls at the client's `pollingInterval`, whatever block the connection is pinned to, and needs no logs.
 */
export async function waitForResult(
  { client, deployment }: Connection,
  ticket: number,
  { final = false, fromBlock = 0n, signal }: WaitOptions = {},
): Promise<TicketResult> {
  const seen: Sighting = {};
  let failures = 0;
  const poll = async (): Promise<TicketResult | undefined> => {
    const blockNumber = await getBlockNumber(client, { cacheTime: 0 });
    return blockNumber < fromBlock ? undefined : readResult({ client, deployment, blockNumber }, ticket, seen);
  };
  for (;;) {
    try {
      const result = await unlessAborted(poll(), signal);
      if (result && (result.status !== "decided" || result.isFinal || !final)) return result;
      failures = 0;
    } catch (error) {
      const isHopeless = signal?.aborted || error instanceof NoTicketError || contractErrorOf(error);
      if (isHopeless || ++failures === MOST_FAILURES) throw error;
    }
    await unlessAborted(new Promise((resolve) => setTimeout(resolve, client.pollingInterval)), signal);
  }
}
