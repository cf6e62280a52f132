import { z } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import { type ApiBattle, type ApiBot, type ApiPage, CUP_ACCESSES, CUP_STATES, DEFAULT_PAGE_LIMIT } from "#client";
import * as schemas from "#client/schemas";
import {
  type BattleFilter,
  battlesByIds,
  type Board,
  botsByIds,
  botsOf,
  cupWithBracket,
  ladderOf,
  listBattles,
  listCups,
  listQueue,
  listSeasons,
  movesIn,
  namesOf,
  OVERALL,
  pageOfLadder,
  podiumsOf,
  pricesAt,
  rankBots,
  rankOfBot,
  rankOfPlayer,
  rankPlayers,
  reportOf,
  searchNames,
  seasonAt,
  type Snapshot,
  standingOf,
  tallyOfEchoes,
} from "#indexer";
import { leagueId, type Sources, withTrustedRules } from "./leagues.ts";
import {
  address,
  addresses,
  BadParameter,
  cursor,
  days,
  fought,
  id,
  kind,
  league,
  limit,
  oneLeague,
  pinned,
  search,
  season,
} from "./parameters.ts";

type PageRequest = Parameters<typeof listBattles>[2];
type Values = Record<string, unknown>;
type Shape<Parsed> = { readonly [Name in keyof Parsed]: z.ZodType<Parsed[Name]> };

/** A question that the store answers. The server and the OpenAPI description are both made from these. */
export interface Route<Params = Values, Query = Values, Body = unknown> {
  readonly operationId: string;
  /** Under /api, with `params` in braces. */
  readonly path: string;
  readonly summary: string;
  readonly params?: Shape<Params>;
  readonly query?: Shape<Query>;
  readonly body: z.ZodType<Body>;
  answer(at: Sources, values: Params & Query): Promise<Body>;
}

function route<Params extends Values, Query extends Values, Body>(declared: Route<Params, Query, Body>): Route {
  return declared;
}

function found<Item>(item: Item | undefined, message: string): Item {
  if (item === undefined) throw new HTTPException(404, { message });
  return item;
}

async function knownBot({ db }: Snapshot, id: number): Promise<ApiBot> {
  return found((await botsByIds(db, [id]))[0], `There is no bot ${id}.`);
}

async function boardOf(at: Sources, given: { league: string | undefined; fought?: boolean }): Promise<Board> {
  return { board: (await leagueId(at, given.league)) ?? OVERALL, fought: given.fought ?? false };
}

async function ladderNamed(at: Sources, given: { season: string; league: string }): Promise<number> {
  const startsAt = given.season === "current" ? at.time : Date.parse(given.season) / 1000;
  if (startsAt > at.time) throw new HTTPException(404, { message: `Season ${given.season} has not begun.` });
  return ladderOf(seasonAt(startsAt), await leagueId(at, given.league));
}

async function battlesOf(at: Sources, filter: BattleFilter, page: PageRequest): Promise<ApiPage<ApiBattle>> {
  const { items, next } = await listBattles(at, filter, page);
  return { items: items.map((battle) => withTrustedRules(at, battle)), next };
}

const afterId = cursor(z.tuple([z.int()]));
const rank = z.uint32();
const pin = z.tuple([z.int(), z.string().length(8)]).optional();
const afterPlayer = cursor(z.tuple([z.int(), z.string().regex(/^0x[0-9a-f]{40}$/), rank, pin]));

