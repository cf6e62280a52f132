import { powerOf } from "../../bot.ts";
import type { GauntletStats, GauntletTables } from "./tables.ts";

/**
 * Machines do much of their harm with critical blows, which no armor softens, so that defend cannot make a bot safe.
 * A deadly machine that is easy to flee from would let a weak bot win by surviving a line that it never fought.
 */
const BESTIARY: GauntletTables["bestiary"] = {
  "Rust Mite": { health: 31, minDamage: 7, maxDamage: 29, criticalChance: 370, agility: 1460 },
  "Spark Wasp": { health: 30, minDamage: 2, maxDamage: 42, criticalChance: 430, agility: 1670 },
  "Scrap Hound": { health: 71, minDamage: 4, maxDamage: 46, criticalChance: 500, agility: 1500 },
  "Wire Serpent": { health: 71, minDamage: 8, maxDamage: 42, criticalChance: 410, agility: 1010 },
  Sentry: { health: 58, minDamage: 2, maxDamage: 10, criticalChance: 230, agility: 1100 },
  "Slag Crab": { health: 295, minDamage: 2, maxDamage: 19, criticalChance: 300, agility: 920 },
  Harvester: { health: 118, minDamage: 2, maxDamage: 17, criticalChance: 240, agility: 1170 },
  "Pile Driver": { health: 126, minDamage: 3, maxDamage: 47, criticalChance: 440, agility: 680 },
  "Furnace Bull": { health: 171, minDamage: 4, maxDamage: 63, criticalChance: 500, agility: 990 },
  Colossus: { health: 483, minDamage: 35, maxDamage: 80, criticalChance: 410, agility: 710 },
};

/** Swarm favours health, Hunt agility, and Siege critical chance. */
const WEEKS: GauntletTables["weeks"] = [
  { name: "Swarm", machines: ["Rust Mite", "Rust Mite", "Spark Wasp", "Spark Wasp", "Scrap Hound"] },
  { name: "Hunt", machines: ["Wire Serpent", "Wire Serpent", "Harvester", "Harvester", "Furnace Bull"] },
  { name: "Siege", machines: ["Sentry", "Sentry", "Slag Crab", "Slag Crab", "Pile Driver", "Pile Driver", "Colossus"] },
];

/**
 * A common module trades one stat for about as much of another, so that no stack of seven runs away. Armor is worth
 * little on early days, which is when it pays to trade it away.
 */
const BONUSES: GauntletTables["bonuses"] = {
  Dome: { armorProtection: 100, damage: -4 },
  Crate: { health: 10, criticalChance: -20 },
  Bucket: { defend: 2, criticalChance: -20 },
  Wedge: { damage: 3, agility: -50 },
  Monitor: { criticalChance: 20, health: -10 },
  Horns: { health: 12, damage: 3 },

  Boiler: { health: 14, armorProtection: -150 },
  Battery: { agility: 50, health: -10 },
  Reactor: { damage: 3, criticalChance: -20 },
  Gearbox: { criticalChance: 20, agility: -50 },
  Vault: { health: 10, damage: -3 },
  Joystick: { health: 10, criticalChance: 20 },

  Claws: { criticalChance: 25, defend: -4 },
  Pistons: { damage: 3, agility: -50 },
  Magnets: { health: 10, criticalChance: -20 },
  Cables: { agility: 50, damage: -3 },
  Mitts: { defend: 2, damage: -3 },
  Arms: { health: 8, damage: 3, defend: 3 },

  Treads: { health: 10, agility: -50 },
  Wheel: { agility: 50, damage: -3 },
  Stilts: { criticalChance: 20, health: -10 },
  Hover: { agility: 50, criticalChance: -20 },
  Crawler: { armorProtection: 100, agility: -50 },
  Raptor: { health: 8, agility: 50, damage: 1 },

  Antenna: { criticalChance: 30, armorProtection: -150 },
  Chimney: { damage: 3, health: -10 },
  Solar: { criticalChance: 20, damage: -3 },
  Rotor: { agility: 50, health: -10 },
  Tanks: { health: 10, agility: -50 },
  Thrust: { health: 16, agility: 20 },

  Hammer: { damage: 3, agility: -50 },
  Saw: { damage: 3, criticalChance: -20 },
  Drill: { criticalChance: 20, damage: -3 },
  Cannon: { damage: 4, defend: -4 },
  Coil: { agility: 50, damage: -3 },
  Flame: { damage: 4, criticalChance: 20 },

  Cyclops: { damage: 3, criticalChance: -20 },
  Visor: { armorProtection: 100, health: -12 },
  Goggles: { health: 10, damage: -3 },
  Radar: { agility: 50, criticalChance: -20 },
  Cluster: { criticalChance: 20, agility: -50 },
};

/** Large beside the modules' bonuses, which keeps the best build near the rest. */
function baseOf(generation: number): GauntletStats {
  const power = powerOf(generation);
  return {
    health: 280 + Math.floor((3 * power) / 2),
    damage: 55 + Math.floor(power / 4),
    criticalChance: 200,
    agility: 1000,
    armorProtection: 900,
    defend: 36,
  };
}

export const VERSION_2: GauntletTables = { bestiary: BESTIARY, weeks: WEEKS, bonuses: BONUSES, baseOf };
