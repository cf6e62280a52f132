import type { Address, TransactionReceipt as Sent } from "viem";
import { arenaCall, enterCall, type Entry, readOpenBattles, readOverview, type Start, type TicketMode } from "#client";
import {
  buy,
  keeperWallet,
  passTime,
  settleCall,
  type Told,
  type Truth,
  truthsOf,
  VERDICTS,
  WRONG_FINAL,
} from "#local";
import { championOf, type League, NEWEST_LEAGUES, lookup, luckOf } from "#rules";
import { account, type BenchChain, HOUR } from "./chain.ts";

export const BATCH = 25;
/** More than a word of the queue's bitmap holds, so that no two tickets share any storage: the dearest case. */
const BOTS_A_PLAYER = 256;

export interface Player {
  readonly address: Address;
  readonly firstBot: number;
}

export interface Played {
  readonly entries: readonly Sent[];
  readonly start: Sent;
  readonly settle: Sent;
}

export async function recruit(chain: BenchChain): Promise<Player[]> {
  const players: Player[] = [];
  for (let index = 0; index < 4 * BATCH; index++) {
    const address = await account(chain, index + 1);
    players.push({ address, firstBot: lookup(await buy(chain, address, BOTS_A_PLAYER), 0, "bot") });
  }
  return players;
}

/** Fills the queue with tickets that take no part, spread among those that do. */
export async function crowdQueue(chain: BenchChain, players: readonly Player[], count: number): Promise<void> {
  for (let index = 0; index < count; index++) {
    const { address, firstBot } = lookup(players, index % players.length, "player");
    const bot = firstBot + BOTS_A_PLAYER - 1 - Math.floor(index / players.length);
    await chain.send(address, enterCall(chain.deployment, { league: 0, squad: [bot] }));
  }
}

/** Enters one squad of each player, from the bots that follow those which are skipped. */
async function enterEach(
  chain: BenchChain,
  league: League,
  players: readonly Player[],
  { skipped = 0, mode }: Pick<Entry, "mode"> & { readonly skipped?: number },
): Promise<Sent[]> {
  const entries: Sent[] = [];
  for (const { address, firstBot } of players) {
    const squad = Array.from({ length: league.squadSize }, (_, place) => firstBot + skipped + place);
    const entry = { league: NEWEST_LEAGUES.indexOf(league), squad, tactics: league.tacticsCount - 1, mode };
    entries.push(await chain.send(address, enterCall(chain.deployment, entry)));
  }
  return entries;
}

/** Enters one squad of each player, and waits until any four of them fit. */
async function enterAll(
  chain: BenchChain,
  league: League,
  players: readonly Player[],
  skipped = 0,
): Promise<[Sent[], Start[]]> {
  const entries = await enterEach(chain, league, players, { skipped });
  await passTime(chain, 4 * HOUR);
  const tickets = players.map(({ firstBot }) => firstBot + skipped);
  return [
    entries,
    Array.from({ length: players.length / 4 }, (_, battle) => tickets.slice(4 * battle, 4 * battle + 4)),
  ];
}

async function resultsOfOpenBattles(chain: BenchChain): Promise<Truth[]> {
  await passTime(chain, chain.deployment.parameters.margin);
  return truthsOf(chain, await readOpenBattles(chain.connection));
}

/** Sends a batch, and fails if the arena skipped any of it: skipping is cheap, and would flatter the figures. */
async function submit(chain: BenchChain, results: readonly Told[], starts: readonly Start[] = []): Promise<Sent> {
  const before = await readOverview(chain.connection);
  const sent = await chain.send(await keeperWallet(chain, "keeper"), settleCall(chain, results, starts));
  const started = (await readOverview(chain.connection)).battleCount - before.battleCount;
  const open = results.length === 0 ? [] : await readOpenBattles(chain.connection);
  if (started !== starts.length || open.some(({ id }) => id <= before.battleCount)) {
    throw new Error("The arena skipped part of a benchmark's batch.");
  }
  return sent;
}

/** Settles the open battles, and lets their bots rest enough to enter again. */
async function finish(chain: BenchChain, tell = (truth: Truth): Told => truth): Promise<Sent> {
  const settle = await submit(chain, (await resultsOfOpenBattles(chain)).map(tell));
  await passTime(chain, 2 * HOUR);
  return settle;
}

/** One battle for every four players, from their entries to the rewards. */
export async function play(chain: BenchChain, league: League, players: readonly Player[]): Promise<Played> {
  const [entries, foursomes] = await enterAll(chain, league, players);
  return { entries, start: await submit(chain, [], foursomes), settle: await finish(chain) };
}

/** Settling costs the same whether a verdict is true or not, so with these the figures hold exactly a quarter of a reward. */
function crowningEveryFourth({ battle, round, seed }: Truth): Told {
  const { seating } = luckOf(seed);
  const verdict = VERDICTS.findIndex((tried) => (championOf(seating, tried) === 0) === (battle.id % 4 === 0));
  return { battle, round, verdict };
}

/** One echo battle for each player. */
export async function playEchoes(
  chain: BenchChain,
  league: League,
  players: readonly Player[],
  mode: TicketMode = "now",
): Promise<Played> {
  const entries = await enterEach(chain, league, players, { mode });
  await passTime(chain, HOUR);
  const starts = players.map(({ firstBot }) => [firstBot]);
  return { entries, start: await submit(chain, [], starts), settle: await finish(chain, crowningEveryFourth) };
}

/** The one transaction that settles a batch and starts the next, which other bots of the same players fight. */
export async function playChained(chain: BenchChain, league: League, players: readonly Player[]): Promise<Sent> {
  const [, first] = await enterAll(chain, league, players);
  await submit(chain, [], first);
  const [, foursomes] = await enterAll(chain, league, players, league.squadSize);
  return submit(chain, await resultsOfOpenBattles(chain), foursomes);
}

/** The dispute of one battle whose keeper has crowned the runner-up. */
export async function playDisputed(chain: BenchChain, league: League, players: readonly Player[]): Promise<Sent> {
  const [, foursomes] = await enterAll(chain, league, players);
  await submit(chain, [], foursomes);
  const truth = lookup(await resultsOfOpenBattles(chain), 0, "result");
  await submit(chain, [{ ...truth, verdict: truth.verdict ^ WRONG_FINAL }]);
  return chain.send(lookup(players, 0, "player").address, arenaCall(chain.deployment, "dispute", [truth.battle.id]));
}

/** Makes veterans of the first bots of every player, so that what follows is the steady state. */
export async function season(chain: BenchChain, players: readonly Player[]): Promise<void> {
  const largest = NEWEST_LEAGUES.reduce((a, b) => (b.squadSize > a.squadSize ? b : a));
  await playChained(chain, largest, players);
  await finish(chain);
}