export const ROUTES: readonly Route[] = [
  route({
    operationId: "hallOfFame",
    path: "/hall-of-fame",
    summary: "Living bots by weight, then battles won, then lower id: all, or those with a record in one league.",
    query: { league, fought, pinned, limit, cursor: cursor(z.tuple([z.int(), z.int(), rank, pin])) },
    body: schemas.rankedBots,
    answer: async (at, given) => rankBots(at, await boardOf(at, given), given),
  }),
  route({
    operationId: "botRank",
    path: "/hall-of-fame/{id}",
    summary: "One bot's line of the Hall of Fame.",
    params: { id: id.describe("The bot.") },
    query: { league, fought },
    body: schemas.rankedBot,
    answer: async (at, given) =>
      found(await rankOfBot(at.db, await boardOf(at, given), given.id), `Bot ${given.id} is not ranked here.`),
  }),
  route({
    operationId: "players",
    path: "/players",
    summary: "Players who have fought, by weight, then battles won, then lower address.",
    query: { league, pinned, limit, cursor: afterPlayer },
    body: schemas.rankedPlayers,
    answer: async (at, given) => rankPlayers(at, await boardOf(at, given), given),
  }),
  route({
    operationId: "playerRank",
    path: "/players/{owner}",
    summary: "One player's line of the ranking.",
    params: { owner: address("The player.") },
    query: { league },
    body: schemas.rankedPlayer,
    answer: async (at, { owner, league }) =>
      found(await rankOfPlayer(at.db, await boardOf(at, { league }), owner), `${owner} is not ranked here.`),
  }),
  route({
    operationId: "seasons",
    path: "/seasons",
    summary: "The current season and every earlier one with a rated battle, newest first, and the tiers.",
    body: schemas.seasons,
    answer: listSeasons,
  }),
  route({
    operationId: "ladder",
    path: "/seasons/{season}",
    summary: "The listed players of one league in one season, by rating, then lower address.",
    params: { season },
    query: { league: oneLeague, pinned, limit, cursor: afterPlayer },
    body: schemas.ladder,
    answer: async (at, given) => pageOfLadder(at, await ladderNamed(at, given), given),
  }),
  route({
    operationId: "standing",
    path: "/seasons/{season}/players/{owner}",
    summary: "One player on a ladder, listed or not. One who has not fought there stands as a newcomer.",
    params: { season, owner: address("The player.") },
    query: { league: oneLeague },
    body: schemas.standing,
    answer: async (at, given) => standingOf(at.db, await ladderNamed(at, given), given.owner),
  }),
  route({
    operationId: "podiums",
    path: "/players/{owner}/podiums",
    summary: "A player's first, second and third places in seasons that have ended, newest first.",
    params: { owner: address("The player.") },
    body: schemas.podiums,
    answer: async (at, { owner }) => ({ items: await podiumsOf(at, owner) }),
  }),
  route({
    operationId: "moves",
    path: "/battles/{id}/moves",
    summary: "How a battle moved its players on their ladder. It has no items before the result's `finalAt`.",
    params: { id: id.describe("The battle.") },
    body: schemas.moves,
    answer: async ({ db }, { id }) => found(await movesIn(db, id), `There is no battle ${id}.`),
  }),
  route({
    operationId: "botsOf",
    path: "/bots",
    summary: "An account's bots, newest first.",
    query: { owner: address("Who owns them now."), limit, cursor: afterId },
    body: schemas.bots,
    answer: ({ db }, given) => botsOf(db, given.owner, given),
  }),
  route({
    operationId: "bot",
    path: "/bots/{id}",
    summary: "One bot, living or gone, with the first page of its battles.",
    params: { id: id.describe("The bot.") },
    query: { kind: kind("Which battles its history lists.") },
    body: schemas.botWithHistory,
    answer: async (at, { id, kind }) => ({
      ...(await knownBot(at, id)),
      history: await battlesOf(at, { kind, bot: id }, { limit: DEFAULT_PAGE_LIMIT }),
      echoes: await tallyOfEchoes(at.db, id),
    }),
  }),
  route({
    operationId: "battles",
    path: "/battles",
    summary: "Battles, newest first. Filters combine.",
    query: {
      kind: kind("Live battles, echo battles, or both."),
      bot: id.describe("A bot that fought, as a center or a wing, and not as an echo.").optional(),
      owner: address("A player who fought, and not as an echo.").optional(),
      echoOf: id.describe("A bot whose echo fought. It does not go with `bot` or `owner`.").optional(),
      league,
      limit,
      cursor: afterId,
    },
    body: schemas.battles,
    async answer(at, { kind, bot, owner, echoOf, ...given }) {
      if (echoOf !== undefined && (kind === "live" || (bot ?? owner) !== undefined)) {
        throw new BadParameter("echoOf", "does not go with bot, owner or kind=live");
      }
      const named = bot ?? echoOf;
      if (named !== undefined) await knownBot(at, named);
      const league = await leagueId(at, given.league);
      return battlesOf(at, { kind, bot, owner, echoOf, league }, given);
    },
  }),
  route({
    operationId: "battle",
    path: "/battles/{id}",
    summary: "One battle, with every input of its replay.",
    params: { id: id.describe("The battle.") },
    query: { kind: kind("It makes no difference: a battle is found by its id, whatever its kind or state.") },
    body: schemas.battle,
    async answer(at, { id }) {
      const [battle] = await battlesByIds(at, [id]);
      return withTrustedRules(at, found(battle, `There is no battle ${id}.`));
    },
  }),
  route({
    operationId: "queue",
    path: "/queue",
    summary: "The waiting tickets with their spreads, oldest first.",
    query: {
      kind: kind("The live queue, the tickets that want to fight echoes now, or both."),
      league,
      limit,
      cursor: cursor(z.tuple([z.int(), z.int()])),
    },
    body: schemas.queue,
    answer: async (at, given) => listQueue(at, { kind: given.kind, league: await leagueId(at, given.league) }, given),
  }),
  route({
    operationId: "prices",
    path: "/prices",
    summary: "The prices in force, and any that have been announced.",
    body: schemas.prices,
    answer: pricesAt,
  }),
  route({
    operationId: "cups",
    path: "/cups",
    summary: "Cups, newest first, or with `state=open` the soonest to close first. Filters combine.",
    query: {
      state: z
        .enum(CUP_STATES, "open, running or past")
        .optional()
        .describe("It takes entries; they have closed; or it is won, called off or short of entries."),
      access: z.enum(CUP_ACCESSES, "anyone, link or guests").optional().describe("Who may enter."),
      player: address("One who hosts it or is entered.").optional(),
      guest: address("One who is on its list of guests.").optional(),
      wonBy: address("Its champion.").optional(),
      limit,
      cursor: cursor(z.tuple([z.int(), z.int()])),
    },
    body: schemas.cups,
    answer: (at, given) => listCups(at, given, given),
  }),
  route({
    operationId: "cup",
    path: "/cups/{id}",
    summary: "One cup, with its bracket and every input of its fights.",
    params: { id: id.describe("The cup.") },
    body: schemas.cupWithBracket,
    answer: async (at, { id }) => found(await cupWithBracket(at, id), `There is no cup ${id}.`),
  }),
  route({
    operationId: "names",
    path: "/names",
    summary: "The nickname of each account, in their order.",
    query: { owners: addresses },
    body: schemas.names,
    answer: async (at, { owners }) => ({ items: await namesOf(at, owners) }),
  }),
  route({
    operationId: "searchNames",
    path: "/names/search",
    summary:
      "Players by their nickname or generated name: whole matches first, then by its beginning, then by any part.",
    query: { q: search, limit },
    body: schemas.names,
    answer: async (at, { q, limit }) => ({ items: await searchNames(at, q, limit) }),
  }),
  route({
    operationId: "report",
    path: "/report",
    summary: "Players, battles, cups, waits, income and keepers' pay, by day in UTC.",
    query: { days },
    body: schemas.report,
    async answer(at, { days }) {
      const report = await reportOf(at, days);
      if (report) return report;
      throw new HTTPException(503, { message: "The indexer has not begun the report yet. Try again shortly." });
    },
  }),
];
