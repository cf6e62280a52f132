import { INK, PAINT } from "./palette.ts";

/** SVG markup. It has no style sheet and no text, so it looks the same under any policy and without any font. */
export type Markup = string;

/** The view box of a whole bot or machine. */
export const SQUARE = "-110 -14 220 220";

const OUTLINE = 4;

function filled(color: string): string {
  return color === PAINT ? "" : ` fill='${color}'`;
}

/** Opens the group that gives every shape its outline and its paint. */
export function openOutlined(paint: string): Markup {
  return `<g fill='${paint}' stroke='${INK}' stroke-width='${OUTLINE}' stroke-linejoin='round' stroke-linecap='round'>`;
}

export function openSvg(viewBox: string): Markup {
  return `<svg xmlns='http://www.w3.org/2000/svg' viewBox='${viewBox}'>`;
}

export function shape(color: string, path: string): Markup {
  return `<path${filled(color)} d='${path}'/>`;
}

export function box(color: string, x: number, y: number, width: number, height: number, radius = 3): Markup {
  return `<rect${filled(color)} x='${x}' y='${y}' width='${width}' height='${height}' rx='${radius}'/>`;
}

export function disc(color: string, x: number, y: number, radius: number): Markup {
  return `<circle${filled(color)} cx='${x}' cy='${y}' r='${radius}'/>`;
}

/** A patch of color with no outline: a shadow, a shine, a marking. */
export function patch(color: string, path: string): Markup {
  return `<path${filled(color)} stroke='none' d='${path}'/>`;
}

/** A stroke with round ends, so that a segment of no length (`h0`) is a dot. */
export function line(color: string, width: number, path: string): Markup {
  return `<path fill='none' stroke='${color}' stroke-width='${width}' d='${path}'/>`;
}

/** A stroke with an outline: a pipe, a cable, a leg. */
export function tube(color: string, width: number, path: string): Markup {
  return line(INK, width + 2 * OUTLINE - 1, path) + line(color, width, path);
}

export function moved(transform: string, ...shapes: Markup[]): Markup {
  return `<g transform='${transform}'>${shapes.join("")}</g>`;
}

/** The shapes and their mirror image across x = 0. No other part of the same picture may use the id. */
export function mirrored(id: string, ...shapes: Markup[]): Markup {
  return `<g id='${id}'>${shapes.join("")}</g><use href='#${id}' transform='scale(-1 1)'/>`;
}

export function svgDataUri(svg: Markup): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
