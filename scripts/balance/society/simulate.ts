import type { Prices } from "#client";
import * as rules from "#rules";
import { type Advice, study } from "./advice.ts";
import { Arena, DAY, MINUTE } from "./arena.ts";
import { isOver, KINDS, play, type Player, populate, pounce, type Visit, visitOf } from "./players.ts";

export interface Setting {
  readonly leagues: readonly rules.League[];
  readonly prices: Prices;
  readonly days: number;
  /** 1 for the whole society. Less shrinks the crowd and the samples, for a quick look. */
  readonly scale: number;
  readonly seed: number;
}

export interface Society {
  readonly arena: Arena<Player>;
  readonly players: readonly Player[];
  /** For the end of each day, how many bots of each generation there are. */
  readonly supply: readonly (readonly number[])[];
}

const MINUTES_A_DAY = DAY / MINUTE;
const STUDY_TRIALS = 8000;
const LOOKS_A_DAY = 60;

/** The sum of two draws makes a busy and a quiet time of day. */
function minutesOf(arena: Arena, timesADay: number): number[] {
  const count = Math.floor(timesADay) + Number(arena.happens(timesADay % 1));
  const half = (): number => arena.rolls.take(MINUTES_A_DAY / 2);
  return Array.from({ length: count }, () => half() + half());
}

/** What the Lab taught about each league, by the time of the study. */
export type Studies = Map<number, readonly Advice[]>;

/** Studies cost as much as all the battles, so societies that differ only in their seed can share them. */
export function simulate({ leagues, prices, days, scale, seed }: Setting, known: Studies = new Map()): Society {
  const arena = new Arena<Player>(leagues, prices, seed);
  const players = populate(arena, leagues, scale);
  const trials = Math.ceil(STUDY_TRIALS * scale);
  const studyAll = (): readonly Advice[] => {
    const advice = known.get(arena.now) ?? leagues.map((league) => study(arena, league, trials));
    known.set(arena.now, advice);
    return advice;
  };
  let [studies, week] = [studyAll(), arena.week];
  let visits: Visit[] = [];
  const supply = Array.from({ length: days }, (_, day) => {
    // On the first day there is nothing to study yet.
    if (day === 1 || arena.week > week) [studies, week] = [studyAll(), arena.week];
    const plans = players
      .filter(({ kind }) => day >= (kind.joinsOnDay ?? 0))
      .flatMap((player) => [
        ...minutesOf(arena, player.kind.visitsADay).map((minute) => ({ minute, player, onlyLooks: false })),
        ...minutesOf(arena, player.kind === KINDS.reader ? LOOKS_A_DAY : 0).map((minute) => ({
          minute,
          player,
          onlyLooks: true,
        })),
      ]);
    const plansByMinute = Map.groupBy(plans, ({ minute }) => minute);
    for (let minute = 0; minute < MINUTES_A_DAY; minute++) {
      for (const { player, onlyLooks } of plansByMinute.get(minute) ?? []) {
        const visit = visitOf(arena, player, rules.lookup(studies, leagues.indexOf(player.league), "league"));
        if (onlyLooks) pounce(visit);
        else visits.push(visit);
      }
      visits.forEach(play);
      visits = visits.filter((visit) => !isOver(visit));
      arena.pass(MINUTE);
    }
    const bots = players.flatMap(({ bots }) => bots);
    return rules.GENERATIONS.map((generation) => bots.filter((bot) => bot.generation === generation).length);
  });
  return { arena, players, supply };
}
