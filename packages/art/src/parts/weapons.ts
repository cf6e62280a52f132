import { COPPER, GLOW, GOLD, INK, IRON, PAINT, RED, SHADE, SHINE, STEEL, TRIM, VIOLET, YELLOW } from "../palette.ts";
import { box, disc, line, moved, patch, shape, tube } from "../shapes.ts";

/** Weapons are drawn upright from their grip at the origin, and then put into the right hand. */
function held(...shapes: string[]): string[] {
  return [moved("translate(62 130)rotate(9)", tube(IRON, 6, "M0 6v-50"), ...shapes)];
}

export const WEAPONS = {
  Hammer: held(
    box(STEEL, -22, -82, 44, 36, 3),
    patch(SHADE, "M-21-55h42v8h-42"),
    box(TRIM, -6, -85, 12, 42, 2),
    box(IRON, -28, -85, 10, 42) + box(IRON, 18, -85, 10, 42),
    line(SHINE, 3, "M-13-75v8"),
  ),
  Saw: held(
    shape(
      STEEL,
      "M0-94l5 9 11-5v10l11 1-5 10 9 6-9 5 5 11h-11v11l-11-5-5 9-5-9-11 5v-10l-11-1 5-10-9-6 9-5-5-11h11v-11l11 5z",
    ),
    line(SHINE, 3, "M-15-66q2-9 11-12"),
    box(PAINT, -7, -66, 14, 42, 6),
    disc(RED, 0, -63, 8),
  ),
  Drill: held(
    shape(STEEL, "M-19-46 0-104l19 58z"),
    patch(SHADE, "M0-102l18 55H7"),
    line(INK, 3, "M-16-52l29-11M-11-68l19-9M-6-83l10-6"),
    box(TRIM, -21, -48, 42, 11, 4),
    shape(PAINT, "M-15-37h30l-6 15H-9z"),
  ),
  Cannon: held(
    moved(
      "rotate(11 0 -30)",
      shape(IRON, "M-12-82h24l5 42a17 17 0 0 1-34 0z"),
      box(COPPER, -18, -92, 36, 13, 5),
      box(COPPER, -17, -60, 34, 8, 2),
      line(SHINE, 3, "M-6-74l-1 8"),
      disc(TRIM, 0, -38, 7),
    ),
  ),
  Coil: held(
    tube(STEEL, 6, "M0-30v-40"),
    tube(COPPER, 4, "M-16-32h32M-13-43h26M-10-54h20"),
    disc(GLOW, 0, -76, 15),
    line("#fff", 4, "M-7-78q1-5 6-6"),
    line(YELLOW, 3, "M-18-86l-8-3 4-6-8-5M17-84l7-4-5-6 6-6M0-96l-4-5 7-3-3-6"),
  ),
  Flame: held(
    shape(RED, "M-10-54c-24-14-14-30-10-38l7 9c-4-14 4-27 16-35-2 14 8 18 10 28l8-8c10 20 4 36-11 44z"),
    patch(YELLOW, "M-6-56c-14-12-4-20-3-18 4 0 8-12 9-22 12 14 20 30 6 40"),
    box(VIOLET, -13, -44, 26, 26, 7),
    shape(GOLD, "M-19-58h38l-9 17h-20z"),
    line(GLOW, 7, "M0-31h0"),
  ),
};
