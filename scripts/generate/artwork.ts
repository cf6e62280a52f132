import { CHOOSERS, TOKEN_LAYERS } from "#art";
import { MODULES, SLOTS } from "#rules";
import { constant, type GeneratedFile, solidityLibrary, starts, table } from "./solidity.ts";

/** Codes below this are ASCII characters. Each later one stands for a pair of earlier codes. */
const FIRST_PHRASE = 128;
const CODES = 256;

interface PackedTexts {
  /** What each code from `FIRST_PHRASE` on stands for. */
  readonly pairs: readonly Uint8Array[];
  readonly texts: readonly Uint8Array[];
}

function commonestPair(texts: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (let at = 0; at + 1 < text.length; at++) {
      const pair = text.slice(at, at + 2);
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** Byte-pair encoding: it shrinks SVG to under half, each text still unpacks alone, and the decoder is tiny. */
function packTexts(plain: readonly string[]): PackedTexts {
  const foreign = plain.find((text) => !/^\p{ASCII}*$/u.test(text));
  if (foreign) throw new RangeError(`Only ASCII can be packed: rewrite "${foreign}".`);
  const pairs: string[] = [];
  let texts = plain;
  for (let code = FIRST_PHRASE; code < CODES; code++) {
    const pair = commonestPair(texts);
    pairs.push(pair);
    texts = texts.map((text) => text.replaceAll(pair, String.fromCharCode(code)));
  }
  const toBytes = (text: string): Uint8Array => Buffer.from(text, "latin1");
  return { pairs: pairs.map(toBytes), texts: texts.map(toBytes) };
}

const BYTES_PER_LINE = 52;

function bytesConstant(name: string, chunks: readonly Uint8Array[]): string {
  const lines =
    Buffer.concat(chunks)
      .toString("hex")
      .match(new RegExp(`.{1,${2 * BYTES_PER_LINE}}`, "g")) ?? [];
  return `bytes internal constant ${name} = ${lines.map((line) => `hex"${line}"`).join("\n")};`;
}

export function artworkTables(): GeneratedFile {
  const options = TOKEN_LAYERS.map((layer) => layer.options);
  const markup = options.flat();
  const { pairs, texts } = packTexts([...markup, ...SLOTS, ...MODULES.map(({ name }) => name)]);
  const choosers = TOKEN_LAYERS.map(({ chooser }) => CHOOSERS.indexOf(chooser));
  return solidityLibrary("ArtTables", "The pieces of a bot's picture and the names of its parts, as packed texts.", [
    constant("LAYERS", TOKEN_LAYERS.length),
    constant("BY_GENERATION", CHOOSERS.indexOf("generation")),
    constant("BY_HAS_UNIQUE", CHOOSERS.indexOf("hasUnique")),
    constant("FIRST_SLOT_NAME", markup.length),
    constant("FIRST_MODULE_NAME", markup.length + SLOTS.length),
    constant("FIRST_PHRASE", FIRST_PHRASE),
    bytesConstant("PAIRS", pairs),
    bytesConstant("TEXTS", texts),
    table("chooser", "layer", choosers),
    table("firstOption", "layer", starts(options)),
    table("start", "text", starts(texts)),
  ]);
}
