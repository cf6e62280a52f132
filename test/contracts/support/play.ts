import type { ContractRunner, ContractTransactionResponse } from "ethers";
import {
  expandRound,
  readBattleInputs,
  readBattles,
  readBots,
  seedOf,
  signDevelopmentRound,
  type SignedRound,
  timeOfRound,
} from "#client";
import { championOf, type Four, LEAGUES, luckOf, playBracket } from "#rules";
import { arena, CLASSIC, connection, deployment, keeper, lens, liar, players, TERMS } from "./arena.ts";
import { now, waitUntil } from "./chain.ts";

export type Actor = ContractRunner & { readonly address: string };
export type Foursome = [number, number, number, number];

/** XORed into a verdict, this swaps the final's winner, so the reward goes astray. */
export const WRONG_FINAL = 0b100;

const rounds = new Map<number, SignedRound>();

export function signedRound(round: number) {
  if (!rounds.has(round)) rounds.set(round, expandRound(round, signDevelopmentRound(round)));
  return rounds.get(round)!;
}

/** A test that adds leagues to play in adds the same Referees again, in the same order. */
export function rulesOf(league: number) {
  return LEAGUES[league % LEAGUES.length];
}

export function range(first: number, count: number) {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** The arguments of each event of this name that the arena emitted in a transaction. */
export async function eventsOf(sent: ContractTransactionResponse | Promise<ContractTransactionResponse>, name: string) {
  const { logs } = (await (await sent).wait())!;
  const parsed = logs.filter(({ address }) => address === arena.target).map((log) => arena.interface.parseLog(log)!);
  return parsed.filter((event) => event.name === name).map(({ args }) => args);
}

/** Returns the new bots' ids. */
export async function buy(owner: Actor, count = 1) {
  await arena.connect(owner).buyStarters(count, { value: BigInt(count) * TERMS.starterPrice });
  return range(Number(await arena.botCount()) - count + 1, count);
}

export function enter(owner: Actor, squad: number[], league = CLASSIC, tactics = 0) {
  return arena.connect(owner).enter(league, squad, tactics, { value: TERMS.entryFee });
}

/** Buys a squad and enters it. Returns its bots, of which the first is the ticket. */
export async function enterNew(owner: Actor, league = CLASSIC) {
  const { squadSize, tacticsCount } = rulesOf(league);
  const squad = await buy(owner, squadSize);
  await enter(owner, squad, league, (squad[0] * 4099) % tacticsCount);
  return squad;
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

/** A started battle, with what `packages/rules` says will come of it. */
export async function foresee(id: number) {
  const battle = await battleOf(id);
  const inputs = await readBattleInputs(connection, battle);
  const round = signedRound(battle.round);
  const seed = seedOf(deployment, id, round.randomness);
  const luck = luckOf(seed);
  const { verdict, champion } = playBracket(rulesOf(battle.league), inputs, luck);
  return {
    ...{ id, inputs, round, seed, verdict, champion, seating: luck.seating, startedAt: battle.startedAt },
    tickets: battle.tickets,
    fingerprint: battle.fingerprint,
    fighters: inputs.entrants.flatMap(({ squad }) => squad.map((bot) => bot.id)),
    /** The place of the ticket that a lie would crown. */
    championBy: (lie: number) => championOf(luck.seating, verdict ^ lie),
  };
}

export type Foreseen = Awaited<ReturnType<typeof foresee>>;

export async function start(tickets: Four<number>, by: Actor = keeper) {
  const [started] = await eventsOf(arena.connect(by).start([[...tickets]]), "BattleStarted");
  return foresee(Number(started.battleId));
}

export async function openBattle(league = CLASSIC, owners: readonly Actor[] = players) {
  return start(await enterFour(league, owners));
}

/** Waits for the battles' rounds, and returns the arguments of `settle`. */
export async function resultsOf(battles: readonly Foreseen[], lie = 0) {
  const signed = [...new Set(battles.map(({ round }) => round))];
  const due = Math.max(...signed.map(({ round }) => timeOfRound(deployment.drand, round)));
  if (due > now()) await waitUntil(due);
  return [
    signed,
    battles.map(({ id, fingerprint, verdict }) => ({ battleId: id, fingerprint, verdict: verdict ^ lie })),
  ] as const;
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
