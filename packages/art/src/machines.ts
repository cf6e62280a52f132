import { type MachineId, type MachineName, machineNameOf } from "#rules";
import { COPPER, CREAM, GLASS, GLOW, GREEN, INK, IRON, PAINT, RED, SHADE, SHINE, STEEL, YELLOW } from "./palette.ts";
import { box, disc, line, type Markup, mirrored, openOutlined, openSvg, patch, shape, SQUARE, tube } from "./shapes.ts";

const RUST = "#c4632f";
const MOSS = "#7f9c55";
const SLAG = "#7b6f94";
const EMBER = "#ff8a2b";

/** Every wild machine glares with the same red eye. */
function eye(x: number, y: number, radius: number): Markup {
  return disc(RED, x, y, radius) + line(YELLOW, radius * 0.8, `M${x - radius / 5} ${y}h0`);
}

/** They face left, stand on y = 190 like the bots, and are painted with rust. */
const DRAWINGS: Record<MachineName, readonly Markup[]> = {
  "Rust Mite": [
    tube(STEEL, 4, "M-12 166l-20 6-6 16M10 168l2 20M30 164l22 8 6 16"),
    tube(STEEL, 2, "M-44 138q-6-24-26-24M-34 134q2-24-12-34"),
    shape(IRON, "M-8 122l4-18 12 14 14-14 4 18 18-6-4 20z"),
    shape(PAINT, "M-32 170c-8-70 92-70 84 0z"),
    line(SHADE, 13, "M8 138h0M32 152h0") + line(SHADE, 8, "M12 159h0"),
    line(SHINE, 4, "M-16 136q4-7 12-10"),
    shape(CREAM, "M-56 162q-20 6-12 22 4-10 16-12zM-42 170q-10 10 2 18 0-10 8-16z"),
    disc(IRON, -40, 153, 21),
    eye(-46, 150, 9),
  ],
  "Spark Wasp": [
    shape("#7dfbffaa", "M0 96C-26 30 24 10 22 52c40-34 62 14-16 48z"),
    line(INK, 2, "M3 94 22 52"),
    tube(STEEL, 3, "M-12 122l-12 16 6 10M4 124l-4 18 8 8"),
    shape(STEEL, "M38 150 8 180l48-22z"),
    shape(YELLOW, "M14 100c40-20 80 26 44 60-26 6-48-24-44-60z"),
    line(INK, 8, "M22 124q22 2 32-20M36 148q22-2 32-20"),
    disc(IRON, -2, 108, 20),
    tube(STEEL, 2, "M-40 84q-8-22-28-20"),
    shape(YELLOW, "M-16 92q-18-22-42-2l-4 28 18 10q30-8 28-36z"),
    eye(-43, 102, 11),
    line(GLOW, 3, "M0 178l-12-8-2 12-14-6M-72 58l-10-6 2 12-12-2"),
  ],
  "Scrap Hound": [
    tube(STEEL, 4, "M62 116q24-8 20-36"),
    tube(IRON, 9, "M-6 146l6 20-8 18M44 142l22 18v24"),
    box(PAINT, -30, 106, 96, 46, 16),
    box(STEEL, 8, 106, 26, 22, 2) + line(INK, 3, "M15 114h0M27 121h0"),
    tube(STEEL, 10, "M-18 140l-10 22-2 22h-10M46 138l-8 24 10 22H36"),
    disc(IRON, 47, 136, 12),
    tube(RED, 8, "M-14 96l-14 38"),
    shape(IRON, "M-40 80l18-30 8 42z"),
    shape(STEEL, "M-32 118l-54 14 4 12 50-8z"),
    shape(CREAM, "M-90 112l7 14 7-12 7 11 7-11 7 9 5-11z"),
    shape(PAINT, "M-16 84q-26-14-46 8l-32 6v16h44l16 10q20-14 18-40z"),
    line(INK, 11, "M-93 100h0"),
    eye(-48, 97, 8) + line(INK, 5, "M-60 94l22-10"),
  ],
  "Wire Serpent": [
    tube(MOSS, 20, "M84 152q4 26-30 26H-8c-36 0-30-34 6-36 50-4 44-70-16-68"),
    line(INK, 3, "M52 168v20M26 168v20M0 168v20M-16 160h-20M0 132l2 20M20 118l16 10M18 92l16-12"),
    tube(STEEL, 2, "M78 138v-16M90 138v-16") + box(IRON, 71, 134, 26, 20, 5),
    line(GLOW, 3, "M84 114l-6-10 12-4-6-12"),
    line(RED, 4, "M-50 92l-30 10-10-4m10 4-6 8"),
    shape(STEEL, "M-14 84l-50 22 6 8 48-18z"),
    shape(CREAM, "M-70 78l4 18 8-18M-54 80l4 12 6-12"),
    shape(MOSS, "M-2 62q-24-26-60-2l-16 20 64 6q16-8 12-24z"),
    eye(-38, 66, 9) + line(INK, 5, "M-52 62l24-9"),
  ],
  Sentry: [
    tube(IRON, 7, "M6 130l-34 26-8 30h-12M6 130l38 26 8 30h12M6 130v56"),
    box(STEEL, -10, 108, 32, 32, 6),
    tube(STEEL, 2, "M34 56V24") + disc(RED, 34, 22, 6),
    box(STEEL, -82, 88, 60, 13) + box(IRON, -94, 84, 22, 21),
    box(MOSS, -40, 50, 92, 64, 20),
    patch(SHADE, "M-38 100h88q-4 13-18 13h-52q-14 0-18-13"),
    line(YELLOW, 6, "M20 72l10 10-10 10M34 72l10 10-10 10"),
    disc(GLASS, -14, 78, 20),
    eye(-16, 78, 12),
  ],
  "Slag Crab": [
    mirrored(
      "m",
      tube(IRON, 6, "M40 160l34 2 12 26M28 168l26 6 4 14"),
      tube(STEEL, 8, "M46 140l30-10 2-20"),
      shape(PAINT, "M78 118c-34-4-32-46-12-58-2 16 2 26 12 28 8-4 10-12 8-22 24 16 20 50-8 52z"),
      tube(STEEL, 3, "M14 120l4-20"),
      eye(18, 96, 10),
    ),
    shape(SLAG, "M-58 150l14-28 24-8h40l24 8 14 28-24 22h-68z"),
    line(EMBER, 4, "M-34 124l8 12-10 10M6 118l-4 12 12 6M36 126l-4 14 14 8"),
    shape(CREAM, "M-18 154h36l-6 11-6-7-6 7-6-7-6 7z"),
  ],
  Harvester: [
    tube(IRON, 9, "M62 96V44l12-10"),
    shape(MOSS, "M-26 160V112l10-52h52l6 36h44v64z"),
    patch(SHADE, "M-24 142H84v16H-24"),
    shape(GLASS, "M-9 70h36l5 34h-48z"),
    eye(-1, 90, 7) + eye(18, 90, 7) + line(INK, 4, "M-10 79l18 6 19-6"),
    line(YELLOW, 5, "M46 108h30M46 119h30"),
    disc(IRON, 52, 160, 30) + disc(YELLOW, 52, 160, 13) + disc(IRON, -4, 172, 18) + disc(YELLOW, -4, 172, 7),
    shape(STEEL, "M-62 108l8 18 20-6-6 20 18 8-18 8 6 20-20-6-8 18-8-18-20 6 6-20-18-8 18-8-6-20 20 6z"),
    tube(RED, 8, "M-62 148l44-22"),
    disc(IRON, -62, 148, 10),
  ],
  "Pile Driver": [
    tube(STEEL, 10, "M-58 30v96"),
    shape(YELLOW, "M-76 14H8l50 90H26L-6 42h-70z"),
    line(INK, 6, "M-62 38l12-20M-40 38l12-20M-18 38l12-20"),
    box(IRON, -90, 96, 64, 52, 5),
    shape(STEEL, "M-82 148h48l-24 36z"),
    line(SHINE, 4, "M-80 106v22"),
    box(PAINT, -6, 96, 88, 66, 10),
    box(GLASS, 2, 108, 50, 26, 6) + eye(16, 121, 8) + eye(37, 121, 8),
    line(INK, 3, "M10 146h34M64 112v34M72 112v34"),
    box(IRON, -20, 160, 116, 30, 15),
    line(STEEL, 14, "M-4 175h0M24 175h0M52 175h0M80 175h0"),
  ],
  "Furnace Bull": [
    shape(EMBER, "M16 50q-14-16 2-36 2 14 12 14 12 12 0 22z") + box(IRON, 10, 48, 26, 34),
    tube(STEEL, 3, "M80 104q22 6 16 40") + disc(EMBER, 95, 148, 7),
    tube(IRON, 15, "M4 150l6 32M50 150l-6 32"),
    shape(PAINT, "M-44 104q6-40 52-32l52 12q26 6 24 40-2 32-26 34h-82z"),
    tube(STEEL, 15, "M-20 150l-8 32M66 146l8 36"),
    box(GLASS, 4, 104, 52, 36, 8),
    patch(EMBER, "M8 136v-14l8 4 8-16 10 14 10-12 8 24"),
    line(INK, 4, "M17 106v32M30 106v32M43 106v32"),
    shape(CREAM, "M-72 104q-32-8-24-52 8 26 32 32zM-34 104q34-10 20-54-4 26-28 34z"),
    shape(IRON, "M-82 92q28-16 56 0l-6 48h-46z"),
    box(COPPER, -82, 128, 52, 28, 13) + line(INK, 7, "M-68 140h0M-48 140h0"),
    tube(YELLOW, 3, "M-66 154a9 9 0 1 0 16 0"),
    eye(-68, 111, 7) + eye(-43, 111, 7) + line(INK, 5, "M-79 99l23 9 24-9"),
  ],
  Colossus: [
    mirrored(
      "m",
      shape(IRON, "M10 126h32l6 46H10z") + shape(SLAG, "M6 168h44l10 22H6z"),
      tube(IRON, 20, "M70 56l10 60"),
      box(SLAG, 58, 104, 46, 54, 12) + line(INK, 3, "M73 144v12M89 144v12"),
      shape(STEEL, "M62 24l12-28 14 34z"),
    ),
    shape(SLAG, "M-58 30H58l-4 56-20 46h-68l-20-46z"),
    patch(SHADE, "M-46 102h92l-13 29h-66"),
    mirrored("n", shape(PAINT, "M44 22q54-6 56 46l-52 4z"), line(CREAM, 4, "M60 60h0M74 59h0M88 58h0")),
    disc(IRON, 0, 88, 22) + disc(EMBER, 0, 88, 12),
    line(GREEN, 5, "M-46 78l6 10M38 110l-4 10"),
    shape(STEEL, "M-26 6l13 8L0 0l13 14 13-8v40L14 58h-28l-12-12z"),
    box(GLASS, -20, 24, 40, 16, 6) + eye(-4, 32, 8),
    line(INK, 3, "M-8 47v6M0 47v6M8 47v6"),
  ],
};

/** A wild machine of the Gauntlet, facing left, to the same scale as `figureSvg`. */
export function machineSvg(id: MachineId): string {
  return `${openSvg(SQUARE)}${openOutlined(RUST)}${DRAWINGS[machineNameOf(id)].join("")}</g></svg>`;
}
