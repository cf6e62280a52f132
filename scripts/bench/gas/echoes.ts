import { readOpenBattles, seedOf, type TicketMode } from "#client";
import { championOf, type League, lookup, luckOf } from "#rules";
import { enterEach, HOUR, type Played, type Player, roundOf, submit } from "./battles.ts";
import type { BenchChain } from "./bench-chain.ts";

const VERDICTS = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * One echo battle for each player, and then enough rest to enter again. Settling costs the same whether a verdict is
 * true or not, so the keeper crowns every fourth battle's ticket, and the figures hold exactly a quarter of a reward.
 */
export async function playEchoes(
  chain: BenchChain,
  league: League,
  players: readonly Player[],
  mode: TicketMode = "now",
): Promise<Played> {
  const entries = await enterEach(chain, league, players, { mode });
  chain.now += HOUR;
  const start = await submit(chain, { starts: players.map(({ firstBot }) => [firstBot]) });

  const battles = await readOpenBattles(chain);
  const signed = roundOf(chain, lookup(battles, 0, "open battle"));
  const results = battles.map(({ id, fingerprint }) => {
    const { seating } = luckOf(seedOf(chain.deployment, id, signed.randomness));
    const verdict = VERDICTS.findIndex((tried) => (championOf(seating, tried) === 0) === (id % 4 === 0));
    return { battleId: id, fingerprint, verdict };
  });
  const settle = await submit(chain, { rounds: [signed], results });
  chain.now += 2 * HOUR;
  return { entries, start, settle };
}
