import type { ReactNode } from "react";
import {
  type BattleInputs,
  botNameOf,
  type Bout,
  type Bracket,
  type Entrant,
  type Fighter,
  fullNameOf,
  hasLots,
  isWild,
  type League,
  lookup,
  nameOf,
  type NumberedBot,
  type Pair,
  type Side,
} from "#rules";

export interface SceneProps {
  readonly sides: Pair<Entrant>;
  /** Changes with every beat, so that the same move twice in a row is played twice. */
  readonly cue: number;
  /** Set only on the closing beat of a bout, which holds the last scene still. */
  readonly winner: Side | undefined;
}

/** One step of a replay. */
export interface Beat<Event = unknown> {
  /** How long it would like to last, in milliseconds. */
  readonly duration: number;
  /** The events of the log that it shows. */
  readonly events: readonly Event[];
  readonly scene: (props: SceneProps) => ReactNode;
}

/** Turns the log of one bout into beats. It shows what the log says, and works out no rule. */
export type Staging<Event = unknown> = (log: readonly Event[]) => Beat<Event>[];

/** In a cup, people follow their friends, and a build has no number. So there a bot goes by its player's name. */
interface FieldedBot extends NumberedBot {
  readonly fielded?: { readonly player: string; readonly place: number };
}

export function fieldedBy({ squad: [center, ...wings], tactics }: Entrant, player: string): Entrant {
  const fielded = (bot: Fighter, place: number): Fighter & FieldedBot => ({ ...bot, fielded: { player, place } });
  return { squad: [fielded(center, 0), ...wings.map((bot, wing) => fielded(bot, wing + 1))], tactics };
}

export function playerOf({ fielded }: FieldedBot): string | undefined {
  return fielded?.player;
}

export function stageNameOf(bot: FieldedBot): string {
  if (!bot.fielded) return fullNameOf(bot);
  const { player, place } = bot.fielded;
  return place === 0 ? player : `${player}'s wing ${place}`;
}

/** A bot by its name, and a squad by its center's. */
export function titleOf({ squad }: Entrant): string {
  return `${squad.length > 1 ? "Squad " : ""}${stageNameOf(squad[0])}`;
}

/** For a meter, which cuts a long label short at its end. */
export function labelOf(bot: Fighter): string {
  return isWild(bot) || playerOf(bot) ? stageNameOf(bot) : `${nameOf(bot)} ${botNameOf(bot)}`;
}

/** Without lots the younger wins. But one echo can be drawn twice, and two wild bots can be of one age. */
function winOf(battle: BattleInputs, sides: Pair<Entrant>, { winner, level }: Bout): string {
  const byLot = hasLots(battle) || playerOf(sides[0].squad[0]);
  if (level && byLot) return `${titleOf(sides[winner])} wins a level bout by lot.`;
  const reason = sides[0].squad[0].id === sides[1].squad[0].id ? "first seated" : "younger";
  return `${titleOf(sides[winner])} wins${level ? ` a level bout as the ${reason}` : ""}.`;
}

export const BOUT_TITLES = ["First semifinal", "Second semifinal", "Final"] as const;
export const DUEL_TITLES = ["First bout", "Second bout", "Decider"] as const;

/** In a best of three, one who wins twice would meet themselves in the third bout. */
export function boutsShown({ bouts }: Bracket, isDuel: boolean): readonly Bout[] {
  return isDuel && bouts[0].winner === bouts[1].winner ? bouts.slice(0, 2) : bouts;
}

/** A longer bout is played faster, so that a whole battle never takes more than 45 seconds. */
const LONGEST_FIGHT = 13_500;
const RESULT_DURATION = 1500;

/** A beat in its place in the battle. */
export interface Moment extends Omit<Beat, "events"> {
  readonly bout: number;
  readonly title: string;
  readonly sides: Pair<Entrant>;
  readonly winner: Side | undefined;
  readonly lines: readonly string[];
}

function momentsOf(
  league: League,
  staging: Staging,
  battle: BattleInputs,
  sides: Pair<Entrant>,
  bout: Bout,
): Omit<Moment, "bout" | "title">[] {
  const beats = staging(bout.log);
  const pace = Math.min(1, LONGEST_FIGHT / beats.reduce((sum, { duration }) => sum + duration, 0));
  const fight = beats.map(({ duration, events, scene }) => ({
    duration: duration * pace,
    scene,
    winner: undefined,
    lines: events.map((event) => league.narrate(event, sides, stageNameOf)),
  }));
  const result = {
    duration: RESULT_DURATION,
    scene: lookup(beats, beats.length - 1, "beat").scene,
    winner: bout.winner,
    lines: [winOf(battle, sides, bout)],
  };
  return [...fight, result].map((moment) => ({ ...moment, sides }));
}

/** Every step of a battle's three bouts, each closed by its result. */
export function timelineOf(
  league: League,
  staging: Staging,
  battle: BattleInputs,
  bracket: Bracket,
  isDuel: boolean,
): Moment[] {
  return boutsShown(bracket, isDuel).flatMap((bout, index) => {
    const sides = [battle.entrants[bout.entrants[0]], battle.entrants[bout.entrants[1]]] as const;
    const title = lookup(isDuel ? DUEL_TITLES : BOUT_TITLES, index, "bout");
    return momentsOf(league, staging, battle, sides, bout).map((moment) => ({ ...moment, bout: index, title }));
  });
}
