/** Codes below this are ASCII characters. Each later one stands for a pair of earlier codes. */
export const FIRST_PHRASE = 128;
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
export function packTexts(plain: readonly string[]): PackedTexts {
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
