import {
  BLUE,
  COPPER,
  CREAM,
  GLOW,
  GOLD,
  GREEN,
  INK,
  IRON,
  PAINT,
  RED,
  SHINE,
  STEEL,
  TRIM,
  VIOLET,
  YELLOW,
} from "../palette.ts";
import { box, disc, line, mirrored, moved, patch, shape, tube } from "../shapes.ts";

/** A back rises behind the left shoulder, because the Weapon takes the right. */
export const BACKS = {
  Antenna: [
    tube(STEEL, 3, "M-52 100l-16-62"),
    tube(STEEL, 2, "M-75 59l22-6M-68 72l15-4"),
    disc(RED, -69, 34, 8),
    line(YELLOW, 3, "M-83 25q-5 11 1 20M-91 19q-8 17 2 33"),
    box(IRON, -64, 80, 36, 40, 6),
    line(GREEN, 4, "M-57 87h0"),
  ],
  Chimney: [
    line(CREAM, 17, "M-72 24h0M-83 15h0M-70 11h0") + line(CREAM, 9, "M-90-1h0"),
    tube(IRON, 15, "M-30 104q-36 4-36-24V50"),
    box(COPPER, -77, 68, 22, 8, 2),
    shape(COPPER, "M-83 36h34l-5 17h-24z"),
    line(SHINE, 3, "M-75 42l1 5"),
  ],
  Solar: [
    tube(STEEL, 5, "M-34 108-68 70"),
    moved(
      "rotate(-18 -68 60)",
      box(STEEL, -92, 28, 46, 62, 4),
      patch(BLUE, "M-87 33h36v52h-36"),
      line(GLOW, 1.5, "M-75 34v50M-63 34v50M-86 46h34M-86 59h34M-86 72h34"),
      patch(SHINE, "M-87 55l24-22h10l-34 32"),
    ),
  ],
  Rotor: [
    tube(STEEL, 4, "M-60 90V16"),
    shape(TRIM, "M-60 16c-48-20-48 10 0 0 48-20 48 10 0 0z"),
    disc(RED, -60, 15, 6),
    line(SHINE, 2.5, "M-96 26q10 4 22 4M-44 1q10 0 18 2"),
    shape(PAINT, "M-73 100V78a13 14 0 0 1 26 0v8h16v24z"),
    line(INK, 3, "M-66 79h12M-66 86h12"),
  ],
  Tanks: [
    tube(STEEL, 2, "M-76 52V42q13-16 24-4"),
    box(GREEN, -64, 42, 26, 70, 13),
    box(RED, -88, 52, 26, 64, 13),
    shape(CREAM, "M-88 74h26v14h-26z"),
    line(SHINE, 3, "M-81 67q0-6 4-8"),
    line(INK, 6, "M-75 81h0"),
  ],
  Thrust: [
    mirrored(
      "b",
      shape(GOLD, "M40 92 100 22l-3 30-11 4 9 4-7 18-11 2 6 6-20 16z"),
      moved(
        "rotate(-20 66 90)",
        shape(GLOW, "M57 110q-5 22 9 50 14-28 9-50z"),
        patch("#fff", "M62 112q-2 12 4 26 6-14 4-26"),
        shape(VIOLET, "M53 104V70q2-18 13-26 11 8 13 26v34z"),
        shape(GOLD, "M55 102h22l4 11H51zM54 66q3-15 12-22 9 7 12 22z"),
      ),
    ),
  ],
};
