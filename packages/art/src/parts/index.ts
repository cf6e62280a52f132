import { type ModuleId, type ModuleName, moduleOf } from "#rules";
import type { Markup } from "../shapes.ts";
import { BACKS } from "./backs.ts";
import { CORES } from "./cores.ts";
import { DRIVES } from "./drives.ts";
import { HEADS } from "./heads.ts";
import { LIMBS } from "./limbs.ts";
import { OPTICS } from "./optics.ts";
import { WEAPONS } from "./weapons.ts";

const PARTS: Record<ModuleName, readonly Markup[]> = {
  ...HEADS,
  ...CORES,
  ...LIMBS,
  ...DRIVES,
  ...BACKS,
  ...WEAPONS,
  ...OPTICS,
};

/** A module in its place on a bot, which stands on y = 190 with its middle at x = 0. */
export function partOf(id: ModuleId): Markup {
  return PARTS[moduleOf(id).name].join("");
}
