import { expect } from "chai";
import { type Abi, decodeEventLog, encodeAbiParameters, type Hex, keccak256, toEventSelector, toHex } from "viem";
import { arenaAbi, beaconAbi, botsAbi } from "#client";
import { decoderOf } from "../src/decoder.ts";
import { arena1Abi, arena2Abi } from "../src/generated/released-abis.ts";

const EVENTS = ([...arenaAbi, ...arena1Abi, ...arena2Abi, ...botsAbi, ...beaconAbi] as Abi).filter(
  (item) => item.type === "event",
);

/** A value that fills its type, and differs for each seed. */
function valueOf(type: string, seed: string, listLength: number): unknown {
  const [, item, length] = /^(.*)\[(\d*)\]$/.exec(type) ?? [];
  if (item) return Array.from({ length: Number(length || listLength) }, (_, at) => valueOf(item, seed + at, 0));
  const hash = keccak256(toHex(seed));
  if (type === "address") return hash.slice(0, 42);
  if (type === "bool") return listLength > 0;
  return type.startsWith("uint") ? BigInt.asUintN(Number(type.slice(4)), BigInt(hash)) : hash;
}

function logOf(event: (typeof EVENTS)[number], listLength: number) {
  const encode = (inputs: typeof event.inputs) =>
    encodeAbiParameters(
      inputs,
      inputs.map(({ type, name }) => valueOf(type, name!, listLength)),
    );
  const indexed = event.inputs.filter((input) => input.indexed).map((input) => encode([input]));
  const topics: [Hex, ...Hex[]] = [toEventSelector(event), ...indexed];
  return { topics, data: encode(event.inputs.filter((input) => !input.indexed)) };
}

describe("The decoder of events", () => {
  it("gives what viem gives, for every event of every version", () => {
    for (const event of EVENTS) {
      for (const log of [logOf(event, 0), logOf(event, 3)]) {
        expect(decoderOf(event)(log), event.name).to.deep.equal(decodeEventLog({ abi: [event], ...log }).args ?? {});
      }
    }
  });

  it("refuses a log that lacks a topic, or the end of a list", () => {
    const event = EVENTS.find(({ name }) => name === "BattleStarted")!;
    const { topics, data } = logOf(event, 3);
    expect(() => decoderOf(event)({ topics: topics.slice(0, 1), data })).to.throw("too short");
    expect(() => decoderOf(event)({ topics, data: data.slice(0, -2) as Hex })).to.throw("too short");
  });
});
