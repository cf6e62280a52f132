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

/** A common module buys one strength with one weakness. A unique one only gives. */
const BONUSES: Record<ModuleName, Partial<GauntletStats>> = {
  Dome: { armorProtection: 150, damage: -2 },
  Crate: { health: 20, agility: -100 },
  Bucket: { defend: 4, criticalChance: -30 },
  Wedge: { damage: 2, defend: -4 },
  Monitor: { criticalChance: 30, health: -20 },
  Horns: { damage: 4, criticalChance: 20 },

  Boiler: { health: 20, armorProtection: -100 },
  Battery: { agility: 100, health: -20 },
  Reactor: { damage: 4, defend: -8 },
  Gearbox: { criticalChance: 30, agility: -100 },
  Vault: { defend: 6, damage: -3 },
  Joystick: { agility: 100, criticalChance: 40 },

  Claws: { criticalChance: 30, defend: -4 },
  Pistons: { damage: 2, agility: -80 },
  Magnets: { armorProtection: 150, criticalChance: -20 },
  Cables: { agility: 80, damage: -2 },
  Mitts: { defend: 4, damage: -2 },
  Arms: { damage: 3, defend: 4 },

  Treads: { health: 20, agility: -100 },
  Wheel: { agility: 100, armorProtection: -100 },
  Stilts: { criticalChance: 30, health: -20 },
  Hover: { agility: 140, defend: -5 },
  Crawler: { defend: 4, agility: -100 },
  Raptor: { agility: 160, damage: 2 },

  Antenna: { criticalChance: 20, armorProtection: -100 },
  Chimney: { damage: 2, health: -15 },
  Solar: { defend: 4, health: -20 },
  Rotor: { agility: 100, health: -20 },
  Tanks: { health: 25, criticalChance: -30 },
  Thrust: { agility: 140, health: 15 },

  Hammer: { damage: 4, agility: -120 },
  Saw: { damage: 3, criticalChance: -30 },
  Drill: { criticalChance: 60, damage: -4 },
  Cannon: { damage: 3, defend: -5 },
  Coil: { armorProtection: 200, damage: -2 },
  Flame: { damage: 6 },

  Cyclops: { damage: 2, armorProtection: -100 },
  Visor: { armorProtection: 150, health: -15 },
  Goggles: { health: 15, damage: -2 },
  Radar: { agility: 80, criticalChance: -20 },
  Cluster: { criticalChance: 30, defend: -4 },
};

export function gauntletBonusOf(module: ModuleId): Partial<GauntletStats> {
  return BONUSES[moduleOf(module).name];
}

/** A bot's stats before its modules. Power counts for less than in Classic, so that luck and tactics have a say. */
export function gauntletBaseOf(generation: number): GauntletStats {
  const power = powerOf(generation);
  return {
    health: 320 + power,
    damage: 32 + Math.floor(power / 8),
    criticalChance: 160,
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
