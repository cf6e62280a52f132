import { powerOf } from "../../bot.ts";
import { type GauntletStats, type GauntletTables, MACHINES } from "./tables.ts";

/** The heavy machines are slow enough to flee from, and the quick ones are frail. */
const BESTIARY: GauntletTables["bestiary"] = {
  "Rust Mite": { health: 45, minDamage: 6, maxDamage: 14, criticalChance: 100, agility: 950 },
  "Spark Wasp": { health: 40, minDamage: 10, maxDamage: 22, criticalChance: 250, agility: 1350 },
  "Scrap Hound": { health: 70, minDamage: 12, maxDamage: 24, criticalChance: 150, agility: 1100 },
  "Wire Serpent": { health: 80, minDamage: 6, maxDamage: 30, criticalChance: 200, agility: 900 },
  Sentry: { health: 90, minDamage: 16, maxDamage: 20, criticalChance: 50, agility: 600 },
  "Slag Crab": { health: 150, minDamage: 8, maxDamage: 16, criticalChance: 80, agility: 700 },
  Harvester: { health: 110, minDamage: 14, maxDamage: 28, criticalChance: 120, agility: 820 },
  "Pile Driver": { health: 100, minDamage: 10, maxDamage: 42, criticalChance: 150, agility: 760 },
  "Furnace Bull": { health: 125, minDamage: 18, maxDamage: 32, criticalChance: 120, agility: 860 },
  Colossus: { health: 170, minDamage: 20, maxDamage: 36, criticalChance: 100, agility: 500 },
};

/** A common module pays for its strength with a weakness. A unique one only gives. */
const BONUSES: GauntletTables["bonuses"] = {
  Dome: { armorProtection: 200, damage: -3 },
  Crate: { health: 16, criticalChance: -30 },
  Bucket: { defend: 4, criticalChance: -30 },
  Wedge: { damage: 3, defend: -4 },
  Monitor: { criticalChance: 30, health: -16 },
  Horns: { damage: 3, criticalChance: 30 },

  Boiler: { health: 12, armorProtection: -150 },
  Battery: { agility: 80, health: -10 },
  Reactor: { damage: 2, health: 8, defend: -4 },
  Gearbox: { criticalChance: 20, agility: -80 },
  Vault: { defend: 4, damage: -3 },
  Joystick: { agility: 100, criticalChance: 30 },

  Claws: { criticalChance: 25, defend: -3 },
  Pistons: { damage: 2, agility: -80 },
  Magnets: { armorProtection: 200, criticalChance: -25 },
  Cables: { agility: 80, damage: -2 },
  Mitts: { defend: 3, damage: -2 },
  Arms: { damage: 4, defend: 3 },

  Treads: { health: 10, agility: -80 },
  Wheel: { agility: 80, armorProtection: -130 },
  Stilts: { criticalChance: 30, health: -16 },
  Hover: { agility: 100, criticalChance: -25 },
  Crawler: { defend: 2, agility: -70 },
  Raptor: { agility: 160, damage: 2 },

  Antenna: { criticalChance: 20, armorProtection: -150 },
  Chimney: { damage: 3, health: -16 },
  Solar: { defend: 4, health: -18 },
  Rotor: { agility: 80, defend: -2 },
  Tanks: { health: 20, defend: -4 },
  Thrust: { agility: 140, health: 15 },

  Hammer: { damage: 3, agility: -110 },
  Saw: { damage: 4, criticalChance: -40 },
  Drill: { criticalChance: 50, damage: -5 },
  Cannon: { damage: 3, defend: -4 },
  Coil: { armorProtection: 200, damage: -3 },
  Flame: { damage: 6 },

  Cyclops: { damage: 3, criticalChance: -30 },
  Visor: { armorProtection: 200, health: -15 },
  Goggles: { health: 16, damage: -3 },
  Radar: { agility: 80, criticalChance: -20 },
  Cluster: { criticalChance: 25, defend: -3 },
};

/** Power counts for less than in Classic, so that luck and tactics have a say. */
function baseOf(generation: number): GauntletStats {
  const power = powerOf(generation);
  return {
    health: 280 + Math.floor((3 * power) / 2),
    damage: 27 + Math.floor(power / 5),
    criticalChance: 200,
    agility: 1000,
    armorProtection: 500,
    defend: 12,
  };
}

export const VERSION_2: GauntletTables = {
  bestiary: BESTIARY,
  weeks: [
    { name: "Swarm", machines: MACHINES.slice(0, 4) },
    { name: "Siege", machines: MACHINES.slice(4, 8) },
    { name: "Hunt", machines: MACHINES.slice(5) },
  ],
  bonuses: BONUSES,
  baseOf,
};
