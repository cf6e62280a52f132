import { CHOOSERS, TOKEN_LAYERS } from "#art";
import { MODULES, SLOTS } from "#rules";
import { FIRST_PHRASE, packTexts } from "./phrases.ts";
import { constant, type GeneratedFile, solidityLibrary, table } from "./solidity.ts";

const BYTES_PER_LINE = 52;

function bytesConstant(name: string, chunks: readonly Uint8Array[]): string {
  const lines =
    Buffer.concat(chunks)
      .toString("hex")
      .match(new RegExp(`.{1,${2 * BYTES_PER_LINE}}`, "g")) ?? [];
  return `bytes internal constant ${name} = ${lines.map((line) => `hex"${line}"`).join("\n")};`;
}

/** Where each list starts when they are laid end to end, and then where the last one ends. */
function starts(lists: readonly ArrayLike<unknown>[]): number[] {
  let end = 0;
  return [0, ...lists.map(({ length }) => (end += length))];
}

export function artworkTables(): GeneratedFile[] {
  const options = TOKEN_LAYERS.map((layer) => layer.options);
  const markup = options.flat();
  const { pairs, texts } = packTexts([...markup, ...SLOTS, ...MODULES.map(({ name }) => name)]);
  const choosers = TOKEN_LAYERS.map(({ chooser }) => CHOOSERS.indexOf(chooser));
  return [
    solidityLibrary("ArtTables", "The pieces of a bot's picture and the names of its parts, as packed texts.", [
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
    ]),
  ];
}
