import type { BoutOutcome, Pair } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { FIELD } from "../../luck.ts";
import type { Rolls } from "../../rolls.ts";
import { type Army, attackOn, hitsOf, scaled, WAR_ONE } from "./army.ts";
import type { UnitRound, WarEvent } from "./events.ts";
import { comesUp, deploy, type FieldUnit, type Force, scaleForRound, statsOf } from "./force.ts";
import { applyModifiers, rollAbilities } from "./opening.ts";
import type { Theatre } from "./theatre.ts";

export const MAX_WAR_ROUNDS = 50;

export interface WarOutcome extends BoutOutcome {
  readonly rounds: number;
}

/** One side's part of a round's event, filled in as the round is fought. */
type Report = { -readonly [Key in keyof UnitRound]: UnitRound[Key] }[];

function blankReport({ units }: Force): Report {
  return units.map(({ organisation }) => ({ target: null, hitsTaken: 0, overwhelmed: false, organisation }));
}

function aim(own: Force, enemy: Force, report?: Report): void {
  for (const unit of own.fighting) {
    const target = lookup(enemy.fighting, own.rolls.int("target", 0, enemy.fighting.length - 1), "target");
    target.incoming += attackOn(unit, target.softness);
    if (report) lookup(report, unit.place, "unit").target = target.place;
  }
}

function canFight(unit: FieldUnit): boolean {
  return unit.organisation > 0;
}

function takeHits(own: Force, enemy: Force, report?: Report): void {
  let anyBroke = false;
  for (const unit of own.fighting) {
    const attack = scaled(unit.incoming, enemy.attack);
    const hitsTaken = hitsOf(attack, scaled(unit.defence, own.defence));
    const organisation = (unit.organisation -= hitsTaken);
    unit.incoming = 0;
    anyBroke ||= !canFight(unit);
    if (report) {
      Object.assign(lookup(report, unit.place, "unit"), { hitsTaken, overwhelmed: hitsTaken > attack, organisation });
    }
  }
  if (anyBroke) own.fighting = own.fighting.filter(canFight);
}

function outnumbered(a: Force, b: Force): Force | undefined {
  if (2 * a.fighting.length <= b.fighting.length) return a;
  return 2 * b.fighting.length <= a.fighting.length ? b : undefined;
}

/** Both sides aim before either is hit, so a unit that breaks still lands its attack. */
function exchange(a: Force, b: Force, reports?: Pair<Report>): void {
  aim(a, b, reports?.[0]);
  aim(b, a, reports?.[1]);
  takeHits(a, b, reports?.[0]);
  takeHits(b, a, reports?.[1]);
  a.attack = a.defence = b.attack = b.defence = WAR_ONE;
}

/**
 * Total organisation, counting what went below zero. A side that alone still stands counts only its fighting units,
 * so that it wins however hard the others were hit.
 */
function scoreOf(own: Force, enemy: Force): number {
  const standsAlone = own.fighting.length > 0 && enemy.fighting.length === 0;
  return (standsAlone ? own.fighting : own.units).reduce((total, unit) => total + unit.organisation, 0);
}

/** One bout between armies of any size. `streamOf` opens the rolls of side 0, side 1 or the `FIELD`. */
export function fightArmies(
  armies: Pair<Army>,
  theatre: Theatre,
  streamOf: (side: number) => Rolls,
  log?: WarEvent[],
): WarOutcome {
  const field = streamOf(FIELD);
  const a = deploy(armies[0], 0, streamOf(0));
  const b = deploy(armies[1], 1, streamOf(1));
  const attacker = applyModifiers([a, b], theatre, field, log) === 0 ? a : b;
  const defender = attacker === a ? b : a;
  rollAbilities(a, b, log);
  rollAbilities(b, a, log);
  if (comesUp(field, "surprise", theatre.surprise.chance)) {
    scaleForRound(defender, theatre.surprise);
    log?.push({ type: "surprise", surprised: defender.side });
  }
  log?.push({ type: "ready", units: [a.units.map(statsOf), b.units.map(statsOf)] });

  let rounds = 0;
  while (rounds < MAX_WAR_ROUNDS && a.fighting.length > 0 && b.fighting.length > 0) {
    rounds++;
    const breaksThrough = comesUp(field, "breakthrough", theatre.breakthrough.chance);
    if (breaksThrough) scaleForRound(attacker, theatre.breakthrough);
    const encircled = outnumbered(a, b);
    if (encircled) scaleForRound(encircled, theatre.encirclement);
    const units: Pair<Report> | undefined = log && [blankReport(a), blankReport(b)];
    exchange(a, b, units);
    if (units) {
      const breakthrough = breaksThrough ? attacker.side : null;
      log?.push({ type: "round", round: rounds, breakthrough, encircled: encircled?.side ?? null, units });
    }
  }

  const scores: Pair<number> = [scoreOf(a, b), scoreOf(b, a)];
  log?.push({ type: "end", rounds, broken: [a.fighting.length === 0, b.fighting.length === 0], scores });
  return { scores, rounds };
}
