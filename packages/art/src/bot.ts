import { lookup, MODULES, moduleOf, SLOTS, type Traits } from "#rules";
import { FLOOR, GENERATION_NUT, GENERATION_STAMPS, SPOTLIGHT, SUNBURST, wall } from "./backdrop.ts";
import { PAINTS, TRIMS, WALLS } from "./palette.ts";
import { partOf } from "./parts/index.ts";
import { type Markup, openOutlined, openSvg, SQUARE } from "./shapes.ts";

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
  return { chooser: name, options: MODULES.filter(({ slot }) => SLOTS[slot] === name).map(({ id }) => partOf(id)) };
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
