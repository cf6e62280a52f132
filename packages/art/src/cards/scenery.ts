// Flat colors only: a gradient over the whole card would double the time that it takes to draw and to pack.
import { CREAM, GLOW, GOLD, INK, IRON, RED, SHADE, SHINE, STEEL, YELLOW } from "../palette.ts";
import { box, disc, line, type Markup, mirrored, moved, patch, shape, tube } from "../shapes.ts";

export const CARD = { width: 1200, height: 630 } as const;

const SKY = ["#161a3a", "#1d1c48", "#281f55", "#362462", "#472a6c", "#5a3074"];
const HORIZON = 440;

const STARS = line(
  "#fff4dc90",
  4,
  "M330 42h0M62 168h0M214 136h0M880 36h0M1010 128h0M1146 60h0M1120 210h0M420 214h0M770 206h0",
);

const SKYLINE =
  patch(
    "#2b2259",
    "M0 330l60-20v-34h66l20 42 76 12 30-40 60 16 10 50 90 10 38-30 60 38 90 12 66-32 60 18 18-54h76l18 36 78-12 26-50 70 12 12 32 90-26 86 30v104H0z",
  ) +
  patch(
    "#1b1840",
    "M0 440v-62h18v-26h46v36h18a27 30 0 0 1 54 0h16l6-46h42l6 40h20v-18h48v26h18a24 36 0 0 1 48 0h16v-32h44v38h18l12-32h36l12 30h16a27 27 0 0 1 54 0h12v-24h58v14h18v-26h46v32h18a27 30 0 0 1 54 0h16l6-46h42l6 40h20v-18h48v26h18a24 36 0 0 1 48 0h16v-32h44v38h18l12-32h36l12 30h16a27 27 0 0 1 54 0h52v46z",
  ) +
  line(YELLOW, 5, "M33 366h0M49 366h0M240 378h0M258 378h0M650 372h0M666 372h0M858 378h0M876 378h0") +
  line(GLOW, 5, "M168 358h0M186 358h0M368 374h0M388 374h0M786 358h0M804 358h0M986 374h0M1006 374h0");

function hazard(y: number): Markup {
  const stripes = `stroke='#e5b92e' stroke-width='14' stroke-linecap='butt' stroke-dasharray='26'`;
  return (
    patch(INK, `M0 ${y - 13}h1200v26H0`) + `<path ${stripes} transform='translate(0 ${y})skewX(-35)' d='M-20 0h1240'/>`
  );
}

/** The scrapyard at dusk, where battles are fought. */
export const YARD: Markup = [
  ...SKY.map((color, band) => patch(color, `M0 ${band * 62}h1200v${band === SKY.length - 1 ? 130 : 63}H0`)),
  STARS,
  SKYLINE,
  patch("#2c3163", `M0 ${HORIZON}h1200v190H0`),
  hazard(HORIZON),
].join("");

export const SPOTLIGHTS = patch("#fff4dc12", "M250 0h50l290 630H-10zM950 0h-50L610 630h600z");

/** A wall with rays that spread from one point, above a floor. */
export function rays(x: number, y: number, wall: string): Markup {
  const point = (step: number): string =>
    `${Math.round(x + 1100 * Math.cos((step * Math.PI) / 16))} ${Math.round(y + 1100 * Math.sin((step * Math.PI) / 16))}`;
  const wedges = Array.from({ length: 16 }, (_, ray) => `M${x} ${y}L${point(2 * ray)} ${point(2 * ray + 1)}z`);
  return [
    patch(wall, "M0 0h1200v630H0"),
    patch("#ffffff14", wedges.join("")),
    `<circle cx='${x}' cy='${y}' r='232' fill='#ffffff24' stroke='none'/>`,
    shape("#161a3a", "M600-10h610v650H530z"),
    patch("#2c3163", "M0 566h1200v64H0"),
    hazard(617),
    line(INK, 5, "M0 566h1200"),
  ].join("");
}

export function shadow(x: number, y: number, radius: number): Markup {
  return `<ellipse cx='${x}' cy='${y}' rx='${radius}' ry='${radius / 7}' fill='#14122b70' stroke='none'/>`;
}

/** The page's icon, 48 wide. */
export const MASCOT: Markup = `<g stroke-width='3'>${[
  line(INK, 3, "M24 14V7"),
  disc(RED, 24, 6, 4),
  shape(STEEL, "M2 24h44v11H2z"),
  box(YELLOW, 6, 13, 36, 32, 8),
  shape(INK, "M12 22l12 3 12-3v9H12z"),
  patch(GLOW, "M14 25l7 2v2h-7M34 25l-7 2v2h7"),
  line(INK, 3, "M18 38h12"),
].join("")}</g>`;

/** A burst around the origin, for a word or two. */
export const BURST = shape(
  RED,
  "M0-74l16 28 30-16-2 32 32 6-22 24 20 26-32 4 2 32-30-14-14 28-16-28-30 14 4-32-34-4 22-26-22-24 32-6-2-32 30 16z",
);

/** It stands on the origin, and is 200 high. Its emblem is a nut. */
export const TROPHY: Markup = [
  mirrored("trophy", tube(GOLD, 9, "M52-176c50-8 44 62-14 68")),
  shape(GOLD, "M-12-84h24q-2 30 22 44h-68q24-14 22-44z"),
  shape(GOLD, "M-58-190H58C60-120 34-80 0-80s-60-40-58-110z"),
  patch(SHADE, "M38-188h18C58-120 34-82 0-82c26-16 40-50 38-106"),
  line(SHINE, 6, "M-43-170q0 30 10 52"),
  box(YELLOW, -66, -200, 132, 16, 8),
  box(YELLOW, -22, -86, 44, 12, 6),
  moved("translate(0 -138)", shape(CREAM, "M0-26l23 13v26L0 26l-23-13v-26z"), disc(GOLD, 0, 0, 10)),
  box(IRON, -48, -42, 96, 30, 5),
  box(STEEL, -60, -14, 120, 14, 5),
  line(YELLOW, 6, "M-22-27h44"),
].join("");
