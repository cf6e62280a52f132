// The font and the renderer are loaded on first use, so a program that serves no site pays for neither.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type OpenType from "opentype.js";
import { type Card, cardSvg, type Font } from "#art";

const require = createRequire(import.meta.url);
const FONT_FILE = require.resolve("@expo-google-fonts/lilita-one/400Regular/LilitaOne_400Regular.ttf");
const FONT_SIZE = 1000;
/** Shortening the paths would take longer than drawing them. opentype.js 2 takes these, but its types are of version 1. */
const PATH_DATA = { decimalPlaces: 0, optimize: false, flipY: false };
const LONGEST_SECONDS = 10;
/** Flat colors pack nearly as well at this level as at the default, and sooner. */
const COMPRESSION_LEVEL = 3;

let parsed: OpenType.Font | undefined;

function lilita(): OpenType.Font {
  parsed ??= (require("opentype.js") as typeof OpenType).parse(Uint8Array.from(readFileSync(FONT_FILE)).buffer);
  return parsed;
}

/** The page's display font. */
export const FONT: Font = {
  widthOf: (text) => lilita().getAdvanceWidth(text, FONT_SIZE),
  outlineOf: (text) =>
    lilita()
      .getPath(text, 0, 0, FONT_SIZE)
      .toPathData(PATH_DATA as never),
};

/** The text without the accents and symbols that the font lacks. It is empty if a letter would be lost too. */
export function writable(text: string): string {
  const has = (char: string): boolean => lilita().charToGlyphIndex(char) > 0;
  const chars = [...text.normalize("NFC")].flatMap((char) => (has(char) ? [char] : [...char.normalize("NFKD")]));
  if (chars.some((char) => !has(char) && /[\p{L}\p{N}]/u.test(char))) return "";
  return chars.filter(has).join("").replace(/\s+/g, " ").trim();
}

export type Png = Buffer<ArrayBuffer>;

/** The drawing and the packing happen in Node's thread pool, so they do not hold up the API. */
export async function paint(card: Card): Promise<Png> {
  const { default: sharp } = await import("sharp");
  // No picture is drawn twice, so its cache would only hold memory.
  sharp.cache(false);
  const picture = sharp(Buffer.from(cardSvg(card, FONT))).timeout({ seconds: LONGEST_SECONDS });
  return picture.png({ compressionLevel: COMPRESSION_LEVEL }).toBuffer();
}
