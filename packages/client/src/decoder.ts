// viem works an event's layout out again for each log, which took a sixth of an indexer's time. So the plain types,
// which nearly all logs consist of, are read straight from the hex. The values are those that viem would give.
import { type AbiEvent, type AbiParameter, checksumAddress, decodeAbiParameters, type Hex } from "viem";

const WORD_DIGITS = 64;
/** viem gives a wider number as a bigint. */
const NUMBER_BITS = 48;

/** Reads a value whose head is this word of the data. */
type Reader = (data: Hex, word: number) => unknown;
type Args = Record<string, unknown>;

function digitsAt(data: Hex, word: number): string {
  const start = "0x".length + word * WORD_DIGITS;
  if (!(start + WORD_DIGITS <= data.length)) throw new RangeError("A log is too short for its event.");
  return data.slice(start, start + WORD_DIGITS);
}

function numberAt(data: Hex, word: number): number {
  return Number.parseInt(digitsAt(data, word), 16);
}

function readerOf(type: string): Reader | undefined {
  if (type === "address") return (data, word) => checksumAddress(`0x${digitsAt(data, word).slice(-40)}`);
  if (type === "bytes32") return (data, word) => `0x${digitsAt(data, word)}`;
  if (type === "bool") return (data, word) => numberAt(data, word) === 1;
  const [, bits, brackets, fixedLength] = /^uint(\d+)(\[(\d*)\])?$/.exec(type) ?? [];
  if (!bits) return undefined;
  const item: Reader = Number(bits) <= NUMBER_BITS ? numberAt : (data, word) => BigInt(`0x${digitsAt(data, word)}`);
  if (!brackets) return item;
  return (data, word) => {
    // The head of a list of any length points to that length, which the items follow.
    const first = fixedLength ? word : numberAt(data, word) / 32 + 1;
    const length = fixedLength ? Number(fixedLength) : numberAt(data, first - 1);
    const items = [];
    for (let place = 0; place < length; place++) items.push(item(data, first + place));
    return items;
  };
}

/** Gives a function that adds these parameters to `args`, by name. */
function fillerOf(inputs: readonly AbiParameter[]): (args: Args, data: Hex) => void {
  const fields: { name: string; read: Reader; word: number }[] = [];
  let word = 0;
  for (const { name = "", type } of inputs) {
    const read = readerOf(type);
    if (!read) {
      return (args, data) => {
        decodeAbiParameters(inputs, data).forEach((value, place) => (args[inputs[place]?.name ?? place] = value));
      };
    }
    fields.push({ name, read, word });
    word += Number(/\[(\d+)\]$/.exec(type)?.[1] ?? 1);
  }
  return (args, data) => {
    for (const field of fields) args[field.name] = field.read(data, field.word);
  };
}

export type Decoder = (log: { readonly topics: readonly Hex[]; readonly data: Hex }) => Args;

export function decoderOf({ inputs }: AbiEvent): Decoder {
  const fromTopics = inputs.filter(({ indexed }) => indexed).map((input) => fillerOf([input]));
  const fromData = fillerOf(inputs.filter(({ indexed }) => !indexed));
  return ({ topics, data }) => {
    const args: Args = {};
    fromTopics.forEach((fill, place) => fill(args, topics[place + 1] ?? "0x"));
    fromData(args, data);
    return args;
  };
}
