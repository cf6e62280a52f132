import { randomInt } from "node:crypto";
import { pinned, readOverview, readQueue } from "#client";
import { FOURSOME, leagueByRules, lookup, type Ticket } from "#rules";
import type { World } from "../local/world.ts";
import { type Lifetime, repeat } from "./repeat.ts";
import { recruitSparringPlayers } from "./sparring.ts";

const TURN_MS = 500;
const PLAYERS = 8;
/** So many always wait in each league, for a newcomer to size up. */
const REGULARS = 2;
/** Long enough to watch a ticket wait, or to leave. */
const GUEST_WAIT = 5;
/** Regulars who have waited this long get a battle among themselves. */
const REGULAR_WAIT = 40;

export interface LeagueScene {
  /** One league's tickets, oldest first. */
  readonly queue: readonly Pick<Ticket, "owner" | "enteredAt">[];
  readonly isSparring: (owner: string) => boolean;
  readonly now: number;
  readonly exhibitions: boolean;
}

/** How many owners the league's queue should hold now. */
export function ownersWanted({ queue, isSparring, now, exhibitions }: LeagueScene): number {
  const guest = queue.find(({ owner }) => !isSparring(owner));
  if (guest) return now - guest.enteredAt >= GUEST_WAIT ? FOURSOME : 0;
  if (!exhibitions) return 0;
  return now - (queue[0]?.enteredAt ?? now) >= REGULAR_WAIT ? FOURSOME : REGULARS;
}

/**
 * Has sparring players answer every real player's ticket. With exhibitions they also fight among themselves, beginning
 * with a battle in each league, so that there is always something to watch.
 */
export async function runCrowd(world: World, exhibitions: boolean, lifetime: Lifetime): Promise<void> {
  const players = await recruitSparringPlayers(world, PLAYERS);
  const isSparring = (owner: string): boolean => players.some(({ address }) => address === owner);
  let opening = exhibitions;
  await repeat(lifetime, TURN_MS, async () => {
    const connection = await pinned(world.connection);
    const [overview, tickets] = await Promise.all([readOverview(connection), readQueue(connection)]);
    if (overview.paused) return;
    for (const league of overview.leagues.filter(({ open, rules }) => open && leagueByRules(rules))) {
      const queue = tickets.filter((ticket) => ticket.league === league.id);
      const owners = new Set(queue.map(({ owner }) => owner));
      const wanted = opening ? FOURSOME : ownersWanted({ queue, isSparring, now: overview.time, exhibitions });
      while (owners.size < wanted && !lifetime.signal.aborted) {
        const absent = players.filter(({ address }) => !owners.has(address));
        const player = lookup(absent, randomInt(absent.length), "sparring player");
        await player.enter(league, overview, queue.find(({ owner }) => !isSparring(owner))?.group);
        owners.add(player.address);
      }
    }
    opening = false;
  });
}
