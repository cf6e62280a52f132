import { expect } from "chai";
import type { Hono } from "hono";
import { zeroAddress } from "viem";
import { getLogs } from "viem/actions";
import * as client from "#client";
import { botIdOf, championOf, isWild, NEWEST_LEAGUES, luckOf, pairingsOf, recordOf, spreadOf, traitsOf } from "#rules";
import { apiApp } from "../../site/src/api/app.ts";
import { BATTLES_TO_BE_LISTED, type LadderRecord, NEWCOMER, rateBattle, ratingOf, tierOf } from "../src/seasons.ts";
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

/** The arena's events of these names, with the block of each. */
async function eventsOf({ client: node, deployment }: client.Connection, ...names: string[]): Promise<any[]> {
  const logs = await getLogs(node, { address: deployment.contracts.arena, fromBlock: 0n });
  const events = client.eventsIn(logs, deployment).filter(({ eventName }) => names.includes(eventName));
  return events.map(({ args, block }) => ({ ...args, blockNumber: BigInt(block) }));
}

/** Each battle as the API should give it, from the contracts' views at the blocks where they held it. */
async function battlesOnChain(connection: client.Connection, count: number, time: number) {
  const [starts, settles] = [await eventsOf(connection, "BattleStarted"), await eventsOf(connection, "BattleSettled")];
  const atStartOf = (id: number) => ({ ...connection, blockNumber: starts[id - 1].blockNumber });
  const described: any[] = [];
  for (const onChain of await client.readBattles(connection, upTo(count))) {
    const { id, league, status, startedAt, round, seed, tickets, worker, result, echo } = onChain;
    const owners = (await client.readBots(atStartOf(id), echo ? [tickets[0]] : tickets)).map(({ owner }) => owner);
    const origins = (result && echo?.origins?.map((origin) => origin ?? null)) ?? null;
    owners.push(...(origins ?? []).map((origin) => (origin ? described[origin - 1].echo.owner : zeroAddress)));
    const isFinal = status === "resolved" || (status === "settled" && time >= result!.finalAt);
    const battle = {
      ...{ id, league, rules: NEWEST_LEAGUES[league]!.rules, state: isFinal ? "final" : status, startedAt, round },
      ...{ status, tickets, seed: seed ?? null, signature: seed ? client.signDevelopmentRound(round) : null },
      inputs: onChain.inputs ?? (await client.readBattles(atStartOf(id), [id]))[0]!.inputs,
      owners,
      echo: !echo
        ? null
        : {
            ticket: { squad: echo.ticket.squad, tactics: echo.ticket.tactics },
            ...{ owner: owners[0], class: echo.class, poolSize: echo.poolSize, origins },
          },
    };
    if (!result) {
      described.push({
        ...battle,
        ...(echo && { inputs: null, owners: null, tickets: [tickets[0], 0, 0, 0] }),
        result: null,
      });
      continue;
    }
    const lie = settles.find(({ battleId }) => battleId === id);
    const [place, falsePlace] = [result, lie].map(({ verdict }) => championOf(luckOf(seed!).seating, verdict));
    const { generation, modules } = result.reward
      ? (await client.readBots(connection, [result.reward]))[0]!
      : traitsOf(0);
    const dispute = {
      ...{ falseVerdict: lie.verdict, falseReward: lie.reward },
      ...{ falseChampion: tickets[falsePlace!], falseChampionOwner: owners[falsePlace!] },
      ...{ disputer: WATCHER, slashed: String(connection.deployment.parameters.slash) },
    };
    const outcome = {
      ...result,
      champion: tickets[place!],
      championOwner: owners[place!],
      rewardTraits: { generation, modules },
      settler: worker,
      byReferee: status === "resolved",
      dispute: status === "overturned" ? dispute : null,
    };
    described.push({ ...battle, result: outcome });
  }
  return described as client.ApiBattle[];
}

/** The published account that `Game` disputes with. */
const WATCHER = "0xdF3e18d64BC6A983f673Ab319CCaE4f1a57C7097";

