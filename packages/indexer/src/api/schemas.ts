import { z } from "@hono/zod-openapi";
import type { Address, Hex } from "viem";
import type * as client from "#client";
import { BATTLE_STATES } from "#client";
import type { Entrant, Four } from "#rules";

// The answers' shapes, for the OpenAPI description. The compiler holds each to the client's type.
// Tuples are written as arrays, because the description would lose a tuple's length.

function named<Value>(id: string, schema: z.ZodType<Value>): z.ZodType<Value> {
  return schema.openapi(id);
}

function four<Item>(item: z.ZodType<Item>): z.ZodType<Four<Item>> {
  return z.array(item).min(4).max(4) as unknown as z.ZodType<Four<Item>>;
}

function pageFields<Item>(item: z.ZodType<Item>): { items: z.ZodType<Item[]>; next: z.ZodType<string | null> } {
  return { items: z.array(item), next: z.string().nullable().describe("The cursor of the next page, if any.") };
}

function page<Item>(id: string, item: z.ZodType<Item>): z.ZodType<client.ApiPage<Item>> {
  return named(id, z.object(pageFields(item)));
}

const whole = z.int().nonnegative();
const time = whole.describe("Unix seconds, by the chain's clock.");
const address = z.string().regex(/^0x[0-9a-fA-F]{40}$/) as z.ZodType<Address>;
const verdict = whole.max(7).describe("Bit n is the side that won bout n. Bouts 0 and 1 are the semifinals.");
const state = z.enum(BATTLE_STATES);
const traits = { generation: whole, modules: z.array(whole).describe("A module's id for each of the seven slots.") };
const tally = { wins: whole, losses: whole, battlesWon: whole };
const fighter = named("Fighter", z.object({ id: whole, ...traits, bornAt: time, heat: whole }));
const squad = z.array(fighter).min(1).describe("The center comes first.") as unknown as z.ZodType<Entrant["squad"]>;
const entrant = { squad, tactics: whole };

const result = z.object({
  verdict,
  champion: whole.describe("The id of the winning bot, or of the winning squad's center."),
  championOwner: address,
  reward: whole,
  rewardTraits: z.object(traits),
  settler: address,
  byReferee: z.boolean(),
  settledAt: time,
  finalAt: time,
  dispute: z
    .object({ falseVerdict: verdict, disputer: address, slashed: z.string().describe("Wei, in decimal.") })
    .nullable(),
});

export const battle = named<client.ApiBattle>(
  "Battle",
  z.object({
    id: whole,
    league: whole,
    rules: z.string(),
    state,
    startedAt: time,
    inputs: z.object({ startedAt: time, entrants: four(named("Entrant", z.object(entrant))) }),
    owners: four(address).describe("Who owned each entrant during the battle."),
    round: whole,
    signature: z.string().nullable().describe("The round's signature, as drand publishes it."),
    seed: (z.string().regex(/^0x[0-9a-f]{64}$/) as z.ZodType<Hex>).nullable(),
    result: result.nullable(),
  }),
);
export const battles = page("Battles", battle);

const botFields = {
  id: whole,
  owner: address,
  ...traits,
  bornAt: time,
  bornIn: whole.nullable().describe("The battle whose reward it is, or null for a starter."),
  ...tally,
  leagues: z.array(z.object({ league: whole, ...tally })),
  heat: whole.describe("Its heat at readyAt."),
  readyAt: time,
  lockedUntil: time,
  entered: z.boolean(),
};
export const bots = page("Bots", named<client.ApiBot>("Bot", z.object(botFields)));
export const botWithHistory = named<client.ApiBotWithHistory>(
  "BotWithHistory",
  z.object({ ...botFields, history: battles }),
);

const ranked = { rank: whole, owner: address, ...tally };
export const rankedBot = named<client.RankedBot>("RankedBot", z.object({ id: whole, ...ranked, ...traits }));
export const rankedBots = page("RankedBots", rankedBot);
export const rankedPlayer = named<client.RankedPlayer>("RankedPlayer", z.object(ranked));
export const rankedPlayers = page("RankedPlayers", rankedPlayer);

const ticket = z.object({
  id: whole,
  league: whole,
  owner: address,
  enteredAt: time,
  group: z.int(),
  spread: z.object({ low: z.int(), high: z.int() }),
  ...entrant,
});
export const queue = named<client.ApiQueue>("Queue", z.object({ ...pageFields(named("Ticket", ticket)), time }));

export const health = named<client.ApiHealth>(
  "Health",
  z.object({
    status: z.enum(["ok", "behind", "stalled", "down"]),
    chainId: whole,
    arena: address,
    block: whole.nullable(),
    time: time.nullable(),
    head: whole.nullable(),
    lagBlocks: whole.nullable(),
    lagSeconds: whole.nullable(),
    problem: z.string().optional(),
  }),
);

export const update = named<client.ApiUpdate>(
  "Update",
  z.object({ block: whole, time, reset: z.boolean(), battles: z.array(z.object({ id: whole, state })) }),
);

export const problem = named<client.ApiProblem>(
  "Problem",
  z.object({ error: z.string(), parameter: z.string().optional() }),
);
