import type { Side } from "../../league.ts";
import type { Rolls } from "../../rolls.ts";
import { type Army, type Scale, scaled, type Unit, type UnitStats, WAR_ONE } from "./army.ts";

/** A unit during a bout. */
export class FieldUnit implements UnitStats {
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
export interface Force {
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

export function deploy(army: Army, side: Side, rolls: Rolls): Force {
  const units = army.units.map((unit, place) => new FieldUnit(unit, place));
  return { side, army, rolls, units, fighting: units, attack: WAR_ONE, defence: WAR_ONE };
}

export function scaleForBout(force: Force, { attack, defence }: Scale): void {
  for (const unit of force.units) unit.scale(attack, defence);
}

export function scaleForRound(force: Force, { attack, defence }: Scale): void {
  force.attack = scaled(force.attack, attack);
  force.defence = scaled(force.defence, defence);
}

export function comesUp(rolls: Rolls, name: string, chance: number): boolean {
  return rolls.int(name, 0, WAR_ONE - 1) < chance;
}

/** A copy for the log, which later changes do not touch. */
export function statsOf({ softAttack, hardAttack, softness, defence, organisation }: UnitStats): UnitStats {
  return { softAttack, hardAttack, softness, defence, organisation };
}