type Battles = Awaited<ReturnType<typeof battlesOnChain>>;

/** Tallies by bot id and by owner: of those who really fought, or else of the echoes. */
function talliesOf(battles: Battles, league?: number, { ofEchoes = false } = {}) {
  const tallies = new Map<number | string, client.Tally>();
  for (const battle of battles.filter((each) => (league ?? each.league) === each.league)) {
    if (!battle.result) continue;
    const { inputs, owners, seed, result, echo } = battle;
    inputs!.entrants.forEach(({ squad }, place) => {
      if (ofEchoes !== (!!echo && place > 0)) return;
      const { wins, losses } = recordOf(luckOf(seed!).seating, result.verdict, place);
      for (const key of [owners![place]!, ...squad.filter((bot) => !isWild(bot)).map(botIdOf)]) {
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
    .filter(({ id, owner }) => owner !== zeroAddress && (league === undefined || tallies.has(id)))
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

/** The listed players of a ladder, best first. */
function orderOf(standings: Map<string, LadderRecord>) {
  return [...standings]
    .filter(([, { battles }]) => battles >= BATTLES_TO_BE_LISTED)
    .sort(([a, ofA], [b, ofB]) => ofB.mu - ofA.mu || (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
    .map(([owner]) => owner);
}

function lineOf(standings: Map<string, LadderRecord>, owner: string, standing = standings.get(owner)!) {
  const { mu, battles, battlesWon } = standing;
  const [rank, rating] = [orderOf(new Map(standings).set(owner, standing)).indexOf(owner) + 1 || null, ratingOf(mu)];
  const battlesNeeded = Math.max(0, BATTLES_TO_BE_LISTED - battles);
  return { owner, rank, tier: rank && tierOf(rating), rating, battles, battlesWon, battlesNeeded };
}

/** Holds every ladder, standing and move against these battles, rated in memory. */
export async function expectLadders(app: Hono, battles: Battles, terms: client.ArenaParameters) {
  const { time, items: seasons } = await ask(app, "/seasons");
  const monthOf = (seconds: number) => new Date(seconds * 1000).toISOString().slice(0, 7);
  const isFinal = ({ result }: client.ApiBattle) => !!result && result.finalAt <= time;
  const finals = battles.filter(isFinal).sort((a, b) => a.result!.settledAt - b.result!.settledAt || a.id - b.id);
  const months = [...new Set([time, ...finals.map(({ startedAt }) => startedAt)].map(monthOf))].sort().reverse();
  expect(seasons.map(({ id }: any) => id)).to.deep.equal(months);
  for (const { id } of battles.filter((battle) => !isFinal(battle))) {
    expect((await ask(app, `/battles/${id}/moves`)).items).to.deep.equal([]);
  }

  for (const ofLadder of Map.groupBy(finals, ({ startedAt, league }) => `${monthOf(startedAt)} ${league}`).values()) {
    const [path, query] = [`/seasons/${monthOf(ofLadder[0]!.startedAt)}`, `?league=${ofLadder[0]!.league}`];
    const [standings, leads] = [new Map<string, LadderRecord>(), new Map<string, number>()];
    const steps = ofLadder.map(({ id, owners, echo, seed, result }) => {
      const rated = owners!.slice(0, echo ? 1 : 4).map((owner) => ({ owner, from: standings.get(owner) ?? NEWCOMER }));
      const bouts = pairingsOf(luckOf(seed!).seating, result!.verdict);
      rateBattle({ standings, leads }, { players: owners!, echo: !!echo, bouts }, terms);
      return { id, moved: rated.map((each) => ({ ...each, to: standings.get(each.owner)! })) };
    });
    const listed = orderOf(standings).map((owner) => lineOf(standings, owner));
    expect(await everyPage(app, path + query)).to.deep.equal(listed);
    expect((await ask(app, path + query)).players).to.equal(listed.length);
    for (const owner of standings.keys()) {
      expect(await ask(app, `${path}/players/${owner}${query}`)).to.deep.equal(lineOf(standings, owner));
    }
    for (const { id, moved } of steps.slice(-30)) {
      const moves = moved.map(({ owner, from, to }) => {
        const side = (standing: LadderRecord) => {
          const { rating, tier, rank } = lineOf(standings, owner, standing);
          return { rating, tier, rank: to === standings.get(owner) ? rank : null };
        };
        const { battlesNeeded } = lineOf(standings, owner, to);
        return { owner, before: side(from), after: { ...side(to), battlesNeeded } };
      });
      expect((await ask(app, `/battles/${id}/moves`)).items).to.deep.equal(moves);
    }
  }
}

/** Holds all that the API says against the contracts. Gives the battles. */
export async function expectEqualToContracts(store: Store, connection: client.Connection) {
  const app = apiApp(store.read, connection.deployment, quiet);
  const { botCount, battleCount, time } = await client.readOverview(connection);
  const bots = await client.readBots(connection, upTo(botCount));
  const battles = await battlesOnChain(connection, battleCount, time);
  expect(await everyPage(app, "/battles")).to.deep.equal(battles.toReversed());
  expect(await everyPage(app, "/battles?kind=live")).to.deep.equal(battles.filter(({ echo }) => !echo).toReversed());

  const [overall, byLeague] = [talliesOf(battles), NEWEST_LEAGUES.map((_, league) => talliesOf(battles, league))];
  const births = await eventsOf(connection, "BotForged", "BotBroughtOver");
  const described = bots.map((bot) => ({
    ...bot,
    gone: bot.owner === zeroAddress,
    battlesWon: overall.get(bot.id)?.battlesWon ?? 0,
    bornIn: battles.find(({ result }) => [result?.reward, result?.dispute?.falseReward].includes(bot.id))?.id ?? null,
    parents: births.find(({ id }) => id === bot.id)?.parents ?? null,
    formerId: births.find(({ id }) => id === bot.id)?.formerId ?? null,
    forgedInto: births.find(({ parents }) => parents?.includes(bot.id))?.id ?? null,
    leagues: byLeague.flatMap((tallies, league) => (tallies.has(bot.id) ? { league, ...tallies.get(bot.id) } : [])),
  }));
  for (const [owner, owned] of Map.groupBy(described.toReversed(), (bot) => bot.owner)) {
    expect(await everyPage(app, `/bots?owner=${owner}`)).to.deep.equal(owned.filter(({ gone }) => !gone));
  }
  const echoes = talliesOf(battles, undefined, { ofEchoes: true });
  for (const bot of described.filter(({ id, gone }) => gone || echoes.has(id))) {
    const fought = ({ echo, inputs }: client.ApiBattle) =>
      (echo ? [echo.ticket] : inputs!.entrants).some(({ squad }) =>
        squad.some((fighter) => botIdOf(fighter) === bot.id),
      );
    expect(await ask(app, `/bots/${bot.id}`)).to.deep.equal({
      ...bot,
      echoes: echoes.get(bot.id) ?? { wins: 0, losses: 0, battlesWon: 0 },
      history: { items: battles.filter(fought).toReversed(), next: null },
    });
    expect((await app.request(`/api/hall-of-fame/${bot.id}`)).status).to.equal(bot.gone ? 404 : 200);
  }
  for (const league of [undefined, ...NEWEST_LEAGUES.keys()]) await expectRankings(app, bots, battles, league);
  await expectLadders(app, battles, connection.deployment.parameters);

  const clock = { now: time, spreadStep: connection.deployment.parameters.spreadStep };
  const waiting = (await client.readQueue(connection)).map(({ graceFrom: _, ...ticket }) => ({
    ...ticket,
    spread: spreadOf(ticket, clock),
  }));
  expect(await everyPage(app, "/queue", 2)).to.deep.equal(waiting);
  expect(await everyPage(app, "/queue?kind=live", 2)).to.deep.equal(waiting.filter(({ mode }) => mode !== "now"));
  expect(await everyPage(app, "/queue?kind=echo", 2)).to.deep.equal(waiting.filter(({ mode }) => mode === "now"));
  return battles;
}
