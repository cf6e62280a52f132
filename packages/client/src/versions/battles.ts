// How every version's battles are read, from the views that it has. Versions 1 and 2 have none of a ticket's battle, or
// of an old live battle's inputs, so both are searched for. Version 3 searches only if a ticket's bot has entered again.
import { type Address, type Hex, zeroHash } from "viem";
import { getBlock, getContractEvents } from "viem/actions";
import { type BattleInputs, type Entrant, type Four, lookup } from "#rules";
import { type Connection, pinned, targetOf, viewsOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { arena1Abi } from "../generated/released-abis.ts";
import { type Batch, type Battle, BATTLE_STATUSES, MissingHistoryError, seedOf, ticketsOf } from "../model/battle.ts";
import { NoTicketError } from "../model/ticket.ts";
import { BATTLES_A_CALL, bisectBy, type PageReader } from "../paging.ts";
import type { Version } from "./version.ts";
import { unpackTickets } from "./words.ts";

/** The narrowest limit that public nodes put on `eth_getLogs`. */
const BLOCKS_A_QUERY = 10;

const readBattleCount = viewsOf((at) => targetOf("arena", arena1Abi, at))("battleCount");

/** What every version stores of a battle alike. */
interface StoredBattle {
  readonly id: number;
  readonly status: number;
  readonly league: number;
  readonly startedAt: number;
  readonly round: bigint;
  readonly fingerprint: Hex;
  readonly worker: Address;
  readonly randomness: Hex;
  readonly verdict: number;
  readonly reward: number;
  readonly settledAt: number;
}

export function progressOf(
  stored: StoredBattle,
  deployment: Deployment,
): Pick<Battle, "id" | "status" | "league" | "startedAt" | "round" | "fingerprint" | "worker" | "seed" | "result"> {
  const { id, league, startedAt, fingerprint, worker, randomness, verdict, reward, settledAt } = stored;
  const finalAt = settledAt + deployment.parameters.disputeWindow;
  return {
    id,
    status: lookup(BATTLE_STATUSES, stored.status - 1, "battle status"),
    league,
    startedAt,
    round: Number(stored.round),
    fingerprint,
    worker,
    seed: randomness === zeroHash ? undefined : seedOf(deployment, id, randomness),
    result: settledAt === 0 ? undefined : { verdict, reward, settledAt, finalAt },
  };
}

/** A batch's rounds, as every version takes them. */
export function signedOf(rounds: Batch["rounds"]): { round: bigint; signature: Hex }[] {
  return rounds.map(({ round, signature }) => ({ round: BigInt(round), signature }));
}

/** The battle's start is found by bisecting the blocks' times, so no wide query is made. */
export async function findInputs(connection: Connection, { id, startedAt }: Battle): Promise<BattleInputs> {
  const { client, deployment } = connection;
  const head = Number((await pinned(connection)).blockNumber);
  const timeOf = async (block: number) => Number((await getBlock(client, { blockNumber: BigInt(block) })).timestamp);
  let first = await bisectBy(
    deployment.firstBlock,
    head,
    async (at) => (await timeOf(at)) >= startedAt,
    BLOCKS_A_QUERY,
  );
  // Many blocks may share one second.
  for (; first <= head && (await timeOf(first)) <= startedAt; first += BLOCKS_A_QUERY) {
    const [started] = await getContractEvents(client, {
      address: deployment.contracts.arena,
      abi: arena1Abi,
      eventName: "BattleStarted",
      args: { battleId: id },
      fromBlock: BigInt(first),
      toBlock: BigInt(Math.min(first + BLOCKS_A_QUERY - 1, head)),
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

interface TicketViews {
  readonly readLatest: (atBlock: Connection, bot: number) => Promise<Latest>;
  readonly isWaiting: (atBlock: Connection, ticket: number) => Promise<boolean>;
}

/** The first battle that fits, of those that started at this time or later. Ids follow the order of starts. */
async function firstBattle(
  atBlock: Connection,
  readBattles: Version["readBattles"],
  since: number,
  fits: (battle: Battle) => boolean,
): Promise<Battle | undefined> {
  const battleCount = await readBattleCount(atBlock);
  const isSince = async (id: number) => lookup(await readBattles(atBlock, [id]), 0, "battle").startedAt >= since;
  let first = await bisectBy(1, battleCount, isSince, BATTLES_A_CALL);
  for (; first <= battleCount; first += BATTLES_A_CALL) {
    const ids = Array.from({ length: Math.min(BATTLES_A_CALL, battleCount - first + 1) }, (_, at) => first + at);
    const found = (await readBattles(atBlock, ids)).find(fits);
    if (found) return found;
  }
  return undefined;
}

function battleFinder(views: TicketViews, readBattles: Version["readBattles"]): Version["findBattle"] {
  return async (atBlock, ticket, seen) => {
    const bot = await views.readLatest(atBlock, ticket);
    const since = (seen.enteredAt ??= bot.enteredAt);
    if (since === 0) throw new NoTicketError(ticket, "never entered");
    // A reorg has taken the entry back, and it will be mined again.
    if (bot.enteredAt < since) return "waiting";
    if (bot.battle && bot.enteredAt === since) seen.battleId = bot.battle;
    if (bot.entered && bot.busyUntil <= since && (await views.isWaiting(atBlock, ticket))) return "waiting";

    const fits = (battle: Battle): boolean => battle.startedAt >= since && ticketsOf(battle).includes(ticket);
    const known = seen.battleId ? await readBattles(atBlock, [seen.battleId]) : [];
    const battle = known.find(fits) ?? (await firstBattle(atBlock, readBattles, since, fits));
    seen.battleId = battle?.id;
    if (battle) return battle;
    const hasJoinedOne = bot.enteredAt === since && (bot.entered || bot.busyUntil > since);
    if (hasJoinedOne) throw new NoTicketError(ticket, "entered as a wing");
    return "left";
  };
}

type PagedView<View> = (at: Connection, cursor: bigint, count: bigint) => Promise<readonly [readonly View[], bigint]>;

interface BattleViews<View> extends TicketViews {
  readonly byIds: (at: Connection, ids: readonly number[]) => Promise<readonly View[]>;
  readonly open: PagedView<View>;
  readonly disputable: PagedView<View>;
  /** It is 0 for a battle that does not exist. */
  readonly statusOf: (view: View) => number;
  readonly battleOf: (view: View, deployment: Deployment) => Battle;
}

export function battleReaders<View>(
  views: BattleViews<View>,
): Pick<Version, "readBattles" | "readOpenPage" | "readDisputablePage" | "findBattle"> {
  const battlesIn = (found: readonly View[], { deployment }: Connection): Battle[] =>
    found.filter((view) => views.statusOf(view) !== 0).map((view) => views.battleOf(view, deployment));
  const readBattles: Version["readBattles"] = async (at, ids) => battlesIn(await views.byIds(at, ids), at);
  function pagesOf(paged: PagedView<View>): PageReader<Battle> {
    return async (at, cursor) => {
      const [found, next] = await paged(at, cursor, BigInt(BATTLES_A_CALL));
      return [battlesIn(found, at), next];
    };
  }
  return {
    readBattles,
    readOpenPage: pagesOf(views.open),
    readDisputablePage: pagesOf(views.disputable),
    findBattle: battleFinder(views, readBattles),
  };
}
