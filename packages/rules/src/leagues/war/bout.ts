import type { BoutOutcome, Pair, Side } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { FIELD } from "../../luck.ts";
import { comesUp, type Rolls } from "../../rolls.ts";
import {
  type Ability,
  type Army,
  attackOn,
  hitsOf,
  type NamedScale,
  type Scale,
  scaled,
  scaleOf,
  type Theatre,
  type Unit,
  type UnitStats,
  WAR_ONE,
} from "./army.ts";
import type { UnitRound, WarEvent } from "./narrate.ts";

/** A unit during a bout. */
class FieldUnit implements UnitStats {
  softAttack: number;
  hardAttack: number;
  readonly softness: number;
  defence: number;
  organisation: number;
  readonly kind: string | undefined;
  readonly place: number;
  /** The sum of this round's attacks on it. */
  incoming = 0;

  constructor(unit: Unit, place: number) {
    this.softAttack = unit.softAttack;
    this.hardAttack = unit.hardAttack;
    this.softness = unit.softness;
    this.defence = unit.defence;
    this.organisation = unit.organisation;
    this.kind = unit.kind;
    this.place = place;
  }

  scale(attack: number, defence: number): void {
    this.softAttack = scaled(this.softAttack, attack);
    this.hardAttack = scaled(this.hardAttack, attack);
    this.defence = scaled(this.defence, defence);
  }
}

/** An army during a bout. */
interface Force {
  readonly side: Side;
  readonly army: Army;
  readonly rolls: Rolls;
  readonly units: readonly FieldUnit[];
  /** The units that can fight, in the order of their places. */
  fighting: readonly FieldUnit[];
  /** The factors of this round alone. */
  attack: number;
  defence: number;
}

function deploy(army: Army, side: Side, rolls: Rolls): Force {
  const units = army.units.map((unit, place) => new FieldUnit(unit, place));
  return { side, army, rolls, units, fighting: units, attack: WAR_ONE, defence: WAR_ONE };
}

function scaleForBout(force: Force, { attack, defence }: Scale): void {
  for (const unit of force.units) unit.scale(attack, defence);
}

function scaleForRound(force: Force, { attack, defence }: Scale): void {
  force.attack = scaled(force.attack, attack);
  force.defence = scaled(force.defence, defence);
}

/** A copy for the log, which later changes do not touch. */
function statsOf({ softAttack, hardAttack, softness, defence, organisation }: UnitStats): UnitStats {
  return { softAttack, hardAttack, softness, defence, organisation };
}

function draw(rolls: Rolls, name: string, choices: readonly NamedScale[]): NamedScale {
  return lookup(choices, rolls.int(name, 0, choices.length - 1), name);
}

/** Draws the field and applies the modifiers that last for the whole bout. Returns the attacking side. */
function applyModifiers(forces: Pair<Force>, theatre: Theatre, field: Rolls, log?: WarEvent[]): Side {
  const attacker = theatre.attacker ?? (field.int("attacker", 0, 1) === 0 ? 0 : 1);
  const ground = draw(field, "ground", theatre.grounds);
  const weather = draw(field, "weather", theatre.weathers);
  const river = comesUp(field, "river", theatre.river.chance);
  log?.push({
    type: "opening",
    attacker,
    ground,
    weather,
    river,
    supply: [forces[0].army.supply, forces[1].army.supply],
    command: [forces[0].army.command, forces[1].army.command],
    units: [forces[0].units.map(statsOf), forces[1].units.map(statsOf)],
  });
  for (const force of forces) {
    const { supply, command } = force.army;
    if (force.side !== attacker) scaleForBout(force, ground);
    else if (river) scaleForBout(force, theatre.river);
    scaleForBout(force, weather);
    scaleForBout(force, { attack: supply, defence: supply });
    scaleForBout(force, { attack: command, defence: command });
  }
  return attacker;
}

/** Returns the places of the units that the ability reached. */
function fire(ability: Ability, owner: number, own: Force, enemy: Force): number[] {
  const { attack, defence } = scaleOf(ability);
  const reached: number[] = [];
  for (const unit of (ability.type === "degrade" ? enemy : own).units) {
    if (ability.type === "self" && unit.place !== owner) continue;
    if (ability.only !== undefined && unit.kind !== ability.only) continue;
    unit.scale(attack, defence);
    reached.push(unit.place);
  }
  return reached;
}

/** Rolls one side's abilities, center first, and then its combos. */
function rollAbilities(own: Force, enemy: Force, log?: WarEvent[]): void {
  const roll = (type: "ability" | "combo", ability: Ability, unit: number, usage: number): void => {
    if (!comesUp(own.rolls, type, usage)) return;
    const reached = fire(ability, unit, own, enemy);
    log?.push({ type, side: own.side, unit, ability, reached });
  };
  own.army.units.forEach(({ ability }, place) => {
    if (ability) roll("ability", ability, place, place === 0 ? 2 * ability.usage : ability.usage);
  });
  for (const combo of own.army.combos) roll("combo", combo, 0, combo.usage);
}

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
