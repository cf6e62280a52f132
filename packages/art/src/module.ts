import { lookup, type ModuleId, type ModuleName, moduleOf, STARTER_GENERATION } from "#rules";
import { PAINTS, TRIMS } from "./palette.ts";
import { partOf } from "./parts/index.ts";
import { openOutlined, openSvg } from "./shapes.ts";

/** A square on the bot: its middle and its side. */
type Frame = readonly [x: number, y: number, side: number];

const SLOT_FRAMES: readonly Frame[] = [
  [0, 47, 108],
  [0, 115, 94],
  [60, 124, 84],
  [0, 165, 84],
  [-64, 66, 112],
  [72, 74, 104],
  [2, 51, 74],
];

/** For the parts that reach beyond their slot's frame. */
const OWN_FRAMES: Partial<Record<ModuleName, Frame>> = {
  Horns: [0, 42, 136],
  Arms: [60, 120, 104],
  Treads: [0, 165, 116],
  Hover: [0, 165, 106],
  Crawler: [0, 165, 140],
  Raptor: [-26, 165, 150],
  Chimney: [-60, 54, 126],
  Rotor: [-60, 56, 116],
  Thrust: [76, 90, 146],
  Coil: [72, 66, 112],
  Flame: [74, 62, 116],
  Cyclops: [2, 50, 50],
};

/** One module alone, in a starter's paint. */
export function moduleSvg(id: ModuleId): string {
  const { name, slot } = moduleOf(id);
  const [x, y, side] = OWN_FRAMES[name] ?? lookup(SLOT_FRAMES, slot, "slot");
  const paint = lookup(PAINTS, STARTER_GENERATION, "generation");
  const opening = openSvg(`${x - side / 2} ${y - side / 2} ${side} ${side}`) + openOutlined(paint);
  return `${opening}<g color='${lookup(TRIMS, 0, "trim")}'>${partOf(id)}</g></g></svg>`;
}
