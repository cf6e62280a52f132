import { type ModuleId, type ModuleName, moduleOf } from "#rules";
import {
  BLUE,
  COPPER,
  CREAM,
  GLASS,
  GLOW,
  GOLD,
  GREEN,
  INK,
  IRON,
  PAINT,
  RED,
  SHADE,
  SHINE,
  STEEL,
  TRIM,
  VIOLET,
  YELLOW,
} from "./palette.ts";
import { box, disc, line, type Markup, mirrored, moved, patch, shape, tube } from "./shapes.ts";

/** Weapons are drawn upright from their grip at the origin, and then put into the right hand. */
function held(...shapes: string[]): string[] {
  return [moved("translate(62 130)rotate(9)", tube(IRON, 6, "M0 6v-50"), ...shapes)];
}

function raptorLeg(): string {
  return [
    tube(GOLD, 6, "M26 158 8 171l9 13"),
    shape(VIOLET, "M4 140h24q16 14 2 24-20 2-26-24z"),
    shape(CREAM, "M28 181q14-3 17 10H26zM20 180q0-12 12-12-5 5-3 13z"),
    shape(VIOLET, "M7 191q0-13 14-12t10 12z"),
  ].join("");
}

const PARTS: Record<ModuleName, readonly Markup[]> = {
  // A head stands on y = 86, and leaves x -32 to 32, y 38 to 66 clear for the Optics.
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

  // A core spans y 86 to 144, with shoulders at x = ±34.
  Boiler: [
    box(COPPER, -37, 86, 74, 58, 25),
    patch(SHADE, "M24 92q12 8 12 25-1 26-26 26 22-16 14-51"),
    line(INK, 3, "M-33 101h66"),
    line(CREAM, 3, "M-20 95h0M-7 95h0M7 95h0M20 95h0"),
    shape(GLASS, "M-19 136v-13a19 15 0 0 1 38 0v13z"),
    patch(RED, "M-16 134l1-14 7 4 8-13 7 12 8-4 1 15"),
    patch(YELLOW, "M-9 134l9-13 9 13"),
    line(INK, 3, "M-7 110v26M7 110v26"),
  ],
  Battery: [
    box(PAINT, -35, 88, 70, 55, 7),
    shape(TRIM, "M-35 102v-7q0-7 7-7h56q7 0 7 7v7z"),
    patch(SHADE, "M27 89h7v53h-68v-5h61"),
    line(INK, 2.5, "M-22 95h7M15 95h7M18.5 92v6"),
    box(GLASS, -25, 109, 50, 25, 4),
    patch(GREEN, "M-21 113h9v17h-9M-10 113h9v17h-9M1 113h9v17H1"),
    patch(YELLOW, "M20 111l-8 12h4l-1 10 8-13h-4"),
  ],
  Reactor: [
    shape(PAINT, "M-32 86h64l8 14-17 44h-46l-17-44z"),
    patch(SHADE, "M25 87h7l7 13-17 43h-8l17-43"),
    disc(TRIM, 0, 114, 22),
    disc(GLOW, 0, 114, 14),
    patch(INK, "M0 114l-6-11h12zl12 0-6 11zl-6 11-6-11z"),
    line("#fff", 6, "M0 114h0"),
  ],
  Gearbox: [
    shape(PAINT, "M-26 86h52l11 11v36l-11 11h-52l-11-11V97z"),
    box(GLASS, -28, 95, 56, 40, 8),
    line(TRIM, 5, "M-10 99v30M-25 114H5M-21 103l22 22M-21 125l22-22"),
    line(TRIM, 23, "M-10 114h0"),
    line(STEEL, 4, "M15 111v20M5 121h20M8 114l14 14M8 128l14-14"),
    line(STEEL, 14, "M15 121h0"),
    line(INK, 7, "M-10 114h0M15 121h0"),
    line(RED, 6, "M18 102h0"),
  ],
  Vault: [
    box(IRON, -39, 86, 78, 58, 5),
    box(PAINT, -30, 93, 60, 44, 4),
    patch(SHADE, "M22 94h7v42h-58v-5h51"),
    box(STEEL, -35, 99, 9, 10, 2) + box(STEEL, -35, 121, 9, 10, 2),
    tube(STEEL, 3, "M-11 102l26 26M-11 128l26-26"),
    disc(TRIM, 2, 115, 11),
    line(INK, 4, "M2 115l3-4"),
  ],
  Joystick: [
    shape(VIOLET, "M-34 86h68l6 40-12 18h-56l-12-18z"),
    patch(SHADE, "M25 87h8l6 39h-9"),
    shape(GOLD, "M-35 120h70l8 13-5 11h-76l-5-11z"),
    line(INK, 3, "M-42 134h84"),
    tube(STEEL, 4, "M-10 126l-4-18"),
    disc(RED, -15, 103, 11),
    line(SHINE, 4, "M-20 100l2-2"),
    disc(GLOW, 11, 110, 6) + disc(GREEN, 23, 100, 6),
    line(VIOLET, 6, "M10 127h4M24 127h4"),
  ],

  // Limbs run from the shoulders to hands at (±63, 132), where the right one holds the Weapon.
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

  // A drive carries the Core from y = 140 and meets the floor at y = 190.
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

  // A back rises behind the left shoulder, because the Weapon takes the right.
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

  // Optics sit on any Head, around (2, 52), and look to the right.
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

/** A module in its place on a bot, which stands on y = 190 with its middle at x = 0. */
export function partOf(id: ModuleId): Markup {
  return PARTS[moduleOf(id).name].join("");
}
