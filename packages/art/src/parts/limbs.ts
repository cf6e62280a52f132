import { CREAM, GLOW, GOLD, INK, IRON, PAINT, RED, SHINE, STEEL, TRIM, VIOLET } from "../palette.ts";
import { box, disc, line, mirrored, moved, shape, tube } from "../shapes.ts";

/** Limbs run from the shoulders to hands at (±63, 132), where the right one holds the Weapon. */
export const LIMBS = {
  Claws: [
    mirrored(
      "l",
      tube(STEEL, 6, "M40 100l19 7 3 14"),
      disc(PAINT, 42, 100, 11),
      shape(RED, "M62 118c-22 2-22 28-7 38-2-10 1-17 8-19 7 2 10 9 8 19 15-10 13-37-9-38z"),
      line(SHINE, 3, "M52 131q1-4 4-6"),
      disc(STEEL, 62, 120, 6),
    ),
  ],
  Pistons: [
    mirrored(
      "l",
      tube(STEEL, 5, "M54 106l9 28"),
      moved("rotate(-18 50 100)", box(PAINT, 38, 88, 25, 28, 5), box(TRIM, 37, 110, 27, 8, 2)),
      moved("rotate(-18 64 138)", box(IRON, 50, 129, 29, 20, 4), line(STEEL, 3, "M57 141v3M64 141v3M71 141v3")),
      line(SHINE, 3, "M43 97l2 7"),
    ),
  ],
  Magnets: [
    mirrored(
      "l",
      tube(IRON, 7, "M40 100q20 0 22 18"),
      shape(TRIM, "M33 89q21-3 23 17l-21 5z"),
      shape(RED, "M45 142v-7a18 18 0 0 1 36 0v7H69v-7a6 6 0 0 0-12 0v7z"),
      shape(CREAM, "M45 142h12v10H45zM69 142h12v10H69z"),
      line(GLOW, 2.5, "M52 158l6 4 5-4 5 4 6-4"),
      line(SHINE, 3, "M52 129l4-4"),
    ),
  ],
  Cables: [
    mirrored(
      "l",
      tube(TRIM, 5, "M38 100c22-20 40 0 26 8s-16-4-8-5 8 14 7 26"),
      disc(IRON, 38, 100, 8),
      tube(STEEL, 2, "M58 144v10M68 144v10"),
      shape(PAINT, "M58 124h10l7 10v11H51v-11z"),
      line(SHINE, 3, "M57 136v4"),
    ),
  ],
  Mitts: [
    mirrored(
      "l",
      tube(STEEL, 7, "M40 99l17 9 4 12"),
      box(PAINT, 32, 88, 22, 20, 8),
      shape(TRIM, "M53 122c-14 4-16 20-6 21 2 16 36 16 36-6q0-13-11-17z"),
      line(INK, 3, "M47 143q6-1 6-8"),
      line(SHINE, 4, "M72 129q4 2 4 7"),
      moved("rotate(-10 62 118)", box(CREAM, 50, 113, 25, 10)),
    ),
  ],
  Arms: [
    mirrored(
      "l",
      tube(GOLD, 6, "M32 128l12 16-1 12"),
      box(VIOLET, 34, 150, 18, 15, 6),
      tube(VIOLET, 14, "M44 100l17 10 4 16"),
      shape(GOLD, "M44 88l16-16 2 21M56 94l20-6-10 16"),
      shape(GOLD, "M31 88q32-8 36 20l-32 5z"),
      box(GOLD, 49, 122, 33, 29, 9),
      line(INK, 3, "M58 142v8M66 142v8M74 142v8"),
      line(GLOW, 7, "M47 99h0M66 132h0"),
    ),
  ],
};
