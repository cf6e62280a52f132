import type { Pair, Side } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import type { Rolls } from "../../rolls.ts";
import { type Ability, scaleOf } from "./army.ts";
import type { WarEvent } from "./events.ts";
import { comesUp, type Force, scaleForBout, statsOf } from "./force.ts";
import type { NamedScale, Theatre } from "./theatre.ts";

function draw(rolls: Rolls, name: string, choices: readonly NamedScale[]): NamedScale {
  return lookup(choices, rolls.int(name, 0, choices.length - 1), name);
}

/** Draws the field and applies the modifiers that last for the whole bout. Returns the attacking side. */
export function applyModifiers(forces: Pair<Force>, theatre: Theatre, field: Rolls, log?: WarEvent[]): Side {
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
export function rollAbilities(own: Force, enemy: Force, log?: WarEvent[]): void {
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
