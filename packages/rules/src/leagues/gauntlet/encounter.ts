import { comesUp, type Rolls } from "../../rolls.ts";
import type { Enemy, GauntletStats } from "./tables.ts";
import type { GauntletTactics } from "./tactics.ts";

/** Gauntlet keeps every fraction in thousandths: an agility of 1.05 is 1050, and a chance of 17% is 170. */
export const THOUSAND = 1000;
export const MIN_AGILITY = 300;
export const DODGE_CHANCE = 350;

/** A uniform real number rounded to a step, so that its two ends come half as often as the values between. */
function rollReal(rolls: Rolls, name: string, low: number, high: number, step: number): number {
  const steps = Math.round((high - low) / step);
  return steps === 0 ? low : low + step * ((rolls.int(name, 0, 2 * steps - 1) + 1) >> 1);
}

function escapes(rolls: Rolls, agility: number, enemyAgility: number): boolean {
  return agility * THOUSAND > enemyAgility * rollReal(rolls, "flee", 1100, 1250, 10);
}

function dodges(rolls: Rolls, agility: number, strikerAgility: number): boolean {
  const reflex = rollReal(rolls, "reflex", MIN_AGILITY, agility, 10);
  return reflex * 1150 > strikerAgility * THOUSAND && comesUp(rolls, "dodge", DODGE_CHANCE);
}

/** In thousandths of a point of health. */
function rollBrace(rolls: Rolls, defend: number, agility: number): number {
  return defend > 0 ? rolls.int("brace", defend >> 1, defend) * agility : 0;
}

/** How well the armor takes one blow, in percent. */
export function rollArmorFactor(rolls: Rolls): number {
  return rollReal(rolls, "armor", 50, 90, 10);
}

/**
 * What an enemy's ordinary blow does. `force` is its damage roll times the day coefficient and `guard` is defend plus
 * brace, both in thousandths like `armorProtection`; `factor` is in percent.
 */
export function damageThroughArmor(force: number, guard: number, armorProtection: number, factor: number): number {
  const point = THOUSAND * THOUSAND * 100;
  const damage = force * THOUSAND * 100 - guard * armorProtection * factor;
  return damage <= 0 ? 0 : Math.floor((damage + point / 2) / point);
}

/** After this many turns against one enemy the bot withdraws. */
export const MAX_TURNS = 50;

/** What stays the same from one enemy to the next. */
export interface Runner {
  readonly bot: GauntletStats;
  readonly tactics: GauntletTactics;
  /** The `dayCoefficient` of the battle. */
  readonly coefficient: number;
}

export type EncounterOutcome = "destroyed" | "fell" | "fled" | "withdrew";

/** Where an encounter stands. Neither health goes below 0. */
export interface EncounterState {
  readonly turns: number;
  readonly health: number;
  readonly enemyHealth: number;
}

export interface EncounterResult extends EncounterState {
  readonly outcome: EncounterOutcome;
}

export type Blow = "dodged" | "hit" | "critical";

type Move =
  | { readonly type: "appear" }
  /** The bot tried to flee, and could not. */
  | { readonly type: "cornered" }
  /** The bot attacks and the enemy strikes. `damage` includes overkill. */
  | { readonly type: "attack" | "strike"; readonly blow: Blow; readonly damage: number }
  | { readonly type: "defend"; readonly healed: number }
  | { readonly type: "end"; readonly outcome: EncounterOutcome };

/** A move, and where the encounter stands after it. */
export type EncounterEvent = Move & EncounterState;

class Encounter {
  readonly #runner: Runner;
  readonly #enemy: Enemy;
  readonly #rolls: Rolls;
  readonly #log: EncounterEvent[] | undefined;
  #turns = 0;
  #health = 0;
  #enemyHealth = 0;

  constructor(runner: Runner, enemy: Enemy, health: number, rolls: Rolls, log: EncounterEvent[] | undefined) {
    this.#runner = runner;
    this.#enemy = enemy;
    this.#rolls = rolls;
    this.#log = log;
    this.#health = health;
    this.#enemyHealth = enemy.health;
  }

