import { CREAM, INK } from "../palette.ts";
import { box, type Markup, moved } from "../shapes.ts";

/** A font, in thousandths of its size. Words become outlines, so nothing that a user wrote is ever in the markup. */
export interface Font {
  readonly widthOf: (text: string) => number;
  /** Path data, from the left end of the baseline. */
  readonly outlineOf: (text: string) => string;
}

interface Style {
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
/** A word that is wider is broken, since whole it would make its heading too small to read. */
const WIDEST_WORD = 12 * EM;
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

  /** A heading as large as its box allows, on as many lines as that takes. `y` is the middle of them all. */
  heading(
    text: string,
    x: number,
    y: number,
    style: Style & { readonly room: number; readonly height: number },
  ): Markup {
    const words = text.split(" ").flatMap((word) => this.#piecesOf(word));
    const widths = words.map(this.#font.widthOf);
    const space = this.#font.widthOf(" ");
    const linesAt = (size: number): string[] => {
      const lines: string[] = [];
      let free = 0;
      for (const [at, width] of widths.entries()) {
        const fits = at > 0 && space + width <= free;
        free = fits ? free - space - width : (style.room * EM) / size - width;
        lines.push(fits ? `${lines.pop()} ${words[at]}` : `${words[at]}`);
      }
      return lines;
    };
    let size = Math.min(style.size, (style.room * EM) / Math.max(...widths));
    while (linesAt(size).length * size > style.height) size *= 0.97;
    const lines = linesAt(size);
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

  #piecesOf(word: string): string[] {
    const letters = [...word];
    const count = Math.max(1, Math.ceil(this.#font.widthOf(word) / WIDEST_WORD));
    const start = (piece: number): number => Math.round((piece * letters.length) / count);
    return Array.from({ length: count }, (_, piece) => letters.slice(start(piece), start(piece + 1)).join(""));
  }

  #set(text: string, x: number, y: number, style: Style, draw: (path: string) => Markup): Markup {
    const width = this.#font.widthOf(text);
    const size = Math.min(style.size, ((style.room ?? Infinity) * EM) / width);
    const left = style.centered ? x - (width * size) / EM / 2 : x;
    const place = `translate(${left} ${y + (size * CAP_HEIGHT) / 2})scale(${size / EM})`;
    return `<g fill='${style.color ?? CREAM}' transform='${place}'>${draw(this.#font.outlineOf(text))}</g>`;
  }
}
