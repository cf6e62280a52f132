import type { Battle, BattleResult } from "#client";
import {
  type BattleInputs,
  type Bout,
  type Bracket,
  type Fighter,
  type Hex,
  type League,
  luckOf,
  moduleOf,
  type Pair,
  pairingsOf,
  powerOf,
  winnerOf,
} from "#rules";

const BOUT_NAMES = ["Semifinal 1", "Semifinal 2", "Final"];

export interface Replayed {
  readonly battle: Battle;
  readonly league: League;
  readonly inputs: BattleInputs;
  readonly seed: Hex;
  /** What the arena has on record. */
  readonly result: BattleResult;
  /** What the rules and the Referee give. */
  readonly bracket: Bracket;
  readonly isRight: boolean;
  readonly isFinal: boolean;
}

interface ToldBout {
  readonly tickets: Pair<number>;
  readonly winner: number;
  readonly log: readonly string[];
}

function tell({ battle, league, inputs }: Replayed, bout: Bout): ToldBout {
  const [a, b] = bout.entrants;
  const log = bout.log.map((event) => league.narrate(event, [inputs.entrants[a], inputs.entrants[b]]));
  return { tickets: [battle.tickets[a], battle.tickets[b]], winner: battle.tickets[winnerOf(bout)], log };
}

function recordedWinners({ battle, seed, result }: Replayed): number[] {
  return pairingsOf(luckOf(seed).seating, result.verdict).map((pairing) => battle.tickets[winnerOf(pairing)]);
}

export function replayJson(replayed: Replayed): object {
  const { battle, league, seed, result, bracket, isRight, isFinal } = replayed;
  return {
    battle: battle.id,
    league: league.key,
    status: battle.status,
    round: battle.round,
    seed,
    bouts: bracket.bouts.map((bout) => tell(replayed, bout)),
    champion: battle.tickets[bracket.champion],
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
    return `The recorded result is right: the rules and the Referee agree with it.${corrected}`;
  }
  const winners = recordedWinners(replayed)
    .map((id) => `#${id}`)
    .join(", ");
  const remedy = replayed.isFinal ? "Its dispute window has closed." : "`arena watch --once` disputes it.";
  return `The recorded result is WRONG: it gives the bouts to ${winners}. ${remedy}`;
}

export function replayText(replayed: Replayed): string {
  const { battle, league, inputs, seed, result, bracket } = replayed;
  const bouts = bracket.bouts.flatMap((bout, index) => {
    const { tickets, winner, log } = tell(replayed, bout);
    const verdict = bout.level ? `It is level, so the younger, #${winner}, wins.` : `#${winner} wins.`;
    return [
      "",
      `${BOUT_NAMES[index]}: #${tickets[0]} against #${tickets[1]}`,
      ...[...log, verdict].map((line) => `  ${line}`),
    ];
  });
  return [
    `Battle ${battle.id}, ${league.name} league. Seed ${seed}, from drand round ${battle.round}.`,
    ...inputs.entrants.flatMap(({ squad }) => squad.map(describeFighter)),
    ...bouts,
    "",
    `#${battle.tickets[bracket.champion]} is champion. The reward is bot #${result.reward}.`,
    conclusion(replayed),
  ].join("\n");
}
