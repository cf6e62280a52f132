import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type OpenType from "opentype.js";
import type { Font } from "#art";

const require = createRequire(import.meta.url);
const FILE = require.resolve("@expo-google-fonts/lilita-one/400Regular/LilitaOne_400Regular.ttf");
const SIZE = 1000;

let parsed: OpenType.Font | undefined;

/** Read on first use, so that a site starts no slower for it. */
function lilita(): OpenType.Font {
  return (parsed ??= (require("opentype.js") as typeof OpenType).parse(Uint8Array.from(readFileSync(FILE)).buffer));
}

/** The page's display font. */
export const FONT: Font = {
  widthOf: (text) => lilita().getAdvanceWidth(text, SIZE),
  outlineOf: (text) => lilita().getPath(text, 0, 0, SIZE).toPathData(0),
};

/** The text without the accents and symbols that the font lacks. It is empty if a letter would be lost too. */
export function writable(text: string): string {
  const has = (char: string): boolean => lilita().charToGlyphIndex(char) > 0;
  const chars = [...text.normalize("NFC")].flatMap((char) => (has(char) ? [char] : [...char.normalize("NFKD")]));
  if (chars.some((char) => !has(char) && /[\p{L}\p{N}]/u.test(char))) return "";
  return chars.filter(has).join("").replace(/\s+/g, " ").trim();
}
