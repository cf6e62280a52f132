import { z } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import { type Address, getAddress } from "viem";
import { DEFAULT_PAGE_LIMIT, DEFAULT_REPORT_DAYS, type Kind, KINDS, MAX_PAGE_LIMIT, MAX_REPORT_DAYS } from "#client";
import { decodeCursor } from "#indexer";

// Each parameter's error ends the sentence "NAME must be …".

const LAST_ID = 2 ** 32 - 1;
const LONGEST_CURSOR = 200;
const LONGEST_SEARCH = 100;
const ADDRESS = /^0[xX][0-9a-fA-F]{40}$/;

export class BadParameter extends HTTPException {
  readonly parameter: string;

  constructor(parameter: string, fault: string) {
    super(400, { message: `${parameter} ${fault}.` });
    this.parameter = parameter;
  }
}

function digits(minimum: number, maximum: number, error: string): z.ZodType<number> {
  return z
    .string(error)
    .refine((text) => /^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum, error)
    .transform(Number)
    .openapi({ type: "integer", minimum, maximum });
}

export const id = digits(0, LAST_ID, `a whole number up to ${LAST_ID}`);

export const limit = digits(1, MAX_PAGE_LIMIT, `a whole number from 1 to ${MAX_PAGE_LIMIT}`)
  .default(DEFAULT_PAGE_LIMIT)
  .openapi({ description: "The most items on the page.", default: DEFAULT_PAGE_LIMIT });

export const days = digits(1, MAX_REPORT_DAYS, `a whole number from 1 to ${MAX_REPORT_DAYS}`)
  .default(DEFAULT_REPORT_DAYS)
  .openapi({ description: "How many days, up to and with the present one.", default: DEFAULT_REPORT_DAYS });

const A_SEARCH = `a name or a part of one, of up to ${LONGEST_SEARCH} characters`;
export const search = z
  .string(A_SEARCH)
  .max(LONGEST_SEARCH, A_SEARCH)
  .describe("Any part of a name, in any letter case.");

export const oneLeague = z
  .string("a league's id or name, such as 0 or classic")
  .describe("A league's id, its rules such as `gauntlet/1`, or a name such as `gauntlet` for the newest of that name.");
export const league = oneLeague.optional();

const A_SEASON = "`current`, or a month such as 2026-12";
export const season = z
  .string()
  .regex(/^(current|[2-9]\d{3}-(0[1-9]|1[0-2]))$/, A_SEASON)
  .describe(`The season: ${A_SEASON}.`);

export function kind(description: string): z.ZodType<Kind> {
  return z.enum(KINDS, "live, echo or all").default("all").describe(description);
}

function flag(description: string): z.ZodType<boolean> {
  const text = z.stringbool({ truthy: ["true"], falsy: ["false"], error: "true or false" });
  return text.default(false).openapi({ type: "boolean", default: false, description });
}

export const pinned = flag("Later pages show the ranking as it stood on this one.");
export const fought = flag("Leave out the bots that never fought.");

export function address(description: string): z.ZodType<Address> {
  const error = "an address: 0x and 40 hex digits";
  const text = z.string(error).regex(ADDRESS, error);
  return text.transform((given) => getAddress(given.toLowerCase())).describe(`${description} Any letter case will do.`);
}

const ADDRESSES = `up to ${MAX_PAGE_LIMIT} addresses, with commas between`;
export const addresses: z.ZodType<Address[]> = z
  .string(ADDRESSES)
  .transform((text) => text.split(",").filter(Boolean))
  .refine((list) => list.length <= MAX_PAGE_LIMIT && list.every((each) => ADDRESS.test(each)), ADDRESSES)
  .transform((list) => list.map((each) => getAddress(each.toLowerCase())))
  .describe(`The accounts: ${ADDRESSES}.`);

export function cursor<Position>(position: z.ZodType<Position>): z.ZodType<Position | undefined> {
  const error = "the `next` of an earlier page of this list";
  const decoded = z.string().max(LONGEST_CURSOR, error).transform(decodeCursor);
  const checked = decoded.pipe(z.custom<Position>((given) => position.safeParse(given).success, error));
  return checked.optional().describe("The `next` of the page before.");
}

/** A parameter's first fault. A misspelt name goes before the gap that it leaves. */
export function faultOf({ issues }: z.ZodError, known: readonly string[], query: URLSearchParams): BadParameter {
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys")?.keys[0];
  const name = unknown ?? String(issues[0]?.path[0]);
  if (!known.includes(name))
    return new BadParameter(name, `is not a parameter here. This route has: ${known.join(", ")}`);
  const isRepeated = name === unknown || query.getAll(name).length > 1;
  return new BadParameter(name, isRepeated ? "is given twice. Give it once" : `must be ${issues[0]?.message}`);
}
