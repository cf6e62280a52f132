// A keeper's work on battles, by hand: honest or not.
import type { Hex, TransactionReceipt } from "viem";
import {
  askReferee,
  batchCall,
  type Battle,
  type BattleSetup,
  drawBattles,
  type LeagueListing,
  ownBracket,
  type PoolEcho,
  readOverview,
  seedOf,
  send,
  type SignedRound,
  type Start,
  startCall,
  timeOfRound,
  type Wallet,
} from "#client";
import { championOf, type EchoDraw, leagueByRules, lookup, luckOf, type Verdict } from "#rules";
import { keeperWallet, type LocalArena } from "./arena.ts";
import { developmentRound, passUntil } from "./time.ts";

/** The bit of a verdict that says who won the final. */
export const FINAL = 0b100;
const VERDICTS = [0, 1, 2, 3, 4, 5, 6, 7];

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

/** By this version's own rules where it has the league's, and else by its Referee. */
export async function fight(
  { connection }: LocalArena,
  listing: LeagueListing,
  battle: BattleSetup,
  seed: Hex,
): Promise<Fought> {
  const draw = lookup(await drawBattles(connection, [{ battle, rules: listing, seed }]), 0, "draw");
  const league = leagueByRules(listing.rules);
  const own = league && ownBracket(league, draw.inputs, seed);
  const verdict = own?.verdict ?? (await askReferee(connection, listing.referee, draw.inputs, seed));
  return { ...draw, seed, verdict, champion: championOf(luckOf(seed).seating, verdict) };
}

export async function startBattles(arena: LocalArena, starts: readonly Start[]): Promise<TransactionReceipt> {
  return send(await keeperWallet(arena, "keeper"), startCall(arena.deployment, starts));
}

/** Lets the rounds of these open battles come out, and works out their results. */
export async function truthsOf(arena: LocalArena, battles: readonly Battle[]): Promise<Truth[]> {
  const { deployment, connection } = arena;
  const { leagues } = await readOverview(connection);
  await passUntil(arena, Math.max(...battles.map(({ round }) => timeOfRound(deployment.drand, round))));
  const truths: Truth[] = [];
  for (const battle of battles) {
    const round = truths.find((other) => other.round.round === battle.round)?.round ?? developmentRound(battle.round);
    const seed = seedOf(deployment, battle.id, round.randomness);
    truths.push({ battle, round, ...(await fight(arena, lookup(leagues, battle.league, "league"), battle, seed)) });
  }
  return truths;
}

/** A verdict under which the entrant in this place wins if it truly lost, and loses if it truly won. */
export function lieAgainst(seating: number, truth: Verdict, place: number): Verdict {
  const wins = VERDICTS.filter((verdict) => championOf(seating, verdict) === place);
  return wins.includes(truth) ? truth ^ FINAL : lookup(wins, 0, "verdict");
}

/** Sends these verdicts as they are, in one batch. */
export function settle(
  { deployment }: LocalArena,
  keeper: Wallet,
  told: readonly Pick<Truth, "battle" | "round" | "verdict">[],
): Promise<TransactionReceipt> {
  const rounds = [...new Map(told.map(({ round }) => [round.round, round])).values()];
  const results = told.map(({ battle, verdict }) => ({
    battleId: battle.id,
    fingerprint: battle.fingerprint,
    verdict,
  }));
  return send(keeper, batchCall(deployment, { rounds, results }));
}
