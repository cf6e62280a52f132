import { CREAM, GLOW, GOLD, INK, IRON, PAINT, SHINE, STEEL, TRIM, VIOLET } from "../palette.ts";
import { box, disc, line, mirrored, moved, patch, shape, tube } from "../shapes.ts";

/** A drive carries the Core from y = 140 and meets the floor at y = 190. */
export const DRIVES = {
  Treads: [
    box(IRON, -20, 138, 40, 18),
    box(IRON, -54, 159, 108, 31, 15),
    line(INK, 21, "M-38 175h76"),
    line(STEEL, 15, "M-38 175h0M-13 175h0M13 175h0M38 175h0"),
    line(INK, 5, "M-38 175h0M-13 175h0M13 175h0M38 175h0"),
    shape(PAINT, "M-38 151h76l12 13H-50z"),
    line(TRIM, 4, "M-16 160l3-5M-2 160l3-5M12 160l3-5"),
  ],
  Wheel: [
    disc(IRON, 0, 164, 27),
    disc(CREAM, 0, 164, 16),
    line(INK, 2.5, "M-15 164h30M-10 154l20 20M10 154l-20 20M0 164v15"),
    shape(PAINT, "M-33 159a34 30 0 0 1 66 0l-12-1q-21-20-42 0z"),
    tube(STEEL, 5, "M0 142v20"),
    disc(TRIM, 0, 164, 6),
    line(SHINE, 3, "M-46 172h12M-42 181h14"),
  ],
  Stilts: [
    mirrored(
      "d",
      tube(STEEL, 4, "M14 142l9 19-3 22"),
      disc(TRIM, 23, 161, 7),
      shape(PAINT, "M10 190v-7q0-6 10-6 19 0 22 13z"),
    ),
    shape(IRON, "M-22 138h44l-8 14h-28z"),
  ],
  Hover: [
    patch("#7dfbff55", "M-26 162h52l14 30h-80"),
    line(GLOW, 3, "M-24 177h48M-15 186h30"),
    box(IRON, -24, 156, 48, 14, 6),
    shape(PAINT, "M-22 140h44q22 6 27 19-49 10-98 0 5-13 27-19z"),
    line(TRIM, 6, "M-28 154h0M-10 156h0M10 156h0M28 154h0"),
  ],
  Crawler: [
    mirrored(
      "d",
      tube(IRON, 5, "M16 150l24 8 14 8"),
      shape(PAINT, "M48 162q20 0 20 28-8-12-22-17z"),
      tube(STEEL, 5, "M10 152l16 12"),
      shape(PAINT, "M22 162q22-4 15 31-6-14-17-19z"),
      line(TRIM, 5, "M29 169h0"),
    ),
    shape(IRON, "M-23 138h46q0 24-23 24t-23-24z"),
    line(TRIM, 6, "M0 153h0"),
  ],
  Raptor: [
    shape(VIOLET, "M-14 140c-22 22-52 26-72 12 8 30 56 30 80 6z"),
    shape(GOLD, "M-86 152l-12-6 4 16 14 1z"),
    moved("translate(-32)", raptorLeg()),
    raptorLeg(),
  ],
};

function raptorLeg(): string {
  return [
    tube(GOLD, 6, "M26 158 8 171l9 13"),
    shape(VIOLET, "M4 140h24q16 14 2 24-20 2-26-24z"),
    shape(CREAM, "M28 181q14-3 17 10H26zM20 180q0-12 12-12-5 5-3 13z"),
    shape(VIOLET, "M7 191q0-13 14-12t10 12z"),
  ].join("");
}
