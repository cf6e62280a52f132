import type { ReactNode } from "react";
import {
  type BattleInputs,
  botNameOf,
  type Bout,
  type Bracket,
  type Entrant,
  type Fighter,
  hasLots,
  isWild,
  type League,
  lookup,
  nameOf,
  type Pair,
  type Side,
  squadOf,
  WAR_ONE,
} from "#rules";
import { type ShownBot, shownNameOf } from "../ui/format.ts";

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

export function openingOf<Event extends { readonly type: string }>([first]: readonly Event[]): Extract<
  Event,
  { type: "opening" }
> {
  if (first?.type !== "opening") throw new TypeError("A bout's log begins with its opening.");
  return first as Extract<Event, { type: "opening" }>;
}

/** War's points to the nearest whole, so that the stage agrees with the log. Only nothing at all shows as 0. */
export function wholePoints(thousandths: number): number {
  return thousandths > 0 ? Math.max(1, Math.round(thousandths / WAR_ONE)) : 0;
}

/** In a cup, people follow their friends, and a build has no number. So there a bot goes by its player's name. */
interface FieldedBot extends ShownBot {
  readonly fielded?: { readonly player: string; readonly place: number };
}

export function fieldedBy({ squad, tactics }: Entrant, player: string): Entrant {
  return { squad: squadOf(squad.map((bot, place) => ({ ...bot, fielded: { player, place } }))), tactics };
}

export function playerOf({ fielded }: FieldedBot): string | undefined {
  return fielded?.player;
}

export function stageNameOf(bot: FieldedBot): string {
  if (!bot.fielded) return shownNameOf(bot);
  const { player, place } = bot.fielded;
  return place === 0 ? player : `${player}'s wing ${place}`;
}

/** A bot by its name, and a squad by its center's. */
export function titleOf({ squad }: Entrant): string {
  return `${squad.length > 1 ? "Squad " : ""}${stageNameOf(squad[0])}`;
}

/** Such as "#12". It is empty for a bot that has no number to show. */
export function numberOf(bot: FieldedBot): string {
  return isWild(bot) || bot.fielded || bot.real === false ? "" : nameOf(bot);
}

/** For a meter, which cuts a long label short at its end. */
export function labelOf(bot: Fighter): string {
  return numberOf(bot) ? `${numberOf(bot)} ${botNameOf(bot)}` : stageNameOf(bot);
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
    const place = { bout: index, title: lookup(isDuel ? DUEL_TITLES : BOUT_TITLES, index, "bout"), sides };
    const beats = staging(bout.log);
    const pace = Math.min(1, LONGEST_FIGHT / beats.reduce((sum, { duration }) => sum + duration, 0));
    const fight = beats.map(({ duration, events, scene }) => ({
      ...place,
      duration: duration * pace,
      scene,
      winner: undefined,
      lines: events.map((event) => league.narrate(event, sides, stageNameOf)),
    }));
    const { scene } = lookup(beats, beats.length - 1, "beat");
    const lines = [winOf(battle, sides, bout)];
    return [...fight, { ...place, duration: RESULT_DURATION, scene, winner: bout.winner, lines }];
  });
}
