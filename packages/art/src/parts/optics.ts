import { COPPER, CREAM, GLASS, GLOW, GREEN, INK, IRON, RED, STEEL, YELLOW } from "../palette.ts";
import { disc, line, patch, shape } from "../shapes.ts";

/** Optics sit on any Head, around (2, 52), and look to the right. */
export const OPTICS = {
  Cyclops: [
    disc(CREAM, 2, 51, 17),
    line(RED, 19, "M5 52h0"),
    line(INK, 9, "M6 52h0"),
    line("#fff", 5, "M2 48h0"),
    shape(IRON, "M-15 45a18 18 0 0 1 33-3z"),
  ],
  Visor: [shape(GLASS, "M-33 40l35 4 33-4-3 19-30 5-32-5z"), patch(GLOW, "M-25 46l21 5-2 7-17-3M28 46 8 51l2 7 16-3")],
  Goggles: [
    line(INK, 7, "M-35 52h70"),
    disc(COPPER, -14, 51, 14) + disc(COPPER, 17, 51, 14),
    line(CREAM, 18, "M-14 51h0M17 51h0"),
    line(INK, 10, "M-11 52h0M20 52h0"),
    line("#fff", 3, "M-13 50h0M18 50h0"),
  ],
  Radar: [
    line(INK, 5, "M-28 45l13 3M-22 54v3"),
    disc(STEEL, 11, 50, 18),
    line("#0b5238", 27, "M11 50h0"),
    patch(GREEN, "M11 50V37a13 13 0 0 1 12 8"),
    line(GREEN, 1.5, "M-2 50h26M11 37v26M4 50a7 7 0 1 0 7-7"),
    disc(GREEN, -20, 55, 6),
  ],
  Cluster: [
    shape(GLASS, "M-22 38h48l8 12-12 15h-40l-12-15z"),
    line(YELLOW, 13, "M-7 54h0M11 54h0"),
    line(RED, 7, "M-21 50h0M25 50h0M-13 43h0M17 43h0M2 43h0"),
    line(INK, 3, "M-6 52v4M12 52v4"),
  ],
};
