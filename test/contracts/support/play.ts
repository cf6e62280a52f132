import type { ContractRunner, TransactionResponse } from "ethers";
import { readBattles, readBots, readQueue, timeOfRound } from "#client";
import { lieAgainst, truthOf } from "#local";
import { championOf, forgedGeneration, genesOf, NEWEST_LEAGUES, luckOf, rollReward, type Traits } from "#rules";
import {
  alice,
  arena,
  CLASSIC,
  connection,
  deployment,
  EXTRAS,
  keeper,
  lens,
  liar,
  local,
  Mode,
  players,
  rival,
  TERMS,
} from "./arena.ts";
import { checkpoint, now, wait, waitUntil } from "./chain.ts";

export { developmentRound as signedRound, WRONG_FINAL } from "#local";

export type Actor = ContractRunner & { readonly address: string };
export type Foursome = [number, number, number, number];

/** A test that adds leagues to play in adds the same Referees again, in the same order. */
export function rulesOf(league: number) {
  return NEWEST_LEAGUES[league % NEWEST_LEAGUES.length];
}

export function range(first: number, count: number) {
  return Array.from({ length: count }, (_, index) => first + index);
}

type Sent = TransactionResponse | Promise<TransactionResponse>;

async function allEventsOf(sent: Sent) {
  const { logs } = (await (await sent).wait())!;
  return logs.filter(({ address }) => address === arena.target).map((log) => arena.interface.parseLog(log)!);
}

/** The arguments of each event of this name that the arena emitted in a transaction. */
export async function eventsOf(sent: Sent, name: string) {
  return (await allEventsOf(sent)).filter((event) => event.name === name).map(({ args }) => args);
}

/** The names of the events that the arena emitted in a transaction, in order. */
export async function eventNamesOf(sent: Sent) {
  return (await allEventsOf(sent)).map(({ name }) => name);
}

/** Returns the new bots' ids. */
export async function buy(owner: Actor, count = 1, price = TERMS.starterPrice) {
  await arena.connect(owner).buyStarters(count, { value: BigInt(count) * price });
  return range(Number(await arena.botCount()) - count + 1, count);
}

export function enter(owner: Actor, squad: number[], league = CLASSIC, tactics = 0) {
  return arena.connect(owner).enter(league, squad, tactics, { value: TERMS.entryFee });
}

export function enterAs(mode: number, owner: Actor, squad: number[], league = CLASSIC, tactics = 0) {
  return arena.connect(owner).enterMany([{ mode, league, squad, tactics }], { value: TERMS.entryFee });
}

/** Buys a squad and enters it. Returns its bots, of which the first is the ticket. */
export async function enterNew(owner: Actor, league = CLASSIC, mode = Mode.Live) {
  const { squadSize, tacticsCount } = rulesOf(league);
  const squad = await buy(owner, squadSize);
  const tactics = (squad[0] * 4099) % tacticsCount;
  await (mode === Mode.Live ? enter(owner, squad, league, tactics) : enterAs(mode, owner, squad, league, tactics));
  return squad;
}

/** Buys squads and enters them all at once, to fight now. Returns the tickets. */
export async function enterManyNew(owner: Actor, count: number, league = CLASSIC) {
  const { squadSize, tacticsCount } = rulesOf(league);
  const ids = await buy(owner, count * squadSize);
  const squads = range(0, count).map((index) => ids.slice(index * squadSize, (index + 1) * squadSize));
  const entries = squads.map((squad) => ({ mode: Mode.Now, league, squad, tactics: (squad[0] * 4099) % tacticsCount }));
  await arena.connect(owner).enterMany(entries, { value: BigInt(count) * TERMS.entryFee });
  return squads.map(([center]) => center);
}

export async function enterFour(league = CLASSIC, owners: readonly Actor[] = players) {
  const tickets = [];
  for (const owner of owners.slice(0, 4)) tickets.push((await enterNew(owner, league))[0]);
  return tickets as Foursome;
}

export async function botOf(id: number) {
  return (await readBots(connection, [id]))[0];
}

export async function battleOf(id: number) {
  return (await readBattles(connection, [id]))[0];
}

/** The owner, word and place in the queue of every bot. */
export async function everyBot() {
  return (await lens.bots(range(1, Number(await arena.botCount())))).map((view) => [...view]);
}

/** The heat with which a waiting ticket's center entered. */
export async function heatOf(ticket: number) {
  return (await readQueue(connection)).find(({ id }) => id === ticket)!.squad[0].heat;
}

/** A started battle, with what `packages/rules` says will come of it. */
export async function foresee(id: number) {
  const battle = await battleOf(id);
  const { entrants, startedAt, resolvableAt, fingerprint } = battle;
  const rules = rulesOf(battle.league);
  // By the league's place, since under coverage or in a mutant its Referee's code is not known.
  const listing = { ...rules, referee: deployment.referees[rules.rules] };
  const { inputs, echoes, round, seed, verdict, champion } = await truthOf(local, listing, battle);
  const { seating } = luckOf(seed);
  return {
    ...{ id, inputs, round, seed, verdict, champion, seating, startedAt, resolvableAt, fingerprint },
    /** These three are of the tickets that paid. */
    entrants,
    tickets: entrants.map(({ squad }) => squad[0].id),
    fighters: entrants.flatMap(({ squad }) => squad.map((bot) => bot.id)),
    /** In an echo battle, the battle that each rival came from, or 0 for a wild one. */
    origins: battle.echo ? echoes.map((echo) => echo?.battle ?? 0) : [],
    /** The place of the ticket that a lie would crown. */
    championBy: (lie: number) => championOf(seating, verdict ^ lie),
  };
}

export type Foreseen = Awaited<ReturnType<typeof foresee>>;

