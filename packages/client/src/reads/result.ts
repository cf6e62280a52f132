import type { Hex } from "viem";
import { getBlockNumber } from "viem/actions";
import { type BotRecord, championOf, luckOf, recordOf } from "#rules";
import type { Connection } from "../connection.ts";
import { contractErrorOf } from "../errors.ts";
import type { Battle, BattleResult } from "../model/battle.ts";
import { NoTicketError } from "../model/ticket.ts";
import { versionOf } from "../versions/index.ts";
import type { Sighting } from "../versions/version.ts";
import { readOverview } from "./arena.ts";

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

/** Nothing, while the ticket waits or fights. */
async function readResult(atBlock: Connection, ticket: number, seen: Sighting): Promise<TicketResult | undefined> {
  const battle = await versionOf(atBlock.deployment).findBattle(atBlock, ticket, seen);
  if (battle === "waiting") return undefined;
  if (battle === "left") return { status: "left" };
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
    isFinal: (await readOverview(atBlock)).time >= result.finalAt,
  };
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
