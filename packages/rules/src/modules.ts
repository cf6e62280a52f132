import { lookup } from "./lookup.ts";

export const SLOTS = ["Head", "Core", "Limbs", "Drive", "Back", "Weapon", "Optics"] as const;

/** Variants 0 to 4 of a slot are common. Variant 5, which Optics lacks, is the slot's unique module. */
export const COMMON_VARIANTS = 5;
export const UNIQUE_VARIANT = 5;
export const VARIANTS_PER_SLOT = 6;

/** A module's place in `MODULES`: slot × 6 + variant. */
export type ModuleId = number;

const NAMES = [
  ["Dome", "Crate", "Bucket", "Wedge", "Monitor", "Horns"],
  ["Boiler", "Battery", "Reactor", "Gearbox", "Vault", "Joystick"],
  ["Claws", "Pistons", "Magnets", "Cables", "Mitts", "Arms"],
  ["Treads", "Wheel", "Stilts", "Hover", "Crawler", "Raptor"],
  ["Antenna", "Chimney", "Solar", "Rotor", "Tanks", "Thrust"],
  ["Hammer", "Saw", "Drill", "Cannon", "Coil", "Flame"],
  ["Cyclops", "Visor", "Goggles", "Radar", "Cluster"],
] as const;

export type ModuleName = (typeof NAMES)[number][number];

export interface Module {
  readonly id: ModuleId;
  readonly name: ModuleName;
  readonly slot: number;
  readonly variant: number;
  readonly unique: boolean;
  /** The modules that this one strikes harder. */
  readonly antagonists: readonly ModuleId[];
}

const UNIQUE_ANTAGONISTS: Partial<Record<ModuleName, readonly ModuleName[]>> = {
  Horns: ["Dome", "Bucket", "Arms"],
  Joystick: ["Boiler", "Reactor", "Raptor"],
  Arms: ["Claws", "Magnets", "Mitts", "Joystick"],
  Raptor: ["Treads", "Stilts", "Crawler", "Thrust"],
  Thrust: ["Antenna", "Solar", "Flame"],
  Flame: ["Hammer", "Drill", "Coil", "Horns"],
};

export function moduleId(slot: number, variant: number): ModuleId {
  return slot * VARIANTS_PER_SLOT + variant;
}

function antagonistsOf(name: ModuleName, slot: number, variant: number): ModuleId[] {
  // The commons of a slot form a ring in which each counters the next two, so none is better than another.
  return (
    UNIQUE_ANTAGONISTS[name]?.map((antagonist) => NAMES.flat().indexOf(antagonist)) ??
    [1, 2].map((step) => moduleId(slot, (variant + step) % COMMON_VARIANTS))
  );
}

export const MODULES: readonly Module[] = NAMES.flatMap((names, slot) =>
  names.map((name, variant) => ({
    id: moduleId(slot, variant),
    name,
    slot,
    variant,
    unique: variant === UNIQUE_VARIANT,
    antagonists: antagonistsOf(name, slot, variant),
  })),
);

export const UNIQUE_MODULES: readonly Module[] = MODULES.filter((module) => module.unique);

export function moduleOf(id: ModuleId): Module {
  return lookup(MODULES, id, "module");
}

export function modulesOf(slot: number): Module[] {
  return MODULES.filter((module) => module.slot === slot);
}

export function commonModulesOf(slot: number): Module[] {
  return modulesOf(slot).filter(({ unique }) => !unique);
}

export function uniqueCount(modules: readonly ModuleId[]): number {
  return modules.filter((id) => moduleOf(id).unique).length;
}

/** The modules that strike this one harder. */
export function counteredBy(id: ModuleId): Module[] {
  return MODULES.filter((module) => module.antagonists.includes(id));
}
