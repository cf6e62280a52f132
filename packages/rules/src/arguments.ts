// The checks of both public libraries. They stand at the door, so the code behind it and its hot loops pay nothing.
import { POWER_BY_GENERATION, traitsOf } from "./bot.ts";
import { MAX_HEAT } from "./cooldown.ts";
import type { League } from "./league.ts";
import { GAUNTLET_TACTICS_COUNT } from "./leagues/gauntlet/tactics.ts";
import { SEATINGS } from "./luck.ts";
import { MODULES, SLOTS } from "./modules.ts";

/** Refuses a value, or gives it back: the very same one, unless a number in it had to be converted. */
export type Shape = (value: unknown) => unknown;
/** The shape of an argument may depend on those before it. */
type Signature = Readonly<Record<string, (value: unknown, args: readonly unknown[]) => unknown>>;

/** An address is shown, and anything as long as a private key is not. */
const LONGEST_SHOWN = 42;

function show(value: unknown): string {
  if (typeof value === "string")
    return value.length > LONGEST_SHOWN ? `a text of ${value.length} characters` : JSON.stringify(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value instanceof Promise) return "a promise";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Its path is put together on the way out, so a right argument costs no text. */
class Refusal extends Error {
  path = "";
}

function refuse(expected: string, value: unknown): never {
  throw new Refusal(`must be ${expected}, not ${show(value)}.`);
}

function within(step: string, error: unknown): unknown {
  if (error instanceof Refusal) error.path = step + error.path;
  return error;
}

/** The function, with a `RangeError` that names the first wrong argument. The mark lets Vite drop an unused one. */
/* @__NO_SIDE_EFFECTS__ */
export function checked<Fn extends (...args: never[]) => unknown>(fn: Fn, signature: Signature): Fn {
  const [names, shapes] = [Object.keys(signature), Object.values(signature)];
  const guarded = (...args: unknown[]): unknown => {
    let at = 0;
    try {
      for (; at < shapes.length; at++) args[at] = shapes[at]?.(args[at], args);
    } catch (error) {
      throw error instanceof Refusal ? new RangeError(`${fn.name}: ${names[at]}${error.path} ${error.message}`) : error;
    }
    return fn(...(args as never[]));
  };
  return Object.defineProperty(guarded, "name", { value: fn.name }) as unknown as Fn;
}

/** The same for a function that gives a promise, which is then rejected. */
/* @__NO_SIDE_EFFECTS__ */
export function checkedAsync<Fn extends (...args: never[]) => Promise<unknown>>(fn: Fn, signature: Signature): Fn {
  const guarded = checked(fn, signature);
  return Object.defineProperty(async (...args: never[]) => guarded(...args), "name", { value: fn.name }) as Fn;
}

export function where(expected: string, fits: (value: unknown) => boolean): Shape {
  return (value) => (fits(value) ? value : refuse(expected, value));
}

export function optional(shape: Shape): Shape {
  return (value) => (value === undefined ? value : shape(value));
}

export function object(shapes: Readonly<Record<string, Shape>> = {}): Shape {
  const entries = Object.entries(shapes);
  const expected = entries.length === 0 ? "an object" : `{ ${Object.keys(shapes).join(", ")} }`;
  return (value) => {
    if (typeof value !== "object" || value === null || value instanceof Promise) return refuse(expected, value);
    let fields = value as Record<string, unknown>;
    for (const [key, shape] of entries) {
      const given = fields[key];
      try {
        const field = shape(given);
        if (field !== given) fields = { ...fields, [key]: field };
      } catch (error) {
        throw within(`.${key}`, error);
      }
    }
    return fields;
  };
}

/** With a list of shapes, each is for the item in its place. */
export function list(shapes: Shape | readonly Shape[], least = 0, most = Infinity): Shape {
  const count = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  const expected = least === 0 && most === Infinity ? "a list" : `a list of ${count}`;
  return (value) => {
    let items = (ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value) as unknown[];
    if (!Array.isArray(items) || items.length < least || items.length > most) return refuse(expected, value);
    for (let at = 0; at < items.length; at++) {
      try {
        const item = (typeof shapes === "function" ? shapes : shapes[at])?.(items[at]);
        if (item === items[at]) continue;
        if (items === value) items = [...items];
        items[at] = item;
      } catch (error) {
        throw within(`[${at}]`, error);
      }
    }
    return items;
  };
}

function isDigits(value: unknown): boolean {
  return typeof value === "string" && /^(\d+|0x[\da-f]{1,64})$/i.test(value);
}

export function isUnsigned(value: unknown): boolean {
  return isDigits(typeof value === "bigint" || Number.isSafeInteger(value) ? String(value) : value);
}

/** viem gives numbers as bigints, and a command line as text. Release 1 took both in many places, so both are converted. */
export function number(expected: string, fits: (value: number) => boolean): Shape {
  return (value) => {
    const given = typeof value === "bigint" || isDigits(value) ? Number(value) : value;
    return typeof given === "number" && fits(given) ? given : refuse(expected, value);
  };
}

export function whole(least = 0, most = Number.MAX_SAFE_INTEGER): Shape {
  const expected = `a whole number from ${least}${most === Number.MAX_SAFE_INTEGER ? "" : ` to ${most}`}`;
  return number(expected, (value) => Number.isInteger(value) && value >= least && value <= most);
}

export const given = where("given", (value) => value !== undefined && value !== null);
export const text = where("a text", (value) => typeof value === "string");
export const callable = where("a function", (value) => typeof value === "function");
export const callback: Shape = (value) => (value === null ? value : optional(callable)(value));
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
export const generation = whole(0, POWER_BY_GENERATION.length - 1);
export const heat = whole(0, MAX_HEAT);
export const seating = whole(0, SEATINGS - 1);
export const verdict = whole(0, 7);
export const moduleId = whole(0, MODULES.length - 1);
export const modules = list(
  SLOTS.map((name, slot) => number(`the id of a ${name} module`, (value) => MODULES[value]?.slot === slot)),
  SLOTS.length,
  SLOTS.length,
);
export const traits = object({ generation, modules });
export const genes = number("genes, as genesOf gives them", (value) => {
  const { generation, modules } = traitsOf(value);
  const isInSlot = (module: number, slot: number): boolean => MODULES[module]?.slot === slot;
  return value === value >>> 0 && generation < POWER_BY_GENERATION.length && modules.every(isInSlot);
});

export const league = where("a league, such as leagueByRules gives", (value) => {
  return typeof (value as Partial<League> | null | undefined)?.fight === "function";
});
export const simulation = object({
  runs: whole(1),
  seed: optional(number("a number", Number.isFinite)),
  onProgress: callback,
});

/** What a league never reads may be left out, as it could be in release 1. */
const UNREAD: Readonly<Record<string, readonly string[]>> = {
  classic: ["bornAt", "heat", "tactics", "startedAt", "rolls"],
  gauntlet: ["heat"],
  war: ["bornAt", "tactics", "startedAt"],
};

type BattleShapes = Readonly<Record<"battle" | "luck" | "echo" | "ticket" | "build" | "opposition" | "setting", Shape>>;

/** With no league, these take a squad of any size. */
function shapesOf({ key = "", squadSize, tacticsCount = 0 }: Partial<League> = {}): BattleShapes {
  const read = (name: string, shape: Shape): Record<string, Shape> => ({
    [name]: UNREAD[key]?.includes(name) ? optional(shape) : shape,
  });
  const fighter = object({ id, generation, modules, ...read("bornAt", time), ...read("heat", heat) });
  const squad = list(fighter, squadSize ?? 1, squadSize);
  const anyTactics = whole(0, Math.max(tacticsCount, GAUNTLET_TACTICS_COUNT) - 1);
  const tactics = read("tactics", anyTactics);
  const entrant = object({ squad, ...tactics });
  const echo = object({ squad, ...tactics, startedAt: seconds });
  const queue = object({ waiting: list(entrant, 0, 3), strangers: list(fighter) });
  const pool = (least: number): Shape => object({ size: whole(), floor: whole(), echoes: list(echo, least) });
  return {
    battle: object({ entrants: list(entrant, 4, 4), ...read("startedAt", time) }),
    luck: object({ seating, ...read("rolls", callable) }),
    echo,
    ticket: object({ squad, tactics: optional(anyTactics), startedAt: seconds }),
    build: object({ squad: list(object({ modules }), squadSize ?? 1, squadSize), tactics: optional(anyTactics) }),
    opposition(value) {
      const { waiting, size = 0 } = (value ?? {}) as { waiting?: unknown; size?: number };
      return (waiting ? queue : pool(size > 0 ? 1 : 0))(value);
    },
    setting: object({
      generation,
      startedAt: seconds,
      days: optional(number("days, from 0", (value) => value >= 0 && value < Infinity)),
      rivals: optional(list(entrant, 1)),
    }),
  };
}

const SHAPES_BY_LEAGUE = new WeakMap<League, BattleShapes>();

/** One of the shapes of the league that is the first argument. */
export function inLeague(name: keyof BattleShapes): Signature[string] {
  return (value, args) => {
    const first = args[0] as League;
    if (!SHAPES_BY_LEAGUE.has(first)) SHAPES_BY_LEAGUE.set(first, shapesOf(first));
    return SHAPES_BY_LEAGUE.get(first)?.[name](value);
  };
}

export const echoSetup = { ticket: shapesOf().echo, poolSize: whole(), poolFloor: whole(1) };
export const cooldown = { heat, readyAt: time };
export const restTimes = object({ cooldownMinute: step });
