import { type Battle, type Bot, ticketsOf } from "#client";
import { locksItsBots } from "./summary.ts";

/** Names a battle even across restarts of a local chain, where ids begin again. */
export interface BattleKey {
  readonly id: number;
  readonly startedAt: number;
}

/** A battle of one of the player's bots. */
interface Finding extends BattleKey {
  /** Given only if the bot is known to have been theirs at the time, and not a later gift. */
  readonly ticket?: number;
}

/** How far this browser has looked through the arena's battles for one player's, and what it found. */
export interface BattleScan {
  readonly last: BattleKey | undefined;
  /** Newest first. */
  readonly mine: readonly Finding[];
  /** The bots that the player held when `last` was the newest battle. */
  readonly held?: readonly number[];
}

export const EMPTY_SCAN: BattleScan = { last: undefined, mine: [] };

const BEFORE_THE_FIRST: BattleKey = { id: 0, startedAt: 0 };

/** A first visit looks this many battles back. */
const BATTLES_PER_READ = 100;
const MOST_REMEMBERED = 50;

export function keyOf({ id, startedAt }: BattleKey): BattleKey {
  return { id, startedAt };
}

function isSameBattle(a: BattleKey, b: BattleKey | undefined): boolean {
  return a.id === b?.id && a.startedAt === b.startedAt;
}

export function ticketIn({ mine }: BattleScan, battle: BattleKey): number | undefined {
  return mine.find((finding) => isSameBattle(finding, battle))?.ticket;
}

type Scanned = Pick<Battle, "id" | "startedAt" | "tickets" | "echo" | "status" | "result">;

interface Search {
  readonly bots: readonly Pick<Bot, "id" | "entered" | "lockedUntil">[];
  /** These two are of the block that the bots were read from. */
  readonly battleCount: number;
  readonly time: number;
  readonly read: (ids: number[]) => Promise<readonly Scanned[]>;
}

/**
 * Finds a player's new battles with no indexer. The search stops where the bots' lock times show that they have not
 * fought since, so it is short however long the player was away.
 */
export async function continueScan(scan: BattleScan, { bots, battleCount, time, read }: Search): Promise<BattleScan> {
  const sameChain = scan.last && (scan.last.id === 0 || isSameBattle(scan.last, (await read([scan.last.id]))[0]));
  const { last, mine, held: heldBefore = [] } = sameChain ? scan : EMPTY_SCAN;
  const held = bots.map(({ id }) => id);
  if (battleCount < (last?.id ?? 0)) return scan;
  if (battleCount === (last?.id ?? 0)) return { last: last ?? BEFORE_THE_FIRST, mine, held };

  const idleSince = bots.reduce((latest, bot) => Math.max(latest, bot.entered ? Infinity : bot.lockedUntil), 0);
  const found = [...mine];
  let first = (last?.id ?? Math.max(0, battleCount - BATTLES_PER_READ)) + 1;
  for (let reached = last?.startedAt ?? 0; first <= battleCount && reached < idleSince; first += BATTLES_PER_READ) {
    const length = Math.min(BATTLES_PER_READ, battleCount - first + 1);
    for (const battle of await read(Array.from({ length }, (_, offset) => first + offset))) {
      reached = battle.startedAt;
      const ticket = ticketsOf(battle).find((id) => held.includes(id));
      if (ticket === undefined) continue;
      const fought = heldBefore.includes(ticket) || locksItsBots(battle, time);
      found.unshift(fought ? { ...keyOf(battle), ticket } : keyOf(battle));
    }
  }
  const [newest] = await read([battleCount]);
  return { last: newest ? keyOf(newest) : last, mine: found.slice(0, MOST_REMEMBERED), held };
}
