import { type Hex, type Persona, personaOf } from "#rules";
import { COPPER, CREAM, GLASS, GLOW, INK, IRON, PAINT, STEEL, YELLOW } from "./palette.ts";
import { disc, line, type Markup, mirrored, openOutlined, openSvg, patch, shape } from "./shapes.ts";

const BACKGROUNDS: Record<Persona["color"], string> = {
  Amber: "#f5a81c",
  Azure: "#2f7bf5",
  Coral: "#ff7566",
  Fern: "#17a36b",
  Lilac: "#b996f7",
  Lime: "#a9dd3c",
  Mint: "#8cedc4",
  Peach: "#ffbf9b",
  Plum: "#8a3a9e",
  Ruby: "#d62450",
  Sky: "#7fd2ff",
  Teal: "#129aa6",
};

const PINK = "#ffa3b8";
const BROWN = "#9c6238";
const ORANGE = "#ff8a2b";

const ROUND_EAR = disc(PAINT, 25, -23, 11);
const POINTED_EAR = shape(PAINT, "M9-26l23-19 2 37z");
const CHEEK = patch(CREAM, "M0 14Q16 0 32 8 28 28 0 28");
const SNOUT = patch(CREAM, "M0 6c18 0 18 22 0 22");
const WHISKERS = line(INK, 2, "M22 13l18-3M22 18l17 4");
const NOSE = line(INK, 3, "M-4 11h8l-4 4zM-7 20q5 3 7-3 2 6 7 3");

/** The right half of an animal: what is behind its head, and what is on its face. Its nose is whole. */
type Animal = readonly [fur: string, behind: Markup, face: Markup, nose?: Markup];

const ANIMALS: Record<Persona["animal"], Animal> = {
  Bear: [BROWN, ROUND_EAR, SNOUT],
  Cat: [CREAM, shape(COPPER, "M12-26l20-14 2 32z"), WHISKERS],
  Fox: [ORANGE, POINTED_EAR + shape(CREAM, "M30 0l14 12-20 10z"), CHEEK],
  Hare: ["#d9b48a", shape(PAINT, "M6-24C6-62 36-62 24-20z") + line(PINK, 5, "M17-32l2-10"), SNOUT],
  Koala: [STEEL, disc(PAINT, 31, -14, 16) + line(CREAM, 16, "M33-14h0"), "", line(INK, 14, "M0 8v9")],
  Lion: ["#ffd070", shape(BROWN, "M-1-36l17-8 8 11 17 2-2 16 9 12-7 14 2 16-17 3-8 11H-1"), SNOUT],
  Mouse: [STEEL, disc(PAINT, 28, -25, 17) + line(PINK, 20, "M29-26h0"), WHISKERS],
  Otter: [BROWN, disc(PAINT, 32, -10, 7), CHEEK + WHISKERS],
  Owl: [COPPER, shape(PAINT, "M14-26l24-9-6 26z"), line(CREAM, 26, "M14 3h0"), shape(YELLOW, "M-6 11H6L0 23z")],
  Panda: ["#fff", disc(GLASS, 25, -23, 11), line(GLASS, 15, "M14 1l3 5")],
  Tiger: [ORANGE, ROUND_EAR, SNOUT + line(INK, 4, "M33-2l-8 1M33 7l-9 0M29 16l-7-2")],
  Wolf: ["#8490b8", POINTED_EAR + shape(PAINT, "M30-4l13 10-6 4 4 8-17 5z"), CHEEK],
};

const OVERALLS = shape(IRON, "M-32 50q0-26 32-26t32 26z") + line(YELLOW, 5, "M-16 34v12M16 34v12");
const HEAD = shape(PAINT, "M0-28C24-28 34-12 34 4 34 22 18 30 0 30S-34 22-34 4C-34-12-24-28 0-28z");
const EYE = line(INK, 8, "M14 2h0") + line("#fff", 3, "M15 1h0");
const GOGGLE = line(INK, 6, "M0-20q18-1 28 5") + disc(GLOW, 10, -21, 8);

export function backgroundOf(address: Hex): string {
  return BACKGROUNDS[personaOf(address).color];
}

/** A mechanic with goggles: the animal of the player's generated name, on its color. It may be cut to a circle. */
export function playerSvg(address: Hex): string {
  const { color, animal } = personaOf(address);
  const [fur, behind, face, nose = NOSE] = ANIMALS[animal];
  return [
    openSvg("-54 -58 108 108"),
    openOutlined(fur),
    patch(BACKGROUNDS[color], "M-54-58H54V50H-54"),
    OVERALLS,
    mirrored("a", behind),
    HEAD,
    mirrored("b", face, EYE, GOGGLE),
    nose,
    "</g></svg>",
  ].join("");
}
