import { CREAM, GOLD, GREEN, INK, PAINT, RED, SHADE, SHINE, STEEL, TRIM, VIOLET } from "../palette.ts";
import { box, disc, line, mirrored, patch, shape, tube } from "../shapes.ts";

/** A head stands on y = 86, and leaves x -32 to 32, y 38 to 66 clear for the Optics. */
export const HEADS = {
  Dome: [
    mirrored("h", box(TRIM, 34, 52, 13, 22, 5)),
    shape(RED, "M-8 22v-5a8 8 0 0 1 16 0v5z"),
    shape(PAINT, "M-39 70V58a39 38 0 0 1 78 0v12z"),
    patch(SHADE, "M14 23q26 12 24 46h-9q3-30-15-46"),
    line(SHINE, 4, "M-26 37q6-7 15-9"),
    shape(STEEL, "M-41 68h82v6q0 12-14 12h-54q-14 0-14-12z"),
    line(INK, 3, "M-9 75q11 8 22 0"),
  ],
  Crate: [
    tube(STEEL, 3, "M-14 26V15h28v11"),
    box(PAINT, -41, 25, 82, 61, 5),
    patch(SHADE, "M31 26h9v59h-80v-6h71"),
    mirrored("h", shape(TRIM, "M24 25h17v17zM41 71v15H26z")),
    box(CREAM, -17, 70, 36, 11),
    line(INK, 2.5, "M-8 70v11M1 70v11M10 70v11"),
    line(SHINE, 3, "M-18 31h16"),
  ],
  Bucket: [
    tube(STEEL, 2, "M-34 52C-62 20-30-4 8 8s34 26 26 44"),
    shape(PAINT, "M-28 22h56l11 56h-78z"),
    shape(TRIM, "M-28 22h56l2 11h-60z"),
    patch(SHADE, "M19 23h8l11 54H27"),
    line(INK, 2.5, "M-8 72l5-2 5 2 5-2 5 2"),
    box(STEEL, -44, 76, 88, 10, 5),
    line(SHINE, 3, "M-36 81h14"),
  ],
  Wedge: [
    shape(TRIM, "M-11 34-16 4l30 14 3 16z"),
    shape(PAINT, "M-50 22 0 32l50-10-11 44L0 92l-39-26z"),
    patch(SHADE, "M0 33l48-9-10 41L0 90"),
    shape(STEEL, "M-21 71 0 65l21 6v7L0 92l-21-14z"),
    line(INK, 3, "M-9 74v4M0 73v10M9 74v4"),
    line(SHINE, 3, "M-42 29l17 4"),
  ],
  Monitor: [
    line(INK, 4, "M-16 7 0 24 20 5"),
    disc(TRIM, -17, 7, 5) + disc(TRIM, 21, 5, 5),
    box(PAINT, -44, 23, 88, 63, 14),
    patch(SHADE, "M-43 74q3 11 13 11h60q13 0 13-14-5 8-14 8h-60"),
    box("#1d6b62", -36, 31, 72, 45, 10),
    line(GREEN, 3, "M-12 69h5l3 2 6-4 5 4 3-2h5"),
    line(TRIM, 4, "M22 81h0M30 81h0"),
  ],
  Horns: [
    mirrored("h", shape(GOLD, "M30 50C68 48 72 16 52-4c2 22-6 32-26 33z"), line(INK, 2.5, "M43 25l9 16M51 17l12 8")),
    shape(VIOLET, "M-38 44q0-22 38-22t38 22v28L20 88h-40L-38 72z"),
    patch(SHADE, "M22 26q15 6 15 18v28L20 87h-8l17-17V44"),
    shape(GOLD, "M0 10l11 15L0 38l-11-13z"),
    shape(GOLD, "M-26 68l9 6 7-7 4 7H6l4-7 7 7 9-6-4 20h-44z"),
    line(SHINE, 3, "M-30 35q5-5 12-6"),
  ],
};
