import { expect } from "chai";
import type { Hono } from "hono";
import { getContractEvents } from "viem/actions";
import * as client from "#client";
import { championOf, LEAGUES, luckOf, recordOf, spreadOf } from "#rules";
import { apiApp } from "../src/api/app.ts";
import type { Store } from "../src/store/store.ts";
import { quiet } from "./databases.ts";

export async function ask(app: Hono, path: string): Promise<any> {
  const response = await app.request(`/api${path}`);
  expect(response.status, path).to.equal(200);
  return response.json();
}

export async function everyPage(app: Hono, path: string, limit = 7): Promise<any[]> {
  const first = `${path}${path.includes("?") ? "&" : "?"}limit=${limit}`;
  const items = [];
  for (let page = await ask(app, first); ; page = await ask(app, `${first}&cursor=${page.next}`)) {
    items.push(...page.items);
    if (page.next === null) return items;
  }
}

function upTo(count: number) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** Each battle as the API should give it, from the contracts' views at the blocks where they held it. */
async function battlesOnChain(connection: client.Connection, count: number, time: number) {
  const events = { address: connection.deployment.contracts.arena, abi: client.arenaAbi, fromBlock: 0n };
  const starts = await getContractEvents(connection.client, { ...events, eventName: "BattleStarted" });
  const settles = await getContractEvents(connection.client, { ...events, eventName: "BattleSettled" });
  const battles = await client.readBattles(connection, upTo(count));
  const described = battles.map(async ({ id, league, status, startedAt, round, seed, tickets, worker, result }) => {
    const atStart = { ...connection, blockNumber: starts[id - 1]!.blockNumber };
    const { inputs } = (await client.readBattles(atStart, [id]))[0]!;
    const owners = (await client.readBots(atStart, tickets)).map(({ owner }) => owner);
    const isFinal = status === "resolved" || (status === "settled" && time >= result!.finalAt);
    const state = isFinal ? "final" : status;
    const battle = { id, league, rules: LEAGUES[league]!.rules, state, startedAt, inputs, owners, round };
    const luck = { seed: seed ?? null, signature: seed ? client.signDevelopmentRound(round) : null };
    if (!result) return { ...battle, ...luck, result: null };

    const place = championOf(luckOf(seed!).seating, result.verdict);
    const { generation, modules } = (await client.readBots(connection, [result.reward]))[0]!;
    const falseVerdict = settles.find(({ args }) => args.battleId === id)!.args.verdict;
    const { slash } = connection.deployment.parameters;
    const outcome = {
      ...result,
      champion: tickets[place],
      championOwner: owners[place],
      rewardTraits: { generation, modules },
      settler: worker,
      byReferee: status === "resolved",
      dispute: status === "overturned" ? { falseVerdict, disputer: WATCHER, slashed: String(slash) } : null,
    };
    return { ...battle, ...luck, result: outcome };
  });
  return Promise.all(described);
}

/** The published account that `Game` disputes with. */
const WATCHER = "0xdF3e18d64BC6A983f673Ab319CCaE4f1a57C7097";

type Battles = Awaited<ReturnType<typeof battlesOnChain>>;

/** Tallies by bot id and by owner. */
function talliesOf(battles: Battles, league?: number) {
  const tallies = new Map<number | string, client.Tally>();
  for (const { inputs, owners, seed, result } of battles.filter((each) => (league ?? each.league) === each.league)) {
    if (!result) continue;
    inputs!.entrants.forEach(({ squad }, place) => {
      const { wins, losses } = recordOf(luckOf(seed!).seating, result.verdict, place);
      for (const key of [owners[place]!, ...squad.map(({ id }) => id)]) {
        const old = tallies.get(key) ?? { wins: 0, losses: 0, battlesWon: 0 };
        tallies.set(key, {
          wins: old.wins + wins,
          losses: old.losses + losses,
          battlesWon: old.battlesWon + 1 - losses,
        });
      }
    });
  }
  return tallies;
}

export function ranked<Line extends client.Tally>(lines: Line[], tieOf: (line: Line) => number | string) {
  const weight = ({ wins, losses }: Line) => wins - losses;
  return lines
    .toSorted((a, b) => weight(b) - weight(a) || b.battlesWon - a.battlesWon || (tieOf(a) < tieOf(b) ? -1 : 1))
    .map((line, place) => ({ ...line, rank: place + 1 }));
}

async function expectRankings(app: Hono, bots: client.Bot[], battles: Battles, league?: number) {
  const query = league === undefined ? "" : `?league=${league}`;
  const tallies = talliesOf(battles, league);
  const botLines = bots
    .filter(({ id }) => league === undefined || tallies.has(id))
    .map(({ id, owner, generation, modules, wins, losses }) => ({
      ...{ id, owner, generation, modules, battlesWon: 0, ...tallies.get(id) },
      ...(league === undefined && { wins, losses }),
    }));
  const playerLines = [...tallies].flatMap(([owner, tally]) => (typeof owner === "string" ? { owner, ...tally } : []));
  const hall = ranked(botLines as any[], ({ id }) => id);
  expect(await everyPage(app, `/hall-of-fame${query}`)).to.deep.equal(hall);
  for (const line of hall) expect(await ask(app, `/hall-of-fame/${line.id}${query}`)).to.deep.equal(line);
  expect(await everyPage(app, `/players${query}`)).to.deep.equal(
    ranked(playerLines, ({ owner }) => owner.toLowerCase()),
  );
}

/** Holds all that the API says against the contracts. Gives the battles. */
export async function expectEqualToContracts(store: Store, connection: client.Connection) {
  const app = apiApp(store.read, connection.deployment, quiet);
  const { botCount, battleCount, time } = await client.readOverview(connection);
  const bots = await client.readBots(connection, upTo(botCount));
  const battles = await battlesOnChain(connection, battleCount, time);
  expect(await everyPage(app, "/battles")).to.deep.equal(battles.toReversed());

  const [overall, byLeague] = [talliesOf(battles), LEAGUES.map((_, league) => talliesOf(battles, league))];
  for (const [owner, owned] of Map.groupBy(bots.toReversed(), (bot) => bot.owner)) {
    const expected = owned.map((bot) => ({
      ...bot,
      battlesWon: overall.get(bot.id)?.battlesWon ?? 0,
      bornIn: battles.find(({ result }) => result?.reward === bot.id)?.id ?? null,
      leagues: byLeague.flatMap((tallies, league) => (tallies.has(bot.id) ? { league, ...tallies.get(bot.id) } : [])),
    }));
    expect(await everyPage(app, `/bots?owner=${owner}`)).to.deep.equal(expected);
  }
  for (const league of [undefined, ...LEAGUES.keys()]) await expectRankings(app, bots, battles, league);

  const clock = { now: time, spreadStep: connection.deployment.parameters.spreadStep };
  const queue = (await client.readQueue(connection)).map((ticket) => ({ ...ticket, spread: spreadOf(ticket, clock) }));
  expect(await everyPage(app, "/queue", 2)).to.deep.equal(queue);
  return battles;
}