  play(): EncounterResult {
    this.#log?.push(this.#event({ type: "appear" }));
    const outcome = this.#flees() ? "fled" : this.#fight();
    this.#log?.push(this.#event({ type: "end", outcome }));
    return { outcome, turns: this.#turns, health: this.#health, enemyHealth: this.#enemyHealth };
  }

  #flees(): boolean {
    if (!this.#isUnder(this.#runner.tactics.fleeBelow)) return false;
    if (escapes(this.#rolls, this.#runner.bot.agility, this.#enemy.agility)) return true;
    this.#log?.push(this.#event({ type: "cornered" }));
    return false;
  }

  #fight(): EncounterOutcome {
    let defending = false;
    while (this.#turns < MAX_TURNS) {
      this.#turns++;
      defending = !defending && this.#isUnder(this.#runner.tactics.defendBelow);
      const brace = defending ? this.#defend() : 0;
      const staggered = !defending && this.#attack() === "critical";
      if (this.#enemyHealth === 0) return "destroyed";
      this.#strike(brace, staggered);
      if (this.#health === 0) return "fell";
    }
    return "withdrew";
  }

  #defend(): number {
    const { bot } = this.#runner;
    const brace = rollBrace(this.#rolls, bot.defend, bot.agility);
    const healed = Math.min(Math.floor((brace + THOUSAND / 2) / THOUSAND), bot.health - this.#health);
    this.#health += healed;
    this.#log?.push(this.#event({ type: "defend", healed }));
    return brace;
  }

  #attack(): Blow {
    const { bot } = this.#runner;
    const rolls = this.#rolls;
    let blow: Blow = "dodged";
    let damage = 0;
    if (!dodges(rolls, this.#enemy.agility, bot.agility)) {
      blow = comesUp(rolls, "critical", bot.criticalChance) ? "critical" : "hit";
      damage = blow === "critical" ? 2 * bot.damage : rolls.int("damage", 1, bot.damage);
    }
    this.#enemyHealth = Math.max(0, this.#enemyHealth - damage);
    this.#log?.push(this.#event({ type: "attack", blow, damage }));
    return blow;
  }

  /** An enemy that has just been staggered by a critical blow cannot land one. */
  #strike(brace: number, staggered: boolean): void {
    const enemy = this.#enemy;
    let blow: Blow = "dodged";
    let damage = 0;
    if (!dodges(this.#rolls, this.#runner.bot.agility, enemy.agility)) {
      blow = !staggered && comesUp(this.#rolls, "enemy critical", enemy.criticalChance) ? "critical" : "hit";
      damage = blow === "critical" ? 2 * enemy.maxDamage : this.#ordinaryDamage(brace);
    }
    this.#health = Math.max(0, this.#health - damage);
    this.#log?.push(this.#event({ type: "strike", blow, damage }));
  }

  #ordinaryDamage(brace: number): number {
    const { bot, coefficient } = this.#runner;
    const force = this.#rolls.int("enemy damage", this.#enemy.minDamage, this.#enemy.maxDamage) * coefficient;
    return damageThroughArmor(force, bot.defend * THOUSAND + brace, bot.armorProtection, rollArmorFactor(this.#rolls));
  }

  #isUnder(percent: number): boolean {
    return this.#health * 100 < percent * this.#runner.bot.health;
  }

  #event(move: Move): EncounterEvent {
    return { ...move, turns: this.#turns, health: this.#health, enemyHealth: this.#enemyHealth };
  }
}

/** One bot, with this much health left, against one enemy. With a log, it also appends every move. */
export function fightEncounter(
  runner: Runner,
  enemy: Enemy,
  health: number,
  rolls: Rolls,
  log?: EncounterEvent[],
): EncounterResult {
  return new Encounter(runner, enemy, health, rolls, log).play();
}

/** How far one bot got along the line. It survived if it has health left. */
export interface GauntletRun {
  readonly destroyed: number;
  readonly health: number;
  /** Overkill is not counted. */
  readonly dealt: number;
}

/** What each part of a run is worth in its score. Each outweighs all that the later ones can add. */
export const RUN_POINTS = { survival: 1_000_000_000, destroyed: 100_000_000, health: 10_000 } as const;

/** With a log, it also appends the moves of each encounter that the bot reaches. */
export function runLine(runner: Runner, line: readonly Enemy[], rolls: Rolls, log?: EncounterEvent[][]): GauntletRun {
  let health = runner.bot.health;
  let destroyed = 0;
  let dealt = 0;
  for (const enemy of line) {
    log?.push([]);
    const result = fightEncounter(runner, enemy, health, rolls, log?.at(-1));
    health = result.health;
    dealt += enemy.health - result.enemyHealth;
    if (result.outcome === "destroyed") destroyed++;
    if (result.outcome === "fell") break;
  }
  return { destroyed, health, dealt };
}

export function scoreOfRun({ destroyed, health, dealt }: GauntletRun): number {
  const survival = health > 0 ? RUN_POINTS.survival : 0;
  return survival + destroyed * RUN_POINTS.destroyed + health * RUN_POINTS.health + dealt;
}
