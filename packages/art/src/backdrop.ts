import { CREAM, GOLD, INK, PAINT, SHADE, YELLOW } from "./palette.ts";
import { line, type Markup, moved, patch, shape } from "./shapes.ts";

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

export function wall(color: string): Markup {
  return patch(color, "M-110-14h220v220h-220");
}

export const SPOTLIGHT = line("#ffffff24", 176, "M0 88h0");

/** Behind a bot with a unique module, in place of the wall. */
export const SUNBURST =
  wall("#3b1580") +
  `<circle cy='88' r='80' fill='none' stroke='#6a2bd0' stroke-width='160' stroke-linecap='butt' stroke-dasharray='16.755'/>` +
  line(GOLD, 172, "M0 88h0") +
  line("#ffe9a0", 156, "M0 88h0") +
  patch(
    CREAM,
    "M92-8l3 9 9 3-9 3-3 9-3-9-9-3 9-3M-96 124l2 7 7 2-7 2-2 7-2-7-7-2 7-2M98 146l2 6 6 2-6 2-2 6-2-6-6-2 6-2",
  );

export const FLOOR =
  patch("#14122bb0", "M-110 176h220v30h-220") +
  patch(SHADE, "M-70 190a70 8 0 1 0 0-1") +
  patch(INK, "M-110 199h220v7h-220") +
  `<path stroke='${YELLOW}' stroke-width='7' stroke-linecap='butt' stroke-dasharray='10' transform='skewX(-40)' d='M50 202.5h240'/>`;

/** A hexagonal nut in the bot's paint, stamped with its generation. */
export const GENERATION_NUT = shape(PAINT, "M-90 161l15 9v17l-15 9-15-9v-17z");

export const GENERATION_STAMPS: readonly Markup[] = NUMERALS.map((numeral) =>
  moved("translate(-95 170.5)", line(INK, 3.5, numeral)),
);
