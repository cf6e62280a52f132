import { setTimeout as sleep } from "node:timers/promises";
import type { Address } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { type Battle, readBattles, readOverview, timeOfRound, verifyCup, waitForCup } from "#client";
import { championOf, FOURSOME, type League, lookup, luckOf, NEWEST_LEAGUES } from "#rules";
import { developmentKey, LOCAL_ROLES } from "#node";
import { enterCup, enterLeague, hostCup, passUntil, recruitSparringPlayers, type World } from "#local";

const POLL_MS = 200;
/** Battles that are entered before any result is waited for. */
const WAVE = 10;

/** One line of `arena demo --headless --json`. */
export interface FinalBattle {
  readonly battle: number;
  readonly league: string;
  /** Bot ids. In War, the champion is its squad's center. A wild champion is 0. */
  readonly champion: number;
  readonly reward: number | null;
  readonly overturned: boolean;
  /** Of an echo battle: the bot that entered, and whether it is champion. */
  readonly ticket?: number;
  readonly won?: boolean;
}

export interface Programme {
  readonly league: League;
  readonly count: number;
  readonly echoes: boolean;
}

export interface Waiting {
  readonly signal: AbortSignal;
  /** For each wave of battles, or for a cup. Without it, a wait has no end. */
  readonly timeoutMs?: number | undefined;
}

async function inTime<Result>(
  what: string,
  { signal, timeoutMs }: Waiting,
  wait: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  if (timeoutMs === undefined) return wait(signal);
  const deadline = AbortSignal.timeout(timeoutMs);
  return wait(AbortSignal.any([signal, deadline])).catch((cause: unknown) => {
    if (!deadline.aborted) throw cause;
    throw new Error(`Gave up on ${what} after ${timeoutMs / 1000} s. The keeper's log may say why.`, { cause });
  });
}

function finalBattleOf({ id, status, tickets, seed, result, echo }: Battle, league: League): FinalBattle {
  if (!seed || !result) throw new Error(`Battle ${id} ended with no result.`);
  const place = championOf(luckOf(seed).seating, result.verdict);
  return {
    battle: id,
    league: league.key,
    champion: tickets[place],
    reward: result.reward || null,
    overturned: status === "overturned",
    ...(echo && { ticket: tickets[0], won: place === 0 }),
  };
}

/** Waits for the results, and then skips the rest of their dispute window, unless a lie still needs it. */
async function whenFinal(world: World, ids: readonly number[], signal: AbortSignal): Promise<Battle[]> {
  const cheat = privateKeyToAddress(developmentKey(LOCAL_ROLES.cheat));
  for (;;) {
    const { time } = await readOverview(world.connection);
    const battles = await readBattles(world.connection, ids);
    const finalAt = Math.max(...battles.map(({ result }) => result?.finalAt ?? Infinity));
    if (battles.length === ids.length && finalAt !== Infinity) {
      if (finalAt <= time) return battles;
      if (!battles.some(({ status, worker }) => status === "settled" && worker === cheat))
        await passUntil(world, finalAt);
    }
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** Has the sparring players fight so many battles, and gives each when it is final. */
export async function* playBattles(
  world: World,
  { league, count, echoes }: Programme,
  waiting: Waiting,
): AsyncGenerator<FinalBattle> {
  const [ticketsABattle, mode] = echoes ? ([1, "now"] as const) : ([FOURSOME, "live"] as const);
  const players = await recruitSparringPlayers(world, ticketsABattle * Math.min(WAVE, count));
  for (let played = 0; played < count; played += WAVE) {
    const overview = await readOverview(world.connection);
    const listing = lookup(overview.leagues, NEWEST_LEAGUES.indexOf(league), "league");
    const ids = Array.from({ length: Math.min(WAVE, count - played) }, (_, index) => overview.battleCount + index + 1);
    // Each ticket has an owner of its own, so however they are matched, none is left over.
    for (const player of players.slice(0, ticketsABattle * ids.length))
      await enterLeague(world, player, listing, { time: overview.time, mode });
    const what = `${ids.length === 1 ? "battle" : "battles"} ${ids.join(", ")}`;
    const battles = await inTime(what, waiting, (signal) => whenFinal(world, ids, signal));
    for (const battle of battles) yield finalBattleOf(battle, league);
  }
}

/** The line of `arena demo --headless --cup N --json`. */
export interface FinalCup {
  readonly cup: number;
  readonly league: string;
  readonly entrants: number;
  readonly champion: Address | null;
  /** It was played again here, with the same verdicts and the same champion. */
  readonly verified: boolean;
}

/** Fills one cup with sealed entries, and skips to the round that unlocks them. The keeper does the rest. */
export async function playSealedCup(world: World, league: League, places: number, waiting: Waiting): Promise<FinalCup> {
  const { connection, deployment } = world;
  const players = await recruitSparringPlayers(world, places);
  const hosted = await hostCup(world, lookup(players, 0, "host"), { league: league.key, places });
  for (const player of players) {
    waiting.signal.throwIfAborted();
    await enterCup(world, player, hosted);
  }
  const { id, timelockRound } = hosted;
  await passUntil(world, timeOfRound(deployment.drand, timelockRound));
  await inTime(`cup ${id}`, waiting, (signal) => waitForCup(connection, id, { signal }));
  const { cup, verified } = await verifyCup(connection, id);
  return { cup: id, league: league.key, entrants: cup.entries.length, champion: cup.champion ?? null, verified };
}
