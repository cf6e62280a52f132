import { powerOf } from "../../bot.ts";
import type { GauntletStats, GauntletTables } from "./tables.ts";

/**
 * Machines do much of their harm with critical blows, which no armor softens, so that defend cannot make a bot safe.
 * Most are too quick to flee from, or a weak bot would win by surviving a line that it never fought.
 */
const BESTIARY: GauntletTables["bestiary"] = {
  "Rust Mite": { health: 34, minDamage: 4, maxDamage: 35, criticalChance: 500, agility: 1570 },
  "Spark Wasp": { health: 30, minDamage: 2, maxDamage: 40, criticalChance: 490, agility: 1660 },
  "Scrap Hound": { health: 90, minDamage: 3, maxDamage: 56, criticalChance: 500, agility: 1280 },
  "Wire Serpent": { health: 45, minDamage: 10, maxDamage: 44, criticalChance: 480, agility: 960 },
  Sentry: { health: 52, minDamage: 6, maxDamage: 13, criticalChance: 220, agility: 1120 },
  "Slag Crab": { health: 268, minDamage: 3, maxDamage: 17, criticalChance: 270, agility: 1070 },
  Harvester: { health: 120, minDamage: 2, maxDamage: 25, criticalChance: 260, agility: 1360 },
  "Pile Driver": { health: 126, minDamage: 2, maxDamage: 41, criticalChance: 500, agility: 730 },
  "Furnace Bull": { health: 176, minDamage: 5, maxDamage: 61, criticalChance: 480, agility: 960 },
  Colossus: { health: 370, minDamage: 51, maxDamage: 77, criticalChance: 500, agility: 680 },
};

/** Swarm favours health, Hunt agility, and Siege critical chance and armor. */
const WEEKS: GauntletTables["weeks"] = [
  { name: "Swarm", machines: ["Rust Mite", "Rust Mite", "Spark Wasp", "Spark Wasp", "Scrap Hound"] },
  { name: "Hunt", machines: ["Wire Serpent", "Wire Serpent", "Harvester", "Harvester", "Furnace Bull"] },
  { name: "Siege", machines: ["Sentry", "Sentry", "Slag Crab", "Slag Crab", "Pile Driver", "Pile Driver", "Colossus"] },
];

/** A common module trades one stat for about as much of another, so that no stack of seven runs away. */
const BONUSES: GauntletTables["bonuses"] = {
  Dome: { armorProtection: 100, damage: -2 },
  Crate: { health: 10, criticalChance: -20 },
  Bucket: { defend: 2, criticalChance: -10 },
  Wedge: { damage: 3, agility: -50 },
  Monitor: { criticalChance: 20, health: -10 },
  Horns: { health: 12, damage: 3 },

  Boiler: { health: 6, armorProtection: -100 },
  Battery: { agility: 50, health: -10 },
  Reactor: { damage: 3, criticalChance: -20 },
  Gearbox: { criticalChance: 20, agility: -50 },
  Vault: { health: 10, damage: -3 },
  Joystick: { health: 10, criticalChance: 20 },

  Claws: { criticalChance: 10, defend: -2 },
  Pistons: { damage: 3, agility: -50 },
  Magnets: { health: 10, criticalChance: -20 },
  Cables: { agility: 50, damage: -3 },
  Mitts: { defend: 2, damage: -1 },
  Arms: { health: 8, damage: 3, defend: 3 },

  Treads: { health: 10, agility: -50 },
  Wheel: { agility: 50, damage: -3 },
  Stilts: { criticalChance: 20, health: -10 },
  Hover: { agility: 50, criticalChance: -20 },
  Crawler: { armorProtection: 100, agility: -30 },
  Raptor: { health: 8, agility: 50, damage: 1 },

  Antenna: { criticalChance: 15, armorProtection: -100 },
  Chimney: { damage: 3, health: -10 },
  Solar: { criticalChance: 20, damage: -3 },
  Rotor: { agility: 50, health: -10 },
  Tanks: { health: 10, agility: -50 },
  Thrust: { health: 16, agility: 20 },

  Hammer: { damage: 3, agility: -50 },
  Saw: { damage: 3, criticalChance: -20 },
  Drill: { criticalChance: 20, damage: -3 },
  Cannon: { damage: 1, defend: -2 },
  Coil: { agility: 50, damage: -3 },
  Flame: { damage: 4, criticalChance: 20 },

  Cyclops: { damage: 3, criticalChance: -20 },
  Visor: { armorProtection: 100, health: -6 },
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
    armorProtection: 600,
    defend: 36,
  };
}

export const VERSION_2: GauntletTables = { bestiary: BESTIARY, weeks: WEEKS, bonuses: BONUSES, baseOf };
