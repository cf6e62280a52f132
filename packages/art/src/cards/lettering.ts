import { CREAM, INK } from "../palette.ts";
import { box, type Markup, moved } from "../shapes.ts";

/** A font, in thousandths of its size. Words become outlines, so nothing that a user wrote is ever in the markup. */
export interface Font {
  readonly widthOf: (text: string) => number;
  /** Path data, from the left end of the baseline. */
  readonly outlineOf: (text: string) => string;
}

export interface Style {
  /** It is made smaller if the text would be wider than `room`. */
  readonly size: number;
  readonly room?: number;
  readonly color?: string;
  readonly centered?: boolean;
}

export const MUTED = "#b4bce4";
export const PANEL = "#222853";

const EM = 1000;
const CAP_HEIGHT = 0.7;
const PILL = { size: 30, height: 54, padding: 22, gap: 14 };

export class Lettering {
  readonly #font: Font;

  constructor(font: Font) {
    this.#font = font;
  }

  /** `y` is the middle of the capitals. */
  plain(text: string, x: number, y: number, style: Style): Markup {
    return this.#set(text, x, y, style, (path) => `<path stroke='none' d='${path}'/>`);
  }

  /** With an outline and a hard shadow, like the page's headings. */
  bold(text: string, x: number, y: number, style: Style): Markup {
    const shadow = (path: string): Markup =>
      `<path fill='${INK}' stroke-width='130' transform='translate(14 26)' d='${path}'/>`;
    return this.#set(text, x, y, style, (path) => `${shadow(path)}<path stroke='none' d='${path}'/>`);
  }

  /** A heading on one line, or on two if that lets it be larger. */
  heading(text: string, x: number, y: number, style: Style & { readonly room: number }): Markup {
    const sizeOf = (lines: readonly string[]): number => Math.min(...lines.map((it) => this.#sizeOf(it, style)));
    const words = text.split(" ");
    const letters = [...text];
    const half = Math.ceil(letters.length / 2);
    const breaks = words.slice(1).map((_, at) => [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")]);
    const isLongWord = words.length === 1 && sizeOf([text]) < style.size / 3;
    if (isLongWord) breaks.push([letters.slice(0, half).join(""), letters.slice(half).join("")]);
    const lines = breaks.reduce((best, other) => (sizeOf(other) > sizeOf(best) ? other : best), [text]);
    const size = sizeOf(lines);
    return lines
      .map((it, at) => this.bold(it, x, y + (at - (lines.length - 1) / 2) * size, { ...style, size }))
      .join("");
  }

  /** A row of short facts, each in a rounded box. */
  pills(facts: readonly string[], x: number, y: number, room: number, centered = false): Markup {
    let width = -PILL.gap;
    const pills = facts.map((fact) => {
      const left = width + PILL.gap;
      const own = (this.#font.widthOf(fact) * PILL.size) / EM + 2 * PILL.padding;
      width = left + own;
      const plate = box(PANEL, left, -PILL.height / 2, own, PILL.height, PILL.height / 2);
      return plate + this.plain(fact, left + PILL.padding, 0, { size: PILL.size });
    });
    const scale = Math.min(1, room / Math.abs(width));
    return moved(`translate(${centered ? x - (width * scale) / 2 : x} ${y})scale(${scale})`, ...pills);
  }

  #sizeOf(text: string, { size, room = Infinity }: Style): number {
    return Math.min(size, (room * EM) / this.#font.widthOf(text));
  }

  #set(text: string, x: number, y: number, style: Style, draw: (path: string) => Markup): Markup {
    const size = this.#sizeOf(text, style);
    const left = style.centered ? x - (this.#font.widthOf(text) * size) / EM / 2 : x;
    const place = `translate(${left} ${y + (size * CAP_HEIGHT) / 2})scale(${size / EM})`;
    return `<g fill='${style.color ?? CREAM}' transform='${place}'>${draw(this.#font.outlineOf(text))}</g>`;
  }
}
