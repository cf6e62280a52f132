import { opposite, type Pair, type Side, SIDES } from "../../league.ts";
import { type Ability, type NamedScale, type UnitStats, WAR_ONE } from "./army.ts";

/** What one round did to one unit, and what the unit did. */
export interface UnitRound {
  /** The place of the enemy that it attacked, or null if it could not fight. */
  readonly target: number | null;
  readonly hitsTaken: number;
  /** The attacks on it went over its defence. */
  readonly overwhelmed: boolean;
  /** After the round. At zero or less it fights no more. */
  readonly organisation: number;
}

/**
 * A bout's log is its opening, the abilities and combos that fired, a surprise if there was one, the line-up, the
 * rounds, and the end. Numbers are in thousandths (`WAR_ONE`), and a unit is known by its place: the center is 0.
 */
export type WarEvent =
  | {
      readonly type: "opening";
      readonly attacker: Side;
      readonly ground: NamedScale;
      readonly weather: NamedScale;
      readonly river: boolean;
      readonly supply: Pair<number>;
      readonly command: Pair<number>;
      /** Before any modifier. */
      readonly units: Pair<readonly UnitStats[]>;
    }
  | {
      readonly type: "ability" | "combo";
      readonly side: Side;
      /** Whose ability it is. A combo is the center's. */
      readonly unit: number;
      readonly ability: Ability;
      /** The units that it scaled: enemies for a degrade, else its own side's. */
      readonly reached: readonly number[];
    }
  | { readonly type: "surprise"; readonly surprised: Side }
  | {
      readonly type: "ready";
      /** With every modifier and ability that lasts for the whole bout. */
      readonly units: Pair<readonly UnitStats[]>;
    }
  | {
      readonly type: "round";
      readonly round: number;
      /** The side that broke through, which can only be the attacker. */
      readonly breakthrough: Side | null;
      readonly encircled: Side | null;
      readonly units: Pair<readonly UnitRound[]>;
    }
  | { readonly type: "end"; readonly rounds: number; readonly broken: Pair<boolean>; readonly scores: Pair<number> };

/** What to call the sides and the units of a bout. */
export interface WarNames {
  side(side: Side): string;
  unit(side: Side, place: number): string;
}

type EventOf<Type> = Extract<WarEvent, { type: Type }>;

/** Thousandths as points, with the decimals that matter at that size. */
export function warPoints(thousandths: number): string {
  const points = thousandths / WAR_ONE;
  return String(Math.abs(points) < 1 ? points : Math.round(points * 10) / 10);
}

export function warPercent(thousandths: number): string {
  return `${(thousandths * 100) / WAR_ONE}%`;
}

/** Such as "+22% attack and defence for the squad's rollers". */
export function describeEffect({ type, stats, effect, only }: Ability): string {
  const change = `${type === "degrade" ? "−" : "+"}${warPercent(effect)}`;
  const whom = { team: "the squad", self: "itself", degrade: "the enemy" }[type];
  const kind = only === undefined || type === "self" ? "" : `'s ${only}s`;
  return `${change} ${stats === "both" ? "attack and defence" : stats} for ${whom}${kind}`;
}

function tellOpening(
  { attacker, ground, weather, river, supply, command }: EventOf<"opening">,
  names: WarNames,
): string {
  const crossing = river ? " across a river" : "";
  return [
    `${names.side(attacker)} attacks${crossing}. Ground: ${ground.name}. Weather: ${weather.name}.`,
    ...SIDES.map(
      (side) => `${names.side(side)} has ${warPercent(supply[side])} supply and ${warPercent(command[side])} command.`,
    ),
  ].join(" ");
}

function tellRound({ round, breakthrough, encircled, units }: EventOf<"round">, names: WarNames): string {
  const tellHits = (side: Side, { hitsTaken, organisation }: UnitRound, place: number): string[] => {
    const enemy = opposite(side);
    const strikers = units[enemy].flatMap(({ target }, from) => (target === place ? [names.unit(enemy, from)] : []));
    if (strikers.length === 0) return [];
    const left = organisation > 0 ? `${warPoints(organisation)} left` : "it breaks";
    return [`${names.unit(side, place)} takes ${warPoints(hitsTaken)} from ${strikers.join(" and ")} (${left}).`];
  };
  return [
    `Round ${round}:`,
    ...(breakthrough === null ? [] : [`${names.side(breakthrough)} breaks through.`]),
    ...(encircled === null ? [] : [`${names.side(encircled)} is encircled.`]),
    ...SIDES.flatMap((side) => units[side].flatMap((unit, place) => tellHits(side, unit, place))),
  ].join(" ");
}

function tellEnd({ broken, scores }: EventOf<"end">, names: WarNames): string {
  if (broken[0] !== broken[1]) return `${names.side(broken[0] ? 0 : 1)} has no unit left that can fight.`;
  const totals = SIDES.map((side) => `${names.side(side)} ends with ${warPoints(scores[side])} organisation.`);
  return [broken[0] ? "Both sides break." : "Time is up.", ...totals].join(" ");
}

export function narrateWar(event: WarEvent, names: WarNames): string {
  switch (event.type) {
    case "opening":
      return tellOpening(event, names);
    case "ability":
      return `${names.unit(event.side, event.unit)} uses ${event.ability.name}: ${describeEffect(event.ability)}.`;
    case "combo":
      return `${names.side(event.side)} pulls off ${event.ability.name}: ${describeEffect(event.ability)}.`;
    case "surprise":
      return `${names.side(event.surprised)} is taken by surprise.`;
    case "ready":
      return SIDES.flatMap((side) =>
        event.units[side].map(
          (unit, place) =>
            `${names.unit(side, place)} has attack ${warPoints(unit.softAttack)} soft and ${warPoints(unit.hardAttack)} hard, ` +
            `defence ${warPoints(unit.defence)}, organisation ${warPoints(unit.organisation)}.`,
        ),
      ).join(" ");
    case "round":
      return tellRound(event, names);
    case "end":
      return tellEnd(event, names);
  }
}
