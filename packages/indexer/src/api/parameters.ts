import { getAddress } from "viem";
import * as z from "zod";
import { DEFAULT_PAGE_LIMIT } from "#client";
import { leagueByRules } from "#rules";
import { decodeCursor } from "../queries/paging.ts";
import type { Database } from "../store/tables.ts";
import { Problem } from "./problem.ts";

/** A parameter as it arrives, which is text, and as the OpenAPI description shows it. */
export interface Parameter<Value = unknown> {
  readonly description: string;
  /** Ends the sentence "NAME must be …". */
  readonly expected: string;
  readonly schema: object;
  readonly parser: z.ZodType<Value>;
}

const LAST_ID = 2 ** 32 - 1;
const ADDRESS = /^0[xX][0-9a-fA-F]{40}$/;
const LONGEST_CURSOR = 200;

function digits(least: number, most: number): z.ZodType<number> {
  return z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(least).max(most));
}

export function optional<Value>(parameter: Parameter<Value>): Parameter<Value | undefined> {
  return { ...parameter, parser: parameter.parser.optional() };
}

export function id(description: string): Parameter<number> {
  const schema = { type: "integer", minimum: 0, maximum: LAST_ID };
  return { description, expected: `a whole number up to ${LAST_ID}`, schema, parser: digits(0, LAST_ID) };
}

export function address(description: string): Parameter<`0x${string}`> {
  return {
    description: `${description} Any letter case will do.`,
    expected: "an address: 0x and 40 hex digits",
    schema: { type: "string", pattern: ADDRESS.source },
    parser: z
      .string()
      .regex(ADDRESS)
      .transform((text) => getAddress(text.toLowerCase())),
  };
}

export function limit(most: number): Parameter<number> {
  return {
    description: "The most items on the page.",
    expected: `a whole number from 1 to ${most}`,
    schema: { type: "integer", minimum: 1, maximum: most, default: DEFAULT_PAGE_LIMIT },
    parser: digits(1, most).default(DEFAULT_PAGE_LIMIT),
  };
}

export function cursor<Position>(position: z.ZodType<Position>): Parameter<Position | undefined> {
  return {
    description: "The `next` of the page before.",
    expected: "the `next` of an earlier page of this list",
    schema: { type: "string", maxLength: LONGEST_CURSOR },
    parser: z.string().max(LONGEST_CURSOR).transform(decodeCursor).pipe(position).optional(),
  };
}

export const league: Parameter<string | undefined> = {
  description: "A league's id, or a name such as `classic` for the newest league of that name.",
  expected: "a league's id or name",
  schema: { type: "string" },
  parser: z.string().optional(),
};

/** The id of the league that the `league` parameter names. */
export async function leagueId(db: Database, given: string | undefined): Promise<number | undefined> {
  if (given === undefined) return undefined;
  const rows = await db.selectFrom("leagues").selectAll().orderBy("id").execute();
  const leagues = rows.map(({ id, rules }) => ({ id, name: leagueByRules(rules)?.key ?? rules }));
  const found =
    leagues.find((each) => String(each.id) === given) ?? leagues.findLast(({ name }) => name === given.toLowerCase());
  if (found) return found.id;
  const known = leagues.map((each) => `${each.id} (${each.name})`).join(", ");
  throw new Problem(400, `league must be the id or name of one of this arena's leagues: ${known}.`, "league");
}

/** @param given Every value of each parameter in the path and the query. */
export function parseParameters(
  declared: Readonly<Record<string, Parameter>>,
  given: readonly (readonly [name: string, text: string])[],
): Record<string, unknown> {
  const texts = new Map<string, string>();
  for (const [name, text] of given) {
    if (!Object.hasOwn(declared, name)) {
      const known = Object.keys(declared).join(", ") || "none";
      throw new Problem(400, `${name} is not a parameter here. This route has: ${known}.`, name);
    }
    if (texts.has(name)) throw new Problem(400, `${name} is given twice. Give it once.`, name);
    texts.set(name, text);
  }
  const values = Object.entries(declared).map(([name, { parser, expected }]) => {
    const parsed = parser.safeParse(texts.get(name));
    if (!parsed.success) throw new Problem(400, `${name} must be ${expected}.`, name);
    return [name, parsed.data] as const;
  });
  return Object.fromEntries(values);
}
