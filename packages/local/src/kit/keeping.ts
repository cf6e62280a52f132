// A keeper's work on battles, by hand: honest or not.
import type { Hex, TransactionReceipt } from "viem";
import {
  askReferee,
  batchCall,
  type Battle,
  type BattleSetup,
  type Call,
  drawBattles,
  type LeagueListing,
  ownBracket,
  type PoolEcho,
  readOverview,
  seedOf,
  type SignedRound,
  type Start,
  startCall,
  timeOfRound,
} from "#client";
import { championOf, type EchoDraw, leagueByRules, lookup, luckOf, type Verdict } from "#rules";
import { keeperWallet, type LocalArena, type Sender } from "./arena.ts";
import { developmentRound, passUntil } from "./time.ts";

/** XORed into a verdict, this swaps the final's winner. */
export const WRONG_FINAL = 0b100;
export const VERDICTS = [0, 1, 2, 3, 4, 5, 6, 7];

type Judge = Pick<LeagueListing, "rules" | "tacticsCount" | "referee">;

/** What a seed makes of a battle. */
export interface Fought extends EchoDraw<PoolEcho> {
  readonly seed: Hex;
  readonly verdict: Verdict;
  /** Its place among the entrants. */
  readonly champion: number;
}

/** An open battle whose round is out, with the verdict that a keeper would send. */
export interface Truth extends Fought {
  readonly battle: Battle;
  readonly round: SignedRound;
}

export type Told = Pick<Truth, "battle" | "round" | "verdict">;

/** By this version's own rules where it has the league's, and else by its Referee. */
export async function fight(
  { connection }: LocalArena,
  listing: Judge,
  battle: BattleSetup,
  seed: Hex,
): Promise<Fought> {
  const draw = lookup(await drawBattles(connection, [{ battle, rules: listing, seed }]), 0, "draw");
  const league = leagueByRules(listing.rules);
  const own = league && ownBracket(league, draw.inputs, seed);
  const verdict = own?.verdict ?? (await askReferee(connection, listing.referee, draw.inputs, seed));
  return { ...draw, seed, verdict, champion: championOf(luckOf(seed).seating, verdict) };
}

export async function startBattles(
  arena: LocalArena,
  starts: readonly Start[],
  by?: Sender,
): Promise<TransactionReceipt> {
  return arena.send(by ?? (await keeperWallet(arena, "keeper")), startCall(arena.deployment, starts));
}

/** What will come of a battle that has started, whether or not its round is out. */
export async function truthOf(arena: LocalArena, listing: Judge, battle: Battle): Promise<Truth> {
  const round = developmentRound(battle.round);
  const seed = seedOf(arena.deployment, battle.id, round.randomness);
  return { battle, round, ...(await fight(arena, listing, battle, seed)) };
}

/** Lets the rounds of these open battles come out, and works out their results. */
export async function truthsOf(arena: LocalArena, battles: readonly Battle[]): Promise<Truth[]> {
  const { leagues } = await readOverview(arena.connection);
  await passUntil(arena, Math.max(...battles.map(({ round }) => timeOfRound(arena.deployment.drand, round))));
  const truths: Truth[] = [];
  for (const battle of battles) truths.push(await truthOf(arena, lookup(leagues, battle.league, "league"), battle));
  return truths;
}

/** A verdict under which the entrant in this place wins if it truly lost, and loses if it truly won. */
export function lieAgainst(seating: number, truth: Verdict, place: number): Verdict {
  const wins = VERDICTS.filter((verdict) => championOf(seating, verdict) === place);
  return wins.includes(truth) ? truth ^ WRONG_FINAL : lookup(wins, 0, "verdict");
}

/** One batch of these verdicts as they are, and of any starts. */
export function settleCall({ deployment }: LocalArena, told: readonly Told[], starts: readonly Start[] = []): Call {
  const rounds = [...new Map(told.map(({ round }) => [round.round, round])).values()];
  const results = told.map(({ battle: { id, fingerprint }, verdict }) => ({ battleId: id, fingerprint, verdict }));
  return batchCall(deployment, { rounds, results, starts });
}

export function settle(arena: LocalArena, keeper: Sender, told: readonly Told[]): Promise<TransactionReceipt> {
  return arena.send(keeper, settleCall(arena, told));
}
