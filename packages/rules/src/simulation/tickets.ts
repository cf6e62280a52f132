import { type Fighter, STARTER_GENERATION, takeCommonModules, WILD_IDS } from "../bot.ts";
import { playBracket } from "../bracket.ts";
import { defaultTactics, drawBattle, type Echo } from "../echoes.ts";
import type { DigitSource } from "../hash.ts";
import type { BattleInputs, Entrant, League } from "../league.ts";
import { lookup } from "../lookup.ts";
import { takeLots } from "../lots.ts";
import { simulatedLuck } from "../luck.ts";
import type { Versioned } from "../variants.ts";
import { exactOdds } from "./odds.ts";
import { type Estimate, estimate, repeatRuns, type SimulationOptions } from "./runs.ts";

/** Among fewer known bots than this, a stranger may well bring a starter that has not been sold yet. */
const STRANGERS_FLOOR = 100;

/** The pool of a ticket's league and class. */
export interface EchoPool extends Versioned {
  readonly size: number;
  readonly floor: number;
  /** All of them, or an even sample that stands for them. */
  readonly echoes: readonly Echo[];
}

/** What is known of a live battle before it starts. */
export interface LiveRivals extends Versioned {
  /** Up to three tickets that will be in it. */
  readonly waiting: readonly Entrant[];
  /** The bots that may take the other places, with the default tactics: a sample of other players' bots. */
  readonly strangers: readonly Fighter[];
}

export type Opposition = EchoPool | LiveRivals;

function drawFromPool(league: League, ticket: Echo, pool: EchoPool, digits: DigitSource): BattleInputs {
  const { size, floor, echoes, version } = pool;
  const echoAt = (place: number): Echo => lookup(echoes, Math.floor((place * echoes.length) / size), "echo");
  return drawBattle(league, { ticket, poolSize: size, poolFloor: floor, version }, () => digits, echoAt).inputs;
}

function drawFromQueue(league: League, ticket: Echo, rivals: LiveRivals, digits: DigitSource): BattleInputs {
  const { waiting, strangers } = rivals;
  const { startedAt } = ticket;
  const stranger = (): Fighter =>
    strangers[digits.take(Math.max(strangers.length, STRANGERS_FLOOR))] ?? {
      id: WILD_IDS.highest,
      generation: STARTER_GENERATION,
      modules: takeCommonModules(digits),
      bornAt: startedAt,
      heat: 0,
    };
  const rival = (place: number): Entrant =>
    waiting[place] ?? {
      squad: [stranger(), ...ticket.squad.slice(1).map(stranger)],
      tactics: defaultTactics(league),
    };
  return takeLots({ startedAt, entrants: [ticket, rival(0), rival(1), rival(2)] }, digits, rivals);
}

/**
 * A ticket's chance of becoming champion, averaged over the rivals that it may meet. It is exact where it can be.
 * Tactics that are left out are `defaultTactics`.
 */
export function ticketOdds(
  league: League,
  { squad, tactics = defaultTactics(league), startedAt }: Omit<Echo, "tactics"> & Partial<Pick<Echo, "tactics">>,
  against: Opposition,
  options: SimulationOptions,
): Estimate {
  const ticket = { squad, tactics, startedAt };
  const [a, b, c] = "waiting" in against ? against.waiting : [];
  const exact = a && b && c && exactOdds(league, { startedAt, entrants: [ticket, a, b, c] }, against);
  if (exact) return exact[0].champion;

  let titles = 0;
  repeatRuns(options, (source) => {
    const battle =
      "waiting" in against
        ? drawFromQueue(league, ticket, against, source)
        : drawFromPool(league, ticket, against, source);
    if (playBracket(league, battle, simulatedLuck(source)).champion === 0) titles++;
  });
  return estimate(titles, options.runs);
}

export interface Contender {
  readonly ticket: Echo;
  readonly against: Opposition;
}

/** How many contenders are left in each trial, and the share of the runs that each then gets. */
const TRIALS = [
  { contenders: Infinity, share: 1 / 64 },
  { contenders: 48, share: 1 / 16 },
  { contenders: 12, share: 1 / 4 },
  { contenders: 3, share: 1 },
];

/** The best odds first. The runs are spent on the leaders, so the order is rougher further down. */
export function rankByOdds<Item extends Contender>(
  league: League,
  contenders: readonly Item[],
  { runs, seed }: SimulationOptions,
): Item[] {
  let ranked = [...contenders];
  for (const [index, trial] of TRIALS.entries()) {
    // A trial that would leave nobody out of the next one decides nothing.
    if (ranked.length <= (TRIALS[index + 1]?.contenders ?? 1)) continue;
    const options = { runs: Math.ceil(runs * trial.share), seed };
    const leaders = ranked
      .slice(0, trial.contenders)
      .map((item) => ({ item, rate: ticketOdds(league, item.ticket, item.against, options).rate }))
      .sort((a, b) => b.rate - a.rate);
    ranked = [...leaders.map(({ item }) => item), ...ranked.slice(trial.contenders)];
  }
  return ranked;
}
