import { powerOf, type Traits } from "../../bot.ts";
import { type ModuleId, type ModuleName, moduleOf } from "../../modules.ts";

/** `criticalChance`, `agility` and `armorProtection` are in thousandths. */
export interface GauntletStats {
  readonly health: number;
  readonly damage: number;
  readonly criticalChance: number;
  readonly agility: number;
  readonly armorProtection: number;
  readonly defend: number;
}

export const GAUNTLET_STATS = [
  "health",
  "damage",
  "criticalChance",
  "agility",
  "armorProtection",
  "defend",
] as const satisfies readonly (keyof GauntletStats)[];

/** A common module pays for its strength with a weakness. A unique one only gives. */
const BONUSES: Record<ModuleName, Partial<GauntletStats>> = {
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

export function gauntletBonusOf(module: ModuleId): Partial<GauntletStats> {
  return BONUSES[moduleOf(module).name];
}

/** A bot's stats before its modules. Power counts for less than in Classic, so that luck and tactics have a say. */
export function gauntletBaseOf(generation: number): GauntletStats {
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

export function gauntletStatsOf({ generation, modules }: Traits): GauntletStats {
  const stats = { ...gauntletBaseOf(generation) };
  for (const module of modules) {
    const bonus = gauntletBonusOf(module);
    for (const stat of GAUNTLET_STATS) stats[stat] += bonus[stat] ?? 0;
  }
  return stats;
}
