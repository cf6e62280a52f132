import { arenaCall, readPrices } from "#client";
import { type League, NEWEST_LEAGUES } from "#rules";
import {
  BATCH,
  crowdQueue,
  play,
  playChained,
  playDisputed,
  type Played,
  playEchoes,
  type Player,
  recruit,
  season,
} from "./battles.ts";
import { type BenchChain, gasOf, startBenchChain } from "./chain.ts";

/** A word of a pool holds this many echoes, and the first pays for it. */
const ECHOES_A_WORD = 8;

/** Gas from receipts. `enter` is the dearest entry; a batch figure is for one whole battle, its four entries included. */
export interface LeagueGas {
  readonly enter: number;
  readonly batch1: number;
  readonly batch25: number;
  /** In a batch of 25 that is settled by the transaction that starts the next. */
  readonly chained25: number;
  /** In a batch of 25 while new prices wait out their notice, so that each ticket looks up what it paid. */
  readonly repricing25: number;
  readonly enterNow: number;
  readonly enterPatient: number;
  /** One whole echo battle, with its entry and a quarter of a reward. Each is the mean of many. */
  readonly echo1: number;
  readonly echo25: number;
  /** One upheld dispute, by itself. It varies with the length of the fight. */
  readonly dispute: number;
}

export type GasByLeague = Record<string, LeagueGas>;

function totalGas({ entries, start, settle }: Played): number {
  return gasOf([...entries, start, settle]);
}

function dearestEntry(...played: readonly Played[]): number {
  return Math.max(...played.flatMap(({ entries }) => entries.map(({ gasUsed }) => Number(gasUsed))));
}

async function measureEchoes(
  chain: BenchChain,
  league: League,
  players: readonly Player[],
): Promise<Pick<LeagueGas, "enterNow" | "enterPatient" | "echo1" | "echo25">> {
  // It also opens the pool, which is paid for once.
  const patient = await playEchoes(chain, league, players.slice(-4), "patient");
  const inBatchesOf = async (size: number, count: number): Promise<Played[]> => {
    const played: Played[] = [];
    for (let first = 0; first < count; first += size)
      played.push(await playEchoes(chain, league, players.slice(first, first + size)));
    return played;
  };
  const alone = await chain.tryOut(() => inBatchesOf(1, ECHOES_A_WORD));
  const batches = await inBatchesOf(BATCH, players.length);
  const mean = (played: Played[], count: number): number =>
    Math.ceil(played.reduce((sum, it) => sum + totalGas(it), 0) / count);
  return {
    enterNow: dearestEntry(...batches),
    enterPatient: dearestEntry(patient),
    echo1: mean(alone, ECHOES_A_WORD),
    echo25: mean(batches, players.length),
  };
}

async function playRepricing(chain: BenchChain, league: League, players: readonly Player[]): Promise<Played> {
  const { inForce } = await readPrices(chain.connection);
  const dearer = { ...inForce, entryFee: 2n * inForce.entryFee };
  await chain.send(chain.admin, arenaCall(chain.deployment, "announcePrices", [dearer]));
  return play(chain, league, players);
}

async function measureLeague(chain: BenchChain, league: League, players: readonly Player[]): Promise<LeagueGas> {
  const alone = await chain.tryOut(() => play(chain, league, players.slice(-4)));
  const batch = await chain.tryOut(() => play(chain, league, players));
  const chained = await chain.tryOut(() => playChained(chain, league, players));
  const repricing = await chain.tryOut(() => playRepricing(chain, league, players));
  const dispute = await chain.tryOut(() => playDisputed(chain, league, players.slice(-4)));
  return {
    enter: dearestEntry(batch),
    batch1: totalGas(alone),
    batch25: Math.ceil(totalGas(batch) / BATCH),
    chained25: Math.ceil(gasOf([...batch.entries, chained]) / BATCH),
    repricing25: Math.ceil(totalGas(repricing) / BATCH),
    ...(await chain.tryOut(() => measureEchoes(chain, league, players))),
    dispute: gasOf([dispute]),
  };
}

export async function steadyState(): Promise<{ chain: BenchChain; players: Player[] }> {
  console.error("Buying 25,600 bots and playing their first battles");
  const chain = await startBenchChain();
  const players = await recruit(chain);
  await season(chain, players);
  return { chain, players };
}

/** Every league's figures, once for each number of other tickets waiting in the queue. */
export async function measureGas(crowds: readonly number[]): Promise<GasByLeague[]> {
  const { chain, players } = await steadyState();
  const measurements: GasByLeague[] = [];
  for (const crowd of crowds) {
    console.error(`Measuring gas with ${crowd} other tickets waiting`);
    const figures: GasByLeague = {};
    await chain.tryOut(async () => {
      await crowdQueue(chain, players, crowd);
      for (const league of NEWEST_LEAGUES) figures[league.key] = await measureLeague(chain, league, players);
    });
    measurements.push(figures);
  }
  return measurements;
}
