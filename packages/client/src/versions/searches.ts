// Versions 1 and 2 have no view of a ticket's battle, or of an old live battle's inputs. So both are searched for.
// Version 3 needs a search only for a ticket whose bot has entered again.
import { getBlock, getContractEvents, readContract } from "viem/actions";
import { type BattleInputs, type Entrant, type Four, lookup } from "#rules";
import { type Connection, pinned, targetOf } from "../connection.ts";
import { arena1Abi } from "../generated/released-abis.ts";
import { type Battle, MissingHistoryError, ticketsOf } from "../model/battle.ts";
import { NoTicketError } from "../model/ticket.ts";
import { BATTLES_A_CALL } from "../paging.ts";
import type { Version } from "./version.ts";
import { unpackTickets } from "./words.ts";

/** The narrowest limit that public nodes put on `eth_getLogs`. */
const BLOCKS_A_QUERY = 10n;

async function timeOf({ client }: Connection, blockNumber: bigint): Promise<number> {
  return Number((await getBlock(client, { blockNumber })).timestamp);
}

/** The battle's start is found by bisecting the blocks' times, so no wide query is made. */
export async function findInputs(connection: Connection, { id, startedAt }: Battle): Promise<BattleInputs> {
  const { blockNumber: head } = await pinned(connection);
  let first = BigInt(connection.deployment.firstBlock);
  for (let last = head; last - first >= BLOCKS_A_QUERY;) {
    const middle = (first + last) / 2n;
    if ((await timeOf(connection, middle)) < startedAt) first = middle + 1n;
    else last = middle;
  }
  // Many blocks may share one second.
  for (; first <= head && (await timeOf(connection, first)) <= startedAt; first += BLOCKS_A_QUERY) {
    const last = first + BLOCKS_A_QUERY - 1n;
    const [started] = await getContractEvents(connection.client, {
      address: connection.deployment.contracts.arena,
      abi: arena1Abi,
      eventName: "BattleStarted",
      args: { battleId: id },
      fromBlock: first,
      toBlock: last < head ? last : head,
      strict: true,
    });
    if (!started) continue;
    const { entrants } = unpackTickets(started.args.tickets, started.args.fighters);
    return { startedAt, entrants: entrants as unknown as Four<Entrant> };
  }
  throw new MissingHistoryError(id);
}

/** What a bot's word tells of its latest ticket. */
export interface Latest {
  readonly entered: boolean;
  readonly enteredAt: number;
  /** No earlier than the result of its last battle, and no later than any entry after that. */
  readonly busyUntil: number;
  /** The ticket's battle, if it has started and the arena tells. */
  readonly battle?: number;
}

interface Views {
  readonly readLatest: (atBlock: Connection, bot: number) => Promise<Latest>;
  readonly isWaiting: (atBlock: Connection, ticket: number) => Promise<boolean>;
  readonly readBattles: Version["readBattles"];
}

/** The first battle that fits, of those that started at this time or later. Ids follow the order of starts. */
async function firstBattle(
  atBlock: Connection,
  { readBattles }: Views,
  since: number,
  fits: (battle: Battle) => boolean,
): Promise<Battle | undefined> {
  const arena = targetOf("arena", arena1Abi, atBlock);
  const battleCount = await readContract(atBlock.client, { ...arena, functionName: "battleCount" });
  let first = 1;
  for (let last = battleCount; last - first >= BATTLES_A_CALL;) {
    const middle = Math.floor((first + last) / 2);
    if (lookup(await readBattles(atBlock, [middle]), 0, "battle").startedAt < since) first = middle + 1;
    else last = middle;
  }
  for (; first <= battleCount; first += BATTLES_A_CALL) {
    const ids = Array.from(
      { length: Math.min(BATTLES_A_CALL, battleCount - first + 1) },
      (_, offset) => first + offset,
    );
    const found = (await readBattles(atBlock, ids)).find(fits);
    if (found) return found;
  }
  return undefined;
}

export function battleFinder(views: Views): Version["findBattle"] {
  return async (atBlock, ticket, seen) => {
    const bot = await views.readLatest(atBlock, ticket);
    const since = (seen.enteredAt ??= bot.enteredAt);
    if (since === 0) throw new NoTicketError(ticket, "never entered");
    // A reorg has taken the entry back, and it will be mined again.
    if (bot.enteredAt < since) return "waiting";
    if (bot.battle && bot.enteredAt === since) seen.battleId = bot.battle;
    if (bot.entered && bot.busyUntil <= since && (await views.isWaiting(atBlock, ticket))) return "waiting";

    const fits = (battle: Battle): boolean => battle.startedAt >= since && ticketsOf(battle).includes(ticket);
    const known = seen.battleId ? await views.readBattles(atBlock, [seen.battleId]) : [];
    const battle = known.find(fits) ?? (await firstBattle(atBlock, views, since, fits));
    seen.battleId = battle?.id;
    if (battle) return battle;
    const hasJoinedOne = bot.enteredAt === since && (bot.entered || bot.busyUntil > since);
    if (hasJoinedOne) throw new NoTicketError(ticket, "entered as a wing");
    return "left";
  };
}
