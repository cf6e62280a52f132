import { type League, LEAGUES } from "#rules";
import {
  BATCH,
  crowdQueue,
  play,
  playChained,
  playDisputed,
  type Played,
  type Player,
  recruit,
  season,
  undone,
} from "./battles.ts";
import { type BenchChain, gasOf, startBenchChain } from "./bench-chain.ts";

/** Gas from receipts. `enter` is the dearest entry; a batch figure is for one whole battle, its four entries included. */
export interface LeagueGas {
  readonly enter: number;
  readonly batch1: number;
  readonly batch25: number;
  /** In a batch of 25 that is settled by the transaction that starts the next. */
  readonly chained25: number;
  /** One upheld dispute, by itself. It varies with the length of the fight. */
  readonly dispute: number;
}

export type GasByLeague = Record<string, LeagueGas>;

function totalGas({ entries, start, settle }: Played): number {
  return gasOf([...entries, start, settle]);
}

async function measureLeague(chain: BenchChain, league: League, players: readonly Player[]): Promise<LeagueGas> {
  const alone = await undone(chain, () => play(chain, league, players.slice(-4)));
  const batch = await undone(chain, () => play(chain, league, players));
  const chained = await undone(chain, () => playChained(chain, league, players));
  const dispute = await undone(chain, () => playDisputed(chain, league, players.slice(-4)));
  return {
    enter: Math.max(...batch.entries.map(({ gas }) => gas)),
    batch1: totalGas(alone),
    batch25: Math.ceil(totalGas(batch) / BATCH),
    chained25: Math.ceil(gasOf([...batch.entries, chained]) / BATCH),
    dispute: dispute.gas,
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
    await undone(chain, async () => {
      await crowdQueue(chain, players, crowd);
      for (const league of LEAGUES) figures[league.key] = await measureLeague(chain, league, players);
    });
    measurements.push(figures);
  }
  return measurements;
}
