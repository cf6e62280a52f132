import type { Rolls } from "../../rolls.ts";
import type { Enemy } from "./bestiary.ts";
import { comesUp, damageThroughArmor, dodges, escapes, rollArmorFactor, rollBrace, THOUSAND } from "./formulas.ts";
import type { GauntletStats } from "./stats.ts";
import type { GauntletTactics } from "./tactics.ts";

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
