import type { Battle, Bot } from "#client";

/** Names a battle even across restarts of a local chain, where ids begin again. */
export interface BattleMark {
  readonly id: number;
  readonly startedAt: number;
}

/** How far this browser has looked through the arena's battles for one player's, and what it found. */
export interface Trail {
  readonly last: BattleMark | undefined;
  /** Newest first. */
  readonly mine: readonly BattleMark[];
}

export const NO_TRAIL: Trail = { last: undefined, mine: [] };

const BEFORE_THE_FIRST: BattleMark = { id: 0, startedAt: 0 };

/** A first visit looks this many battles back. */
const BATTLES_A_STEP = 100;
const MOST_REMEMBERED = 50;

export function markOf({ id, startedAt }: BattleMark): BattleMark {
  return { id, startedAt };
}

export function isSameBattle(a: BattleMark, b: BattleMark | undefined): boolean {
  return a.id === b?.id && a.startedAt === b.startedAt;
}

interface Search {
  readonly bots: readonly Pick<Bot, "id" | "entered" | "lockedUntil">[];
  /** At the block that the bots were read from. */
  readonly battleCount: number;
  readonly read: (ids: number[]) => Promise<readonly Pick<Battle, "id" | "startedAt" | "tickets">[]>;
}

/**
 * Finds a player's new battles with no indexer. The search stops where the bots' own words show that they have not
 * fought since, so it is short however long the player was away.
 */
export async function extendTrail(trail: Trail, { bots, battleCount, read }: Search): Promise<Trail> {
  const sameChain = trail.last && (trail.last.id === 0 || isSameBattle(trail.last, (await read([trail.last.id]))[0]));
  const { last, mine } = sameChain ? trail : NO_TRAIL;
  if (battleCount <= (last?.id ?? 0)) return { last: last ?? BEFORE_THE_FIRST, mine };

  const ids = new Set(bots.map(({ id }) => id));
  const idleSince = bots.reduce((time, bot) => Math.max(time, bot.entered ? Infinity : bot.lockedUntil), 0);
  const found = [...mine];
  let first = (last?.id ?? Math.max(0, battleCount - BATTLES_A_STEP)) + 1;
  for (let reached = last?.startedAt ?? 0; first <= battleCount && reached < idleSince; first += BATTLES_A_STEP) {
    const length = Math.min(BATTLES_A_STEP, battleCount - first + 1);
    for (const battle of await read(Array.from({ length }, (_, offset) => first + offset))) {
      if (battle.tickets.some((ticket) => ids.has(ticket))) found.unshift(markOf(battle));
      reached = battle.startedAt;
    }
  }
  const [newest] = await read([battleCount]);
  return { last: newest ? markOf(newest) : last, mine: found.slice(0, MOST_REMEMBERED) };
}