/** Four tickets, or one against echoes, as `start` takes them. */
export function matchOf([a = 0, b = 0, c = 0, d = 0]: readonly number[]): Foursome {
  return [a, b, c, d];
}

export function sendStart(matches: readonly (readonly number[])[], by: Actor = keeper) {
  return arena.connect(by).start(matches.map(matchOf));
}

async function startAll(matches: readonly (readonly number[])[], by: Actor) {
  const started = await eventsOf(sendStart(matches, by), "BattleStarted");
  return Promise.all(started.map(({ battleId }) => foresee(Number(battleId))));
}

export async function start(tickets: readonly number[], by: Actor = keeper) {
  return (await startAll([tickets], by))[0];
}

export function startEchoes(tickets: readonly number[], by: Actor = keeper) {
  return startAll(
    tickets.map((ticket) => [ticket]),
    by,
  );
}

export async function openBattle(league = CLASSIC, owners: readonly Actor[] = players) {
  return start(await enterFour(league, owners));
}

/** Gives a league's starters this many echoes of another player, and returns their battles. `rival` keeps them. */
export async function fillPool(league = CLASSIC, count = EXTRAS.poolFloor) {
  const battles = await startEchoes(await enterManyNew(players[8], count, league), rival);
  await settle(battles, 0, rival);
  return battles;
}

/** Starts the ticket at the first moment whose round gives a battle such as is wanted. */
export async function startEchoSuch(ticket: number, wanted: (battle: Foreseen) => boolean) {
  const restore = await checkpoint();
  for (let rounds = 1; rounds < 200; rounds++) {
    const battle = await start([ticket]);
    if (wanted(battle)) return battle;
    await restore();
    await wait(rounds * deployment.drand.period);
  }
  throw new Error(`No round gives ticket ${ticket} such a battle.`);
}

export const won = ({ champion }: Foreseen) => champion === 0;
export const lost = ({ champion }: Foreseen) => champion !== 0;

/** The echo battle of a new squad of Alice's. */
export async function openEchoBattle(league = CLASSIC, wanted: (battle: Foreseen) => boolean = () => true) {
  return startEchoSuch((await enterNew(alice, league, Mode.Now))[0], wanted);
}

/** The two kinds of battle, for what holds of both. The first ticket is Alice's. */
export const KINDS = [
  { kind: "live", paying: 4, enter: (league = CLASSIC): Promise<number[]> => enterFour(league) },
  { kind: "echo", paying: 1, enter: async (league = CLASSIC) => [(await enterNew(alice, league, Mode.Now))[0]] },
].map((kind) => ({ ...kind, open: async (league = CLASSIC) => start(await kind.enter(league)) }));

/** The three ways in which a battle can end for those who paid. */
export const ENDINGS = [
  { ending: "live", open: (league = CLASSIC) => openBattle(league) },
  { ending: "won echo", open: (league = CLASSIC) => openEchoBattle(league, won) },
  { ending: "lost echo", open: (league = CLASSIC) => openEchoBattle(league, lost) },
];

export const isRewarded = ({ champion, tickets }: Foreseen) => champion < tickets.length;

/** The genes of the reward that a battle should have, or 0. */
export function rewardGenesOf(battle: Foreseen) {
  const fighters = battle.entrants.flatMap(({ squad }) => squad);
  return isRewarded(battle) ? genesOf(rollReward(battle.seed, fighters)) : 0;
}

/** A lie that takes the title from an echo battle's ticket, or gives it. */
export function lieAboutTitle({ seating, verdict }: Foreseen) {
  return verdict ^ lieAgainst(seating, verdict, 0);
}

/** Melts three bots into one with the first one's modules, unless other traits are named. */
export async function forge(owner: Actor, ids: readonly number[], traits?: Traits, value = EXTRAS.forgePrice) {
  const [a, b, c] = traits ? [] : await readBots(connection, ids);
  const genes = genesOf(traits ?? { modules: a.modules, generation: forgedGeneration([a, b, c]) });
  return arena.connect(owner).forge([ids[0], ids[1], ids[2]], genes, { value });
}

/** Waits for the battles' rounds, and returns the arguments of `settle`, with the fingerprint of the newest. */
export async function resultsOf(battles: readonly Foreseen[], lie = 0) {
  const signed = [...new Set(battles.map(({ round }) => round))];
  const due = Math.max(...signed.map(({ round }) => timeOfRound(deployment.drand, round)));
  if (due > now()) await waitUntil(due);
  const newest = battles.toSorted((a, b) => a.id - b.id).at(-1);
  const results = battles.map(({ id, verdict }) => ({ battleId: id, verdict: verdict ^ lie }));
  return [newest?.fingerprint ?? (await arena.fingerprint()), signed, results] as const;
}

/** `lie` is XORed into each verdict. */
export async function settle(battles: readonly Foreseen[], lie = 0, by: Actor = lie ? liar : keeper) {
  return arena.connect(by).settle(...(await resultsOf(battles, lie)));
}

export async function settledBattle(league = CLASSIC, lie = 0, owners: readonly Actor[] = players) {
  const battle = await openBattle(league, owners);
  await settle([battle], lie);
  return { ...battle, ...(await battleOf(battle.id)).result!, verdict: battle.verdict };
}

type PagedView = (cursor: bigint, limit: number) => Promise<[any[], bigint]>;

/** The ids on each page of a view. */
export async function pagesOf(view: PagedView, limit = 1000) {
  const pages = [];
  let cursor = 0n;
  do {
    const [items, next] = await view(cursor, limit);
    pages.push(items.map((item) => Number(typeof item === "bigint" ? item : item.id)));
    cursor = next;
  } while (cursor !== 0n);
  return pages;
}

export async function listed(view: PagedView, limit = 1000) {
  return (await pagesOf(view, limit)).flat();
}
