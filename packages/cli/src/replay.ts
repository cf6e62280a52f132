import {
  askReferee,
  type Battle,
  type BattleResult,
  type Connection,
  ownBracket,
  pinned,
  readBattleInputs,
  readBattles,
  readCodeReport,
  readOverview,
  unknownCodeWarning,
} from "#client";
import {
  type BattleInputs,
  type Bracket,
  championOf,
  type Fighter,
  type Hex,
  type League,
  leagueByRules,
  lookup,
  luckOf,
  moduleOf,
  type Pair,
  pairingsOf,
  powerOf,
  type Verdict,
  winnerOf,
} from "#rules";
import { NeedsPersonError, type NetworkOptions, openNetwork, PassingFaultError } from "#client/node";
import { toJson } from "./terminal.ts";

const BOUT_NAMES = ["Semifinal 1", "Semifinal 2", "Final"];

export interface Replayed {
  readonly battle: Battle;
  readonly league: League;
  readonly inputs: BattleInputs;
  readonly seed: Hex;
  /** What the arena has on record. */
  readonly result: BattleResult;
  /** What the Referee gives. */
  readonly verdict: Verdict;
  /** The same, blow by blow, unless this version's rules refuse the inputs. */
  readonly bracket: Bracket | undefined;
  readonly isRight: boolean;
  readonly isFinal: boolean;
}

interface ToldBout {
  readonly tickets: Pair<number>;
  readonly winner: number;
  readonly log: readonly string[];
}

function toldBouts({ battle, league, inputs, seed, verdict, bracket }: Replayed): ToldBout[] {
  return pairingsOf(luckOf(seed).seating, verdict).map((pairing, index) => {
    const [a, b] = pairing.entrants;
    const events = bracket?.bouts[index]?.log ?? [];
    const log = events.map((event) => league.narrate(event, [inputs.entrants[a], inputs.entrants[b]]));
    return { tickets: [battle.tickets[a], battle.tickets[b]], winner: battle.tickets[winnerOf(pairing)], log };
  });
}

function championTicket({ battle, seed, verdict }: Replayed): number {
  return battle.tickets[championOf(luckOf(seed).seating, verdict)];
}

function recordedWinners({ battle, seed, result }: Replayed): number[] {
  return pairingsOf(luckOf(seed).seating, result.verdict).map((pairing) => battle.tickets[winnerOf(pairing)]);
}

function replayJson(replayed: Replayed): object {
  const { battle, league, seed, result, isRight, isFinal } = replayed;
  return {
    battle: battle.id,
    league: league.key,
    status: battle.status,
    round: battle.round,
    seed,
    bouts: toldBouts(replayed),
    champion: championTicket(replayed),
    reward: result.reward,
    recordedWinners: recordedWinners(replayed),
    right: isRight,
    final: isFinal,
  };
}

function describeFighter({ id, generation, modules }: Fighter): string {
  const names = modules.map((module) => moduleOf(module).name).join(", ");
  return `  #${id}: generation ${generation}, Power ${powerOf(generation)}; ${names}`;
}

function conclusion(replayed: Replayed): string {
  if (replayed.isRight) {
    const corrected = replayed.battle.status === "overturned" ? " A dispute corrected what its keeper had sent." : "";
    const judges = replayed.bracket ? "the rules and the Referee agree" : "the Referee agrees";
    return `The recorded result is right: ${judges} with it.${corrected}`;
  }
  const winners = recordedWinners(replayed)
    .map((id) => `#${id}`)
    .join(", ");
  const remedy = replayed.isFinal ? "Its dispute window has closed." : "`arena watch --once` disputes it.";
  return `The recorded result is WRONG: it gives the bouts to ${winners}. ${remedy}`;
}

export function replayText(replayed: Replayed): string {
  const { battle, league, inputs, seed, result, bracket } = replayed;
  const bouts = toldBouts(replayed).flatMap(({ tickets, winner, log }, index) => {
    const verdict = bracket?.bouts[index]?.level
      ? `It is level, so the younger, #${winner}, wins.`
      : `#${winner} wins.`;
    return [
      "",
      `${BOUT_NAMES[index]}: #${tickets[0]} against #${tickets[1]}`,
      ...[...log, verdict].map((line) => `  ${line}`),
    ];
  });
  return [
    `Battle ${battle.id}, ${league.name} league. Seed ${seed}, from drand round ${battle.round}.`,
    ...inputs.entrants.flatMap(({ squad }) => squad.map(describeFighter)),
    ...(bracket ? [] : ["This version's rules refuse these inputs, so the winners are the Referee's."]),
    ...bouts,
    "",
    `#${championTicket(replayed)} is champion. The reward is bot #${result.reward}.`,
    conclusion(replayed),
  ].join("\n");
}

const EXIT_WRONG_RESULT = 2;

export interface ReplayFlags extends NetworkOptions {
  readonly json?: boolean;
}

export async function replayBattle(connection: Connection, id: number): Promise<Replayed> {
  const unknownCode = unknownCodeWarning(await readCodeReport(connection));
  if (unknownCode) throw new NeedsPersonError(unknownCode);
  const [[battle], { leagues, battleCount, time }] = await Promise.all([
    readBattles(connection, [id]),
    readOverview(connection),
  ]);
  if (!battle) throw new Error(`There is no battle ${id}. This arena has started ${battleCount}.`);
  if (battle.status === "voided") throw new Error(`Battle ${id} was voided and refunded, so it was never fought.`);
  const { seed, result } = battle;
  if (!seed || !result)
    throw new PassingFaultError(`Battle ${id} has no result yet. It is bound to drand round ${battle.round}.`);

  const { rules, referee } = lookup(leagues, battle.league, "league");
  const league = leagueByRules(rules);
  if (!league)
    throw new NeedsPersonError(`This version does not know the rules ${JSON.stringify(rules)}. Upgrade Botarena.`);
  const inputs = await readBattleInputs(connection, battle);
  const bracket = ownBracket(league, inputs, seed, { log: true });
  const verdict = await askReferee(connection, referee, inputs, seed);
  if (bracket && bracket.verdict !== verdict) {
    throw new NeedsPersonError(
      `The Referee at ${referee} and this version's ${rules} disagree on battle ${id}. Please report it.`,
    );
  }
  return {
    battle,
    league,
    inputs,
    seed,
    result,
    verdict,
    bracket,
    isRight: result.verdict === verdict,
    isFinal: time >= result.finalAt,
  };
}

export async function replay(id: number, flags: ReplayFlags): Promise<void> {
  const { connection } = await openNetwork(flags);
  const replayed = await replayBattle(await pinned(connection), id);
  console.log(flags.json ? toJson(replayJson(replayed)) : replayText(replayed));
  if (!replayed.isRight) process.exitCode = EXIT_WRONG_RESULT;
}
