import {
  lookup,
  type ModuleId,
  type ModuleName,
  moduleOf,
  modulesOf,
  SLOTS,
  STARTER_GENERATION,
  type Traits,
} from "#rules";
import { CREAM, GOLD, INK, PAINT, PAINTS, SHADE, TRIMS, WALLS, YELLOW } from "./palette.ts";
import { partOf } from "./parts.ts";
import { line, type Markup, moved, openOutlined, openSvg, patch, shape, SQUARE } from "./shapes.ts";

/** The numerals 0 to 9 as strokes, 10 wide and 16 high. */
const NUMERALS = [
  "M0 3q5-7 10 0v10q-5 7-10 0z",
  "M2 3l4-3v16",
  "M0 3c4-7 14-1 8 5l-8 8h10",
  "M0 0h10L4 6c10 1 6 15-4 8",
  "M8 16V0l-9 11h12",
  "M9 0H1v7c13-4 11 14-1 8",
  "M7 0-1 11c2 8 11 6 11 0S2 6 1 9",
  "M0 0h10L3 16",
  "M5 7c-8-2-4-7 0-7s8 5 0 7c-9 3-5 9 0 9s9-6 0-9",
  "M3 16l8-11C9-3 0-1 0 5s8 5 9 2",
];

function wall(color: string): Markup {
  return patch(color, "M-110-14h220v220h-220");
}

const SPOTLIGHT = line("#ffffff24", 176, "M0 88h0");

const UNIQUE_WALL = "#3b1580";

/** Behind a bot with a unique module, in place of the wall. */
const SUNBURST =
  wall(UNIQUE_WALL) +
  `<circle cy='88' r='80' fill='none' stroke='#6a2bd0' stroke-width='160' stroke-linecap='butt' stroke-dasharray='16.755'/>` +
  line(GOLD, 172, "M0 88h0") +
  line("#ffe9a0", 156, "M0 88h0") +
  patch(
    CREAM,
    "M92-8l3 9 9 3-9 3-3 9-3-9-9-3 9-3M-96 124l2 7 7 2-7 2-2 7-2-7-7-2 7-2M98 146l2 6 6 2-6 2-2 6-2-6-6-2 6-2",
  );

const FLOOR =
  patch("#14122bb0", "M-110 176h220v30h-220") +
  patch(SHADE, "M-70 190a70 8 0 1 0 0-1") +
  patch(INK, "M-110 199h220v7h-220") +
  `<path stroke='${YELLOW}' stroke-width='7' stroke-linecap='butt' stroke-dasharray='10' transform='skewX(-40)' d='M50 202.5h240'/>`;

/** A hexagonal nut in the bot's paint, stamped with its generation. */
const GENERATION_NUT = shape(PAINT, "M-90 161l15 9v17l-15 9-15-9v-17z");

const GENERATION_STAMPS: readonly Markup[] = NUMERALS.map((numeral) =>
  moved("translate(-95 170.5)", line(INK, 3.5, numeral)),
);

type SlotName = (typeof SLOTS)[number];

/** What may decide between the options of a layer. The Artwork contract numbers them in this order. */
export const CHOOSERS = [...SLOTS, "generation", "hasUnique", "nothing"] as const;

/** A picture is one option from each of its layers, joined. */
export interface Layer {
  readonly chooser: (typeof CHOOSERS)[number];
  readonly options: readonly Markup[];
}

function always(markup: Markup): Layer {
  return { chooser: "nothing", options: [markup] };
}

function slotLayer(name: SlotName): Layer {
  return { chooser: name, options: modulesOf(SLOTS.indexOf(name)).map(({ id }) => partOf(id)) };
}

const OPENING: readonly Layer[] = [
  always(openSvg(SQUARE)),
  { chooser: "generation", options: PAINTS.map(openOutlined) },
  { chooser: "Core", options: TRIMS.map((trim) => `<g color='${trim}'>`) },
];
const BACKDROP: readonly Layer[] = [
  { chooser: "Head", options: WALLS.map(wall) },
  { chooser: "hasUnique", options: [SPOTLIGHT, SUNBURST] },
  always(FLOOR),
];
const FIGURE = (["Back", "Drive", "Core", "Head", "Optics", "Weapon", "Limbs"] as const).map(slotLayer);
const MARK: readonly Layer[] = [always(GENERATION_NUT), { chooser: "generation", options: GENERATION_STAMPS }];
const CLOSING = always("</g></g></svg>");

export const TOKEN_LAYERS: readonly Layer[] = [...OPENING, ...BACKDROP, ...FIGURE, ...MARK, CLOSING];

function choose(chooser: Layer["chooser"], { generation, modules }: Traits): number {
  switch (chooser) {
    case "nothing":
      return 0;
    case "generation":
      return generation;
    case "hasUnique":
      return Number(modules.some((id) => moduleOf(id).unique));
    default:
      return moduleOf(lookup(modules, SLOTS.indexOf(chooser), "slot")).variant;
  }
}

function draw(layers: readonly Layer[], traits: Traits): Markup {
  return layers.map(({ chooser, options }) => lookup(options, choose(chooser, traits), chooser)).join("");
}

/** The token's picture, byte for byte what the Artwork contract returns. */
export function botSvg(traits: Traits): string {
  return draw(TOKEN_LAYERS, traits);
}

/** The bot alone, facing right, in the same square as `botSvg`. */
export function figureSvg(traits: Traits): string {
  return draw([...OPENING, ...FIGURE, CLOSING], traits);
}

/** The color behind the bot in its token's picture. */
export function wallOf(traits: Traits): string {
  return choose("hasUnique", traits) ? UNIQUE_WALL : lookup(WALLS, choose("Head", traits), "wall");
}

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
