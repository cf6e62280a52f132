// What the client's arguments must be, beside the shapes that it shares with the rules.
import {
  type Abi,
  type AbiFunction,
  type AbiParameter,
  encodeAbiParameters,
  getAbiItem,
  isAddress,
  isHash,
  isHex,
} from "viem";
import { STARTER_CLASS } from "#rules";
import {
  callable,
  generation,
  heat,
  id,
  isUnsigned,
  list,
  modules,
  object,
  optional,
  type Shape,
  where,
  whole,
} from "#rules/arguments";
import { KINDS } from "./api/types.ts";
import { arenaAbi } from "./generated/abis.ts";
import { TICKET_MODES } from "./model/ticket.ts";

export * from "#rules/arguments";

const unsigned = where("a bigint from 0", isUnsigned);
export const big: Shape = (value) => BigInt(unsigned(value) as string);
export const flag = where("true or false", (value) => typeof value === "boolean");
export const hex = where("hex, beginning with 0x", isHex);
export const hash = where("32 bytes of hex, beginning with 0x", (value) => isHash(String(value)));
export const url = where("a URL", (value) => URL.canParse(String(value)));
/** In a page it may be a path, or empty. */
export const origin = where(
  "a site's URL, beginning with http:// or https://",
  (value) => typeof value === "string" && /^(https?:\/\/|[./]|$)/i.test(value),
);
export const signal = where(
  "an AbortSignal",
  (value) => value === undefined || value === null || value instanceof AbortSignal,
);
export const address = where("an address, in lower case or with a right checksum", (value) => isAddress(String(value)));
export const contract = where("an address", (value) => isAddress(String(value), { strict: false }));

export function oneOf(choices: readonly unknown[]): Shape {
  return where(`one of ${choices.join(", ")}`, (value) => choices.includes(value));
}

export const kind = oneOf(KINDS);
export const botId = whole(1, 2 ** 32 - 1);
export const leagueId = whole(0, 255);
export const poolClass = whole(0, STARTER_CLASS);
export const token = { id: botId, generation, modules };
const tactics = whole(0, 2 ** 16 - 1);
export const entry = object({
  league: leagueId,
  squad: list(botId, 1),
  tactics: optional(tactics),
  mode: optional(oneOf(TICKET_MODES)),
});

const chainTime = whole(0, 2 ** 40 - 1);
const squad = list(object({ id, generation, modules, bornAt: chainTime, heat }), 1);
export const refereeInputs = object({ startedAt: chainTime, entrants: list(object({ squad, tactics }), 4, 4) });

export const contracts = object({ arena: contract });
export const prices = object({ entryFee: big, starterPrice: big, keeperShare: big, forgePrice: big });
export const deployment = object({
  contracts,
  parameters: object({ entryFee: big, starterPrice: big }),
});
const reader = { client: object({ request: callable }), blockNumber: optional(big) };
/** A connection whose deployment is not read. */
export const node = object(reader);
export const connection = object({ ...reader, deployment: object({ contracts: object() }) });

function functionOf(name: unknown): AbiFunction | undefined {
  const abi: Abi = arenaAbi;
  const item = getAbiItem({ abi, name: String(name) });
  return item?.type === "function" ? item : undefined;
}

function abiShapeOf(input: AbiParameter): Shape {
  return where(`the ${input.type} ${input.name}`, (value) => {
    try {
      return !!encodeAbiParameters([input], [value]);
    } catch {
      return false;
    }
  });
}

export const arenaFunction = where("the name of a function of the arena", (name) => !!functionOf(name));

export function arenaArguments(args: unknown, [, name]: readonly unknown[]): unknown {
  const inputs = functionOf(name)?.inputs ?? [];
  return list(inputs.map(abiShapeOf), inputs.length, inputs.length)(args ?? []);
}
