// The checks of both public libraries. Only the public exports run them, so internal calls pay nothing.
// Each schema's message ends the sentence "NAME must be …".
import * as z from "zod/mini";
import { toDotPath } from "zod/v4/core";
import { LAST_GENERATION, traitsOf } from "./bot.ts";
import { MAX_HEAT } from "./cooldown.ts";
import { defaultTactics } from "./echoes.ts";
import type { League } from "./league.ts";
import { GAUNTLET_TACTICS_COUNT } from "./leagues/gauntlet/tactics.ts";
import { SEATINGS } from "./luck.ts";
import { MODULES, SLOTS } from "./modules.ts";
import { NEWEST_VERSION } from "./variants.ts";

export type Schema = z.ZodMiniType;
/** The schema of an argument may depend on those before it. */
type Signature = Readonly<Record<string, Schema | ((args: readonly unknown[]) => Schema)>>;

/** An address is shown, and anything as long as a private key is not. */
const LONGEST_SHOWN = 42;

function show(value: unknown): string {
  if (typeof value === "string")
    return value.length > LONGEST_SHOWN ? `a text of ${value.length} characters` : JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The caller's own objects, which some functions give back. Only one that holds a converted value is copied. */
function withConverted(given: unknown, parsed: unknown): unknown {
  if (given === parsed || typeof parsed !== "object" || parsed === null || ArrayBuffer.isView(given)) return parsed;
  const own = given as Record<string, unknown>;
  const fields = Object.entries(parsed).map(([key, field]) => [key, withConverted(own[key], field)] as const);
  if (fields.every(([key, field]) => field === own[key])) return given;
  return Array.isArray(given) ? fields.map(([, item]) => item) : { ...own, ...Object.fromEntries(fields) };
}

/**
 * Wraps a function so that it throws a `RangeError` that names the first wrong argument. The schemas are not made until
 * the first call, so that a bundler can drop a wrapped function that is not used.
 */
/* @__NO_SIDE_EFFECTS__ */
export function checked<Fn extends (...args: never[]) => unknown>(fn: Fn, signatureOf: () => Signature): Fn {
  let signature: Signature | undefined;
  const guarded = (...args: unknown[]): unknown => {
    signature ??= signatureOf();
    Object.entries(signature).forEach(([name, declared], place) => {
      const given = args[place];
      if (given instanceof Promise) throw new RangeError(`${fn.name}: ${name} must be awaited, not a promise.`);
      const schema = typeof declared === "function" ? declared(args) : declared;
      const { data, error } = schema.safeParse(given, { reportInput: true });
      if (error?.issues[0]) {
        const { path, message, input } = error.issues[0];
        throw new RangeError(`${fn.name}: ${toDotPath([name, ...path])} must be ${message}, not ${show(input)}.`);
      }
      args[place] = withConverted(given, data);
    });
    return fn(...(args as never[]));
  };
  return Object.defineProperty(guarded, "name", { value: fn.name }) as unknown as Fn;
}

/** The same for a function that gives a promise, which is then rejected. */
/* @__NO_SIDE_EFFECTS__ */
export function checkedAsync<Fn extends (...args: never[]) => Promise<unknown>>(
  fn: Fn,
  signatureOf: () => Signature,
): Fn {
  const guarded = checked(fn, signatureOf);
  return Object.defineProperty(async (...args: never[]) => guarded(...args), "name", { value: fn.name }) as Fn;
}

export { optional } from "zod/mini";

/* @__NO_SIDE_EFFECTS__ */
export function where(expected: string, fits: (value: unknown) => boolean): Schema {
  return z.custom(fits, expected);
}

/** A whole number from 0, in any form: a number, a bigint, or decimal or hex digits. */
export function isUnsigned(value: unknown): value is number | bigint | string {
  const isExact = typeof value === "string" || typeof value === "bigint" || Number.isSafeInteger(value);
  return isExact && /^(\d+|0x[\da-f]{1,64})$/i.test(String(value));
}

/** viem and ethers give numbers as bigints, and a command line gives them as text, so both are converted. */
/* @__NO_SIDE_EFFECTS__ */
export function number(expected: string, fits: (value: number) => boolean): Schema {
  const converted = z.transform((value) => (typeof value === "bigint" || isUnsigned(value) ? Number(value) : value));
  const fitting = where(expected, (value) => typeof value === "number" && fits(value));
  return z.pipe(converted, fitting);
}

/* @__NO_SIDE_EFFECTS__ */
export function whole(least = 0, most = Number.MAX_SAFE_INTEGER): Schema {
  const expected = `a whole number from ${least}${most === Number.MAX_SAFE_INTEGER ? "" : ` to ${most}`}`;
  return number(expected, (value) => Number.isInteger(value) && value >= least && value <= most);
}

/* @__NO_SIDE_EFFECTS__ */
export function object(shape: Readonly<Record<string, Schema>> = {}): Schema {
  const names = Object.keys(shape);
  return z.object(shape, names.length === 0 ? "an object" : `{ ${names.join(", ")} }`);
}

const asArray = z.transform((value) => (ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value));

/* @__NO_SIDE_EFFECTS__ */
export function list(item: Schema, least = 0, most = Infinity): Schema {
  const count = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  const expected = least === 0 && most === Infinity ? "a list" : `a list of ${count}`;
  return z.pipe(asArray, z.array(item, expected).check(z.minLength(least, expected), z.maxLength(most, expected)));
}

/* @__NO_SIDE_EFFECTS__ */
export function tuple(items: readonly Schema[]): Schema {
  return z.pipe(asArray, z.tuple(items as [Schema], `a list of ${items.length}`));
}

export const given = where("given", (value) => value !== undefined && value !== null);
export const text = where("a text", (value) => typeof value === "string");
export const callable = where("a function", (value) => typeof value === "function");
export const callback = z.nullish(callable);
export const integer = number("a whole number", Number.isInteger);
/** A simulation's clock may begin anywhere, so this may be negative. */
export const time = number("a time in seconds", Number.isFinite);
export const seconds = number("seconds, from 0", (value) => value >= 0 && value < Infinity);
export const step = number("seconds, above 0", (value) => value > 0 && value < Infinity);
export const now = number("a time in seconds", (value) => !Number.isNaN(value));
/** It may be `Infinity`. */
export const count = number("a whole number from 0", (value) => value >= 0 && value === Math.floor(value));
export const word = where("hex of up to 32 bytes, beginning with 0x", isUnsigned);

export const id = whole(0, 2 ** 32 - 1);
export const generation = whole(0, LAST_GENERATION);
export const heat = whole(0, MAX_HEAT);
export const seating = whole(0, SEATINGS - 1);
export const verdict = whole(0, 7);
export const version = z.optional(whole(1, NEWEST_VERSION));
/** `squads.map(classOf)` passes an index and a list, which are no terms. */
export const terms = (args: readonly unknown[]): Schema =>
  Array.isArray(args[2]) ? integer : z.optional(object({ version }));
export const moduleId = whole(0, MODULES.length - 1);
export const modules = tuple(
  SLOTS.map((name, slot) => number(`the id of a ${name} module`, (value) => MODULES[value]?.slot === slot)),
);
export const traits = object({ generation, modules });
export const genes = number("genes, as genesOf gives them", (value) => {
  const { generation, modules } = traitsOf(value);
  const isInSlot = (module: number, slot: number): boolean => MODULES[module]?.slot === slot;
  return value === value >>> 0 && generation <= LAST_GENERATION && modules.every(isInSlot);
});

export const league = where("a league, such as leagueByRules gives", (value) => {
  return typeof (value as Partial<League> | null | undefined)?.fight === "function";
});
export const simulation = object({
  runs: whole(1),
  seed: z.optional(number("a number", Number.isFinite)),
  onProgress: callback,
  version,
});

const fighter = object({ id, generation, modules, bornAt: time, heat });
const echo = object({ squad: list(fighter, 1), tactics: whole(0, GAUNTLET_TACTICS_COUNT - 1), startedAt: seconds });
export const echoSetup = { ticket: echo, poolSize: whole(), poolFloor: whole(1), version };
const entrant = object({ squad: list(fighter, 1), tactics: z.optional(whole()) });
export const inputs = object({ startedAt: time, entrants: list(entrant, 4, 4) });
export const cooldown = { heat, readyAt: time };
export const restTimes = object({ cooldownMinute: step, version });

type LeagueSchemas = Readonly<Record<"battle" | "luck" | "ticket" | "build" | "setting" | "rivals" | "pool", Schema>>;

/** What a league never reads may be left out. */
const UNREAD: Readonly<Record<string, readonly string[]>> = {
  classic: ["bornAt", "heat", "startedAt", "rolls"],
  gauntlet: ["heat"],
  war: ["bornAt", "startedAt"],
};

const SCHEMAS_BY_LEAGUE = new WeakMap<League, LeagueSchemas>();

/** The schemas of the league that is the first argument. */
export function inLeague([first]: readonly unknown[]): LeagueSchemas {
  const known = SCHEMAS_BY_LEAGUE.get(first as League);
  if (known) return known;
  const { key, squadSize, tacticsCount } = first as League;
  const ifRead = (name: string, schema: Schema): Schema => (UNREAD[key]?.includes(name) ? z.optional(schema) : schema);
  const fighter = object({ id, generation, modules, bornAt: ifRead("bornAt", time), heat: ifRead("heat", heat) });
  const squad = list(fighter, squadSize, squadSize);
  const mostTactics = Math.max(tacticsCount, GAUNTLET_TACTICS_COUNT) - 1;
  const tactics = z._default(whole(0, mostTactics), defaultTactics({ tacticsCount }));
  const entrant = object({ squad, tactics });
  const days = z.optional(number("days, from 0", (value) => value >= 0 && value < Infinity));
  const ticket = object({ squad, tactics, startedAt: seconds });
  const hasEchoes = ({ size, echoes }: { size: number; echoes: unknown[] }): boolean => size === 0 || echoes.length > 0;
  const schemas = {
    battle: object({ entrants: list(entrant, 4, 4), startedAt: ifRead("startedAt", time) }),
    luck: object({ seating, rolls: ifRead("rolls", callable) }),
    ticket,
    build: object({ squad: list(object({ modules }), squadSize, squadSize), tactics }),
    setting: object({ generation, startedAt: seconds, days, rivals: z.optional(list(entrant, 1)) }),
    rivals: object({ waiting: list(entrant, 0, 3), strangers: list(fighter), version }),
    pool: object({ size: whole(), floor: whole(), echoes: list(ticket), version }).check(
      z.refine(hasEchoes as never, "a pool with echoes"),
    ),
  };
  SCHEMAS_BY_LEAGUE.set(first as League, schemas);
  return schemas;
}
