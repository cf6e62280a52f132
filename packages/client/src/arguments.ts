// What the client's arguments must be, beside the schemas that it shares with the rules.
import { type AbiFunction, type AbiParameter, encodeAbiParameters, getAbiItem, isAddress, isHash, isHex } from "viem";
import * as z from "zod/mini";
import { MAX_CUP_PLACES, TICKET_MODES } from "#rules";
import {
  callable,
  generation,
  heat,
  id,
  isUnsigned,
  list,
  modules,
  object,
  type Schema,
  text,
  tuple,
  where,
  whole,
} from "#rules/arguments";
import { KINDS } from "./api/terms.ts";
import { CUP_FORMATS } from "./cups/terms.ts";
import type { Deployment } from "./deployment.ts";
import { NEWEST_VERSION } from "./parameters.ts";
import { versionOf } from "./versions/index.ts";

export * from "#rules/arguments";

export const big: Schema = z.pipe(z.custom<string>(isUnsigned, "a bigint from 0"), z.transform<string, bigint>(BigInt));
export const flag = z.boolean("true or false");
export const hex = where("hex, beginning with 0x", isHex);
export const hash = where("32 bytes of hex, beginning with 0x", (value) => isHash(String(value)));
export const url = where("a URL", (value) => URL.canParse(String(value)));
/** In a page it may be a path, or empty. */
export const origin = where(
  "a site's URL, beginning with http:// or https://",
  (value) => typeof value === "string" && /^(https?:\/\/|[./]|$)/i.test(value),
);
export const signal = z.nullish(where("an AbortSignal", (value) => value instanceof AbortSignal));
export const address = where("an address, in lower case or with a right checksum", (value) => isAddress(String(value)));
export const contract = where("an address", (value) => isAddress(String(value), { strict: false }));

export function oneOf(choices: readonly unknown[]): Schema {
  return z.literal(choices as string[], `one of ${choices.join(", ")}`);
}

export const kind = oneOf(KINDS);
export const botId = whole(1, 2 ** 32 - 1);
export const leagueId = whole(0, 255);
export const poolClass = whole(0, 255);
export const token = { id: botId, generation, modules };
const tactics = whole(0, 2 ** 16 - 1);
const mode = oneOf(TICKET_MODES);
export const entry = object({
  league: leagueId,
  squad: list(botId, 1),
  tactics: z.optional(tactics),
  mode: z.optional(mode),
});

const chainTime = whole(0, 2 ** 40 - 1);
const squad = list(object({ id, generation, modules, bornAt: chainTime, heat }), 1);
export const refereeInputs = object({ startedAt: chainTime, entrants: list(object({ squad, tactics }), 4, 4) });

export const prices = object({ entryFee: big, starterPrice: big, keeperShare: big, forgePrice: big });
export const deployment = object({
  contracts: object({ arena: contract }),
  parameters: object({ version: whole(1, NEWEST_VERSION), entryFee: big, starterPrice: big, forgePrice: big }),
});
const reader = { client: object({ request: callable }), blockNumber: z.optional(big) };
/** A connection whose deployment is not read. */
export const node = object(reader);
export const connection = object({ ...reader, deployment });

/** What a cup's host may choose, beside its league and its closing time. */
export function cupChoices(): Record<string, Schema> {
  return {
    title: z.optional(text),
    places: z.optional(whole(2, MAX_CUP_PLACES)),
    format: z.optional(oneOf(CUP_FORMATS)),
    generation: z.optional(generation),
    stake: z.optional(big),
    prize: z.optional(big),
    hostPaysFees: z.optional(flag),
    linkKey: z.optional(address),
    guests: z.optional(list(address)),
  };
}

/** The function that the first two arguments of `arenaCall` name. */
function functionOf([arena, name]: readonly unknown[]): AbiFunction | undefined {
  const item = getAbiItem({ abi: versionOf(arena as Deployment).arenaAbi, name: String(name) });
  return item?.type === "function" ? item : undefined;
}

function fits(input: AbiParameter, value: unknown): boolean {
  try {
    return !!encodeAbiParameters([input], [value]);
  } catch {
    return false;
  }
}

export function arenaFunction(args: readonly unknown[]): Schema {
  return where("the name of a function of this arena", () => !!functionOf(args));
}

export function arenaArguments(args: readonly unknown[]): Schema {
  const inputs = functionOf(args)?.inputs ?? [];
  const given = tuple(inputs.map((input) => where(`the ${input.type} ${input.name}`, (value) => fits(input, value))));
  return inputs.length === 0 ? z.nullish(given) : given;
}
