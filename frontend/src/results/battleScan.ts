import type { Battle, Bot } from "#client";

/** Names a battle even across restarts of a local chain, where ids begin again. */
export interface BattleKey {
  readonly id: number;
  readonly startedAt: number;
}

/** How far this browser has looked through the arena's battles for one player's, and what it found. */
export interface BattleScan {
  readonly last: BattleKey | undefined;
  /** Newest first. */
  readonly mine: readonly BattleKey[];
}

export const EMPTY_SCAN: BattleScan = { last: undefined, mine: [] };

const BEFORE_THE_FIRST: BattleKey = { id: 0, startedAt: 0 };

/** A first visit looks this many battles back. */
const BATTLES_PER_READ = 100;
const MOST_REMEMBERED = 50;

export function keyOf({ id, startedAt }: BattleKey): BattleKey {
  return { id, startedAt };
}

export function isSameBattle(a: BattleKey, b: BattleKey | undefined): boolean {
  return a.id === b?.id && a.startedAt === b.startedAt;
}

interface Search {
  readonly bots: readonly Pick<Bot, "id" | "entered" | "lockedUntil">[];
  /** At the block that the bots were read from. */
  readonly battleCount: number;
  readonly read: (ids: number[]) => Promise<readonly Pick<Battle, "id" | "startedAt" | "tickets">[]>;
}

/**
 * Finds a player's new battles with no indexer. The search stops where the bots' lock times show that they have not
 * fought since, so it is short however long the player was away.
 */
export async function continueScan(scan: BattleScan, { bots, battleCount, read }: Search): Promise<BattleScan> {
  const sameChain = scan.last && (scan.last.id === 0 || isSameBattle(scan.last, (await read([scan.last.id]))[0]));
  const { last, mine } = sameChain ? scan : EMPTY_SCAN;
  if (battleCount <= (last?.id ?? 0)) return { last: last ?? BEFORE_THE_FIRST, mine };

  const ids = new Set(bots.map(({ id }) => id));
  const idleSince = bots.reduce((time, bot) => Math.max(time, bot.entered ? Infinity : bot.lockedUntil), 0);
  const found = [...mine];
  let first = (last?.id ?? Math.max(0, battleCount - BATTLES_PER_READ)) + 1;
  for (let reached = last?.startedAt ?? 0; first <= battleCount && reached < idleSince; first += BATTLES_PER_READ) {
    const length = Math.min(BATTLES_PER_READ, battleCount - first + 1);
    for (const battle of await read(Array.from({ length }, (_, offset) => first + offset))) {
      if (battle.tickets.some((ticket) => ids.has(ticket))) found.unshift(keyOf(battle));
      reached = battle.startedAt;
    }
  }
  const [newest] = await read([battleCount]);
  return { last: newest ? keyOf(newest) : last, mine: found.slice(0, MOST_REMEMBERED) };
}
