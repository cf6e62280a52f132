import { randomInt } from "node:crypto";
import {
  forgeCall,
  isFree,
  isReady,
  type LeagueListing,
  pinned,
  readBotsOf,
  readOverview,
  readQueue,
  type TicketMode,
  type Wallet,
} from "#client";
import { forgeableBuilds, FOURSOME, leagueByRules, lookup, type Ticket, waitsForLiveRivals, weightOf } from "#rules";
import { sparringKey } from "#node";
import { buy, enter, priced } from "../kit/players.ts";
import type { World } from "../world.ts";
import { type Lifetime, repeat } from "#node/service";

const anyOf = <Item>(items: readonly Item[]): Item => lookup(items, randomInt(items.length), "choice");

/** Made-up players of the local chain, who buy and enter as anyone does. */
export function recruitSparringPlayers(world: World, count: number): Promise<Wallet[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => world.fundedWallet(sparringKey(index))));
}

/** Enters the player's rested bots that are nearest to a group, and buys starters if too few are rested. */
export async function enterLeague(
  world: World,
  player: Wallet,
  { id: league, squadSize, tacticsCount }: LeagueListing,
  { time, group = 0, mode }: { readonly time: number; readonly group?: number | undefined; readonly mode?: TicketMode },
): Promise<void> {
  const rested = (await readBotsOf(world.connection, player.account.address))
    .filter((bot) => isReady(bot, time))
    .sort((a, b) => Math.abs(weightOf(a) - 2 * group) - Math.abs(weightOf(b) - 2 * group))
    .slice(0, squadSize);
  const squad = [...rested.map(({ id }) => id), ...(await buy(world, player, squadSize - rested.length))];
  await enter(world, player, { league, squad, tactics: randomInt(tacticsCount), mode });
}

/** Melts the player's three oldest free bots, if that leaves one. Says whether it did. */
export async function forgeSpares(world: World, player: Wallet, time: number): Promise<boolean> {
  const bots = await readBotsOf(world.connection, player.account.address);
  const [a, b, c, kept] = bots.filter((bot) => isFree(bot, time)).reverse();
  if (!a || !b || !c || !kept) return false;
  const builds = forgeableBuilds([a, b, c]);
  await world.send(player, forgeCall(await priced(world), [a, b, c], anyOf(builds)));
  return true;
}

const TURN_MS = 500;
const PLAYERS = 8;
/** So many always wait in each league, for a newcomer to size up. */
const REGULARS = 2;
/** Long enough to watch a ticket wait, or to leave, and well within the local patience. */
const GUEST_WAIT = 5;
/** Regulars who have waited this long get a battle among themselves. */
const REGULAR_WAIT = 40;
/** Each league's pools gain an echo this often, and somebody forges a bot. */
const ECHO_EVERY = 40;

interface LeagueScene {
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
 * with a battle in each league, so that there is always something to watch, and fight echoes, so that there are some
 * to meet.
 */
export async function runCrowd(world: World, exhibitions: boolean, lifetime: Lifetime): Promise<void> {
  const players = await recruitSparringPlayers(world, PLAYERS);
  const isSparring = (owner: string): boolean => players.some(({ account }) => account.address === owner);
  let opening = exhibitions;
  let echoesAt = exhibitions ? 0 : Infinity;
  await repeat(lifetime, TURN_MS, async () => {
    const connection = await pinned(world.connection);
    const [overview, tickets] = await Promise.all([readOverview(connection), readQueue(connection)]);
    if (overview.paused) return;
    const { time } = overview;
    const leagues = overview.leagues.filter(({ open, rules }) => open && leagueByRules(rules));
    for (const league of leagues) {
      const queue = tickets.filter((ticket) => ticket.league === league.id && waitsForLiveRivals(ticket));
      const owners = new Set(queue.map(({ owner }) => owner));
      const wanted = opening ? FOURSOME : ownersWanted({ queue, isSparring, now: time, exhibitions });
      while (owners.size < wanted && !lifetime.signal.aborted) {
        const player = anyOf(players.filter(({ account }) => !owners.has(account.address)));
        await enterLeague(world, player, league, { time, group: queue.find(({ owner }) => !isSparring(owner))?.group });
        owners.add(player.account.address);
      }
    }
    // At first, enough that no place of a starter's pool is empty.
    const echoes = opening ? world.deployment.parameters.poolFloor : 1;
    opening = false;
    if (time < echoesAt) return;
    echoesAt = time + ECHO_EVERY;
    for (const player of players) if (await forgeSpares(world, player, time)) break;
    for (const league of leagues) {
      for (const player of players.slice(0, echoes)) {
        if (!lifetime.signal.aborted) await enterLeague(world, player, league, { time, mode: "now" });
      }
    }
  });
}
