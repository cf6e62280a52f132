import * as z from "zod";
import { DEFAULT_PAGE_LIMIT, MAX_PAGE_LIMIT } from "#client";
import { battlesByIds, listBattles, type Snapshot } from "../queries/battles.ts";
import { botsByIds, botsOf } from "../queries/bots.ts";
import { listQueue } from "../queries/queue.ts";
import { rankBots, rankOfBot, rankOfPlayer, rankPlayers } from "../queries/rankings.ts";
import { OVERALL } from "../store/tables.ts";
import { address, cursor, id, league, leagueId, limit, optional, type Parameter } from "./parameters.ts";
import { Problem } from "./problem.ts";
import * as schemas from "./schemas.ts";

/** A question that the store answers. The server and the OpenAPI description are both made from these. */
export interface Route<Values = Record<string, unknown>, Body = unknown> {
  readonly name: string;
  /** Under /api, with parameters in braces. */
  readonly path: string;
  readonly summary: string;
  readonly parameters: { readonly [Name in keyof Values]: Parameter<Values[Name]> };
  readonly body: z.ZodType<Body>;
  answer(at: Snapshot, values: Values): Promise<Body>;
}

function route<Values extends Record<string, unknown>, Body>(declared: Route<Values, Body>): Route {
  return declared;
}

function found<Item>(item: Item | undefined, otherwise: string): Item {
  if (item === undefined) throw new Problem(404, otherwise);
  return item;
}

async function boardOf({ db }: Snapshot, given: string | undefined): Promise<number> {
  return (await leagueId(db, given)) ?? OVERALL;
}

const pageLimit = limit(MAX_PAGE_LIMIT);
const afterId = cursor(z.tuple([z.int()]));
const rank = z.uint32();

export const ROUTES: readonly Route[] = [
  route({
    name: "hallOfFame",
    path: "/hall-of-fame",
    summary: "Bots by weight, then battles won, then lower id: all bots, or those with a record in one league.",
    parameters: { league, limit: pageLimit, cursor: cursor(z.tuple([z.int(), z.int(), rank])) },
    body: schemas.rankedBots,
    answer: async (at, given) =>
      rankBots(at.db, await boardOf(at, given.league), { limit: given.limit, after: given.cursor }),
  }),
  route({
    name: "botRank",
    path: "/hall-of-fame/{id}",
    summary: "One bot's line of the Hall of Fame.",
    parameters: { id: id("The bot."), league },
    body: schemas.rankedBot,
    answer: async (at, given) =>
      found(await rankOfBot(at.db, await boardOf(at, given.league), given.id), `Bot ${given.id} is not ranked here.`),
  }),
  route({
    name: "players",
    path: "/players",
    summary: "Players who have fought, by weight, then battles won, then lower address.",
    parameters: {
      league,
      limit: pageLimit,
      cursor: cursor(z.tuple([z.int(), z.string().regex(/^0x[0-9a-f]{40}$/), rank])),
    },
    body: schemas.rankedPlayers,
    answer: async (at, given) =>
      rankPlayers(at.db, await boardOf(at, given.league), { limit: given.limit, after: given.cursor }),
  }),
  route({
    name: "playerRank",
    path: "/players/{owner}",
    summary: "One player's line of the ranking.",
    parameters: { owner: address("The player."), league },
    body: schemas.rankedPlayer,
    answer: async (at, { owner, league }) =>
      found(await rankOfPlayer(at.db, await boardOf(at, league), owner), `${owner} is not ranked here.`),
  }),
  route({
    name: "botsOf",
    path: "/bots",
    summary: "An account's bots, newest first.",
    parameters: { owner: address("Who owns them now."), limit: pageLimit, cursor: afterId },
    body: schemas.bots,
    answer: ({ db }, given) => botsOf(db, given.owner, { limit: given.limit, after: given.cursor }),
  }),
  route({
    name: "bot",
    path: "/bots/{id}",
    summary: "One bot, with the first page of its battles.",
    parameters: { id: id("The bot.") },
    body: schemas.botWithHistory,
    answer: async (at, { id }) => ({
      ...found((await botsByIds(at.db, [id]))[0], `There is no bot ${id}.`),
      history: await listBattles(at, { bot: id }, { limit: DEFAULT_PAGE_LIMIT }),
    }),
  }),
  route({
    name: "battles",
    path: "/battles",
    summary: "Battles, newest first. Filters combine.",
    parameters: {
      bot: optional(id("A bot that fought, as a center or a wing.")),
      owner: optional(address("A player who fought.")),
      league,
      limit: pageLimit,
      cursor: afterId,
    },
    body: schemas.battles,
    async answer(at, { bot, owner, ...given }) {
      if (bot !== undefined) found((await botsByIds(at.db, [bot]))[0], `There is no bot ${bot}.`);
      const filter = { bot, owner, league: await leagueId(at.db, given.league) };
      return listBattles(at, filter, { limit: given.limit, after: given.cursor });
    },
  }),
  route({
    name: "battle",
    path: "/battles/{id}",
    summary: "One battle, with every input of its replay.",
    parameters: { id: id("The battle.") },
    body: schemas.battle,
    answer: async (at, { id }) => found((await battlesByIds(at, [id]))[0], `There is no battle ${id}.`),
  }),
  route({
    name: "queue",
    path: "/queue",
    summary: "The waiting tickets with their spreads, oldest first.",
    parameters: { league, limit: pageLimit, cursor: cursor(z.tuple([z.int(), z.int()])) },
    body: schemas.queue,
    answer: async (at, given) =>
      listQueue(at, await leagueId(at.db, given.league), { limit: given.limit, after: given.cursor }),
  }),
];
