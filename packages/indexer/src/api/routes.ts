import { z } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import { DEFAULT_PAGE_LIMIT } from "#client";
import { battlesByIds, listBattles, type Snapshot } from "../queries/battles.ts";
import { botsByIds, botsOf } from "../queries/bots.ts";
import { listQueue } from "../queries/queue.ts";
import { rankBots, rankOfBot, rankOfPlayer, rankPlayers } from "../queries/rankings.ts";
import { OVERALL } from "../store/tables.ts";
import { address, cursor, id, league, leagueId, limit } from "./parameters.ts";
import * as schemas from "./schemas.ts";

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
  answer(at: Snapshot, values: Params & Query): Promise<Body>;
}

function route<Params extends Values, Query extends Values, Body>(declared: Route<Params, Query, Body>): Route {
  return declared;
}

function found<Item>(item: Item | undefined, message: string): Item {
  if (item === undefined) throw new HTTPException(404, { message });
  return item;
}

async function boardOf({ db }: Snapshot, given: string | undefined): Promise<number> {
  return (await leagueId(db, given)) ?? OVERALL;
}

const afterId = cursor(z.tuple([z.int()]));
const rank = z.uint32();

export const ROUTES: readonly Route[] = [
  route({
    operationId: "hallOfFame",
    path: "/hall-of-fame",
    summary: "Bots by weight, then battles won, then lower id: all bots, or those with a record in one league.",
    query: { league, limit, cursor: cursor(z.tuple([z.int(), z.int(), rank])) },
    body: schemas.rankedBots,
    answer: async (at, given) => rankBots(at.db, await boardOf(at, given.league), given),
  }),
  route({
    operationId: "botRank",
    path: "/hall-of-fame/{id}",
    summary: "One bot's line of the Hall of Fame.",
    params: { id: id.describe("The bot.") },
    query: { league },
    body: schemas.rankedBot,
    answer: async (at, given) =>
      found(await rankOfBot(at.db, await boardOf(at, given.league), given.id), `Bot ${given.id} is not ranked here.`),
  }),
  route({
    operationId: "players",
    path: "/players",
    summary: "Players who have fought, by weight, then battles won, then lower address.",
    query: { league, limit, cursor: cursor(z.tuple([z.int(), z.string().regex(/^0x[0-9a-f]{40}$/), rank])) },
    body: schemas.rankedPlayers,
    answer: async (at, given) => rankPlayers(at.db, await boardOf(at, given.league), given),
  }),
  route({
    operationId: "playerRank",
    path: "/players/{owner}",
    summary: "One player's line of the ranking.",
    params: { owner: address("The player.") },
    query: { league },
    body: schemas.rankedPlayer,
    answer: async (at, { owner, league }) =>
      found(await rankOfPlayer(at.db, await boardOf(at, league), owner), `${owner} is not ranked here.`),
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
    summary: "One bot, with the first page of its battles.",
    params: { id: id.describe("The bot.") },
    body: schemas.botWithHistory,
    answer: async (at, { id }) => ({
      ...found((await botsByIds(at.db, [id]))[0], `There is no bot ${id}.`),
      history: await listBattles(at, { bot: id }, { limit: DEFAULT_PAGE_LIMIT }),
    }),
  }),
  route({
    operationId: "battles",
    path: "/battles",
    summary: "Battles, newest first. Filters combine.",
    query: {
      bot: id.describe("A bot that fought, as a center or a wing.").optional(),
      owner: address("A player who fought.").optional(),
      league,
      limit,
      cursor: afterId,
    },
    body: schemas.battles,
    async answer(at, { bot, owner, ...given }) {
      if (bot !== undefined) found((await botsByIds(at.db, [bot]))[0], `There is no bot ${bot}.`);
      return listBattles(at, { bot, owner, league: await leagueId(at.db, given.league) }, given);
    },
  }),
  route({
    operationId: "battle",
    path: "/battles/{id}",
    summary: "One battle, with every input of its replay.",
    params: { id: id.describe("The battle.") },
    body: schemas.battle,
    answer: async (at, { id }) => found((await battlesByIds(at, [id]))[0], `There is no battle ${id}.`),
  }),
  route({
    operationId: "queue",
    path: "/queue",
    summary: "The waiting tickets with their spreads, oldest first.",
    query: { league, limit, cursor: cursor(z.tuple([z.int(), z.int()])) },
    body: schemas.queue,
    answer: async (at, given) => listQueue(at, await leagueId(at.db, given.league), given),
  }),
];
