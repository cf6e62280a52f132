import type { Address, Hex } from "viem";
import {
  arenaCall,
  type Batch,
  batchCall,
  buyCall,
  drawBattles,
  enterCall,
  type Entry,
  MAX_STARTERS,
  readOpenBattles,
  readOverview,
  seedOf,
  type SignedRound,
  type Start,
} from "#client";
import { developmentRound } from "#local/kit/time";
import { type League, NEWEST_LEAGUES, lookup, luckOf, playBracket } from "#rules";
import type { BenchChain, Sent } from "./bench-chain.ts";

export const BATCH = 25;
/** More than a word of the queue's bitmap holds, so that no two tickets share any storage: the dearest case. */
const BOTS_A_PLAYER = 256;
export const HOUR = 3600;

type Load = Partial<Batch>;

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
    const address = await chain.account(index + 1);
    for (let left = BOTS_A_PLAYER; left > 0; left -= MAX_STARTERS) {
      await chain.send(address, buyCall(chain.deployment, Math.min(left, MAX_STARTERS)));
    }
    players.push({ address, firstBot: index * BOTS_A_PLAYER + 1 });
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
export async function enterEach(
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

/** Waits for a battle's round. */
export function roundOf(chain: BenchChain, { round }: { readonly round: number }): SignedRound {
  chain.now += chain.deployment.parameters.margin;
  return developmentRound(round);
}

/** Enters one squad of each player, and waits until any four of them fit. */
async function enterAll(
  chain: BenchChain,
  league: League,
  players: readonly Player[],
  skipped = 0,
): Promise<[Sent[], Start[]]> {
  const entries = await enterEach(chain, league, players, { skipped });
  chain.now += 4 * HOUR;
  const tickets = players.map(({ firstBot }) => firstBot + skipped);
  return [
    entries,
    Array.from({ length: players.length / 4 }, (_, battle) => tickets.slice(4 * battle, 4 * battle + 4)),
  ];
}

async function resultsOfOpenBattles(chain: BenchChain, league: League): Promise<Pick<Batch, "rounds" | "results">> {
  const battles = await readOpenBattles(chain);
  const signed = roundOf(chain, lookup(battles, 0, "open battle"));
  const seedOfBattle = (id: number): Hex => seedOf(chain.deployment, id, signed.randomness);
  const draws = await drawBattles(
    chain,
    battles.map((battle) => ({ battle, rules: league, seed: seedOfBattle(battle.id) })),
  );
  const results = battles.map(({ id, fingerprint }, place) => {
    const { verdict } = playBracket(league, lookup(draws, place, "draw").inputs, luckOf(seedOfBattle(id)));
    return { battleId: id, fingerprint, verdict };
  });
  return { rounds: [signed], results };
}

/** Sends a batch, and fails if the arena skipped any of it: skipping is cheap, and would flatter the figures. */
export async function submit(chain: BenchChain, { rounds = [], results = [], starts = [] }: Load): Promise<Sent> {
  const before = await readOverview(chain);
  const sent = await chain.send(chain.keeper, batchCall(chain.deployment, { rounds, results, starts }));
  const started = (await readOverview(chain)).battleCount - before.battleCount;
  const open = results.length === 0 ? [] : await readOpenBattles(chain);
  if (started !== starts.length || open.some(({ id }) => id <= before.battleCount)) {
    throw new Error("The arena skipped part of a benchmark's batch.");
  }
  return sent;
}

/** One battle for every four players, from their entries to the rewards, and then enough rest to enter again. */
export async function play(chain: BenchChain, league: League, players: readonly Player[]): Promise<Played> {
  const [entries, foursomes] = await enterAll(chain, league, players);
  const start = await submit(chain, { starts: foursomes });
  const settle = await submit(chain, await resultsOfOpenBattles(chain, league));
  chain.now += 2 * HOUR;
  return { entries, start, settle };
}

/** The one transaction that settles a batch and starts the next, which other bots of the same players fight. */
export async function playChained(chain: BenchChain, league: League, players: readonly Player[]): Promise<Sent> {
  const [, first] = await enterAll(chain, league, players);
  await submit(chain, { starts: first });
  const [, foursomes] = await enterAll(chain, league, players, league.squadSize);
  return submit(chain, { ...(await resultsOfOpenBattles(chain, league)), starts: foursomes });
}

/** The dispute of one battle whose keeper has crowned the runner-up. */
export async function playDisputed(chain: BenchChain, league: League, players: readonly Player[]): Promise<Sent> {
  const [, foursomes] = await enterAll(chain, league, players);
  await submit(chain, { starts: foursomes });
  const truth = await resultsOfOpenBattles(chain, league);
  const result = lookup(truth.results, 0, "result");
  await submit(chain, { ...truth, results: [{ ...result, verdict: result.verdict ^ 0b100 }] });
  return chain.send(lookup(players, 0, "player").address, arenaCall(chain.deployment, "dispute", [result.battleId]));
}

/** Makes veterans of the first bots of every player, so that what follows is the steady state. */
export async function season(chain: BenchChain, players: readonly Player[]): Promise<void> {
  const largest = NEWEST_LEAGUES.reduce((a, b) => (b.squadSize > a.squadSize ? b : a));
  await playChained(chain, largest, players);
  await submit(chain, await resultsOfOpenBattles(chain, largest));
  chain.now += 2 * HOUR;
}

/** Runs something, then puts the chain and its clock back. */
export async function undone<Result>(chain: BenchChain, run: () => Promise<Result>): Promise<Result> {
  const { now } = chain;
  const snapshot = await chain.request<string>("evm_snapshot");
  const result = await run();
  await chain.request("evm_revert", snapshot);
  chain.now = now;
  return result;
}
