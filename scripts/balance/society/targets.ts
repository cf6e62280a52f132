import * as rules from "#rules";
import { type Figure, type Finding, findingOf, percent, rankCorrelation } from "../finding.ts";
import { maxBy, mean } from "./advice.ts";
import type { Ticket } from "./arena.ts";
import type { Harvest } from "./farming.ts";
import type { SeasonLadder } from "./ladders.ts";
import { type Kind, KINDS, type Player } from "./players.ts";
import type { Society } from "./simulate.ts";

/** A ticket that has fought. */
export interface Outcome {
  readonly ticket: Ticket<Player>;
  readonly won: boolean;
  /** Whether it wins the same battle with another seed. */
  readonly winsRematch: () => boolean;
  readonly live: boolean;
  readonly waited: number;
}

export function outcomesOf({ arena }: Society): Outcome[] {
  return arena.battles.flatMap(({ tickets, champion, startedAt, rematch }) =>
    tickets.map((ticket, entrant) => ({
      ticket,
      won: entrant === champion,
      winsRematch: () => rematch().champion === entrant,
      live: tickets.length > 1,
      waited: startedAt - ticket.enteredAt,
    })),
  );
}

function titleShare(outcomes: readonly Outcome[]): number {
  return mean(outcomes.map(({ won }) => Number(won)));
}

/** A kind's share of titles in each league. */
export function titlesOf(outcomes: readonly Outcome[], kind: Kind, leagues: readonly rules.League[]): Figure[] {
  return leagues.map((league) => ({
    name: league.name,
    value: titleShare(outcomes.filter(({ ticket: { person } }) => person.kind === kind && person.league === league)),
  }));
}

const REMATCHES = 100;

export function titleFindings(outcomes: readonly Outcome[], leagues: readonly rules.League[]): Finding[] {
  const newcomers = outcomes.filter(
    ({ ticket }) => ticket.person.kind === KINDS.newcomer && ticket.squad.every(rules.isStarter),
  );
  // They fight only some 700 battles, whose luck is worth three points either way. So their odds are judged.
  const odds = mean(
    newcomers.flatMap(({ winsRematch }) => Array.from({ length: REMATCHES }, () => Number(winsRematch()))),
  );
  const neverForging = [KINDS.casual, KINDS.heavy].flatMap((kind) => titlesOf(outcomes, kind, leagues));
  return [
    {
      target: "Newcomers' starters win at least 20% of battles",
      measured: `${percent(odds)} over ${REMATCHES} seeds a battle (${percent(titleShare(newcomers))} as played)`,
      met: odds >= 0.2,
    },
    findingOf("Players who never forge win at least 15%", neverForging, (share) => share >= 0.15),
    findingOf("Skilled players win at least 30%", titlesOf(outcomes, KINDS.skilled, leagues), (share) => share >= 0.3),
  ];
}

/** What each farmer of the society paid and won. */
export function harvestsIn({ players }: Society, outcomes: readonly Outcome[]): Harvest[] {
  return players
    .filter(({ kind }) => kind === KINDS.fourWallets || kind === KINDS.echoFarmer)
    .map((player) => ({
      strategy: player.kind.name,
      league: player.league,
      spent: player.spent,
      rewards: outcomes.filter(({ ticket, won }) => won && ticket.person === player).length,
    }));
}

/** Each strategy is shown where it is cheapest. */
export function farmingFinding(harvests: readonly Harvest[], starterPrice: bigint): Finding {
  const costOf = ({ spent, rewards }: Harvest): number => Number(spent) / Number(starterPrice) / rewards;
  const strategies = Map.groupBy(harvests, ({ strategy }) => strategy);
  const cheapest = [...strategies.values()].map((tries) => maxBy(tries, (it) => -costOf(it)));
  return {
    target: "A farmed reward costs at least 1 starter",
    measured: cheapest.map((it) => `${costOf(it).toFixed(2)} (${it.strategy}, ${it.league.name})`).join(", "),
    met: cheapest.every((it) => costOf(it) >= 1),
  };
}

const TOP = 10;

export function ladderFindings(ladders: readonly SeasonLadder[]): Finding[] {
  const bestPlaceOf = (kind: Kind): number =>
    Math.min(
      ...ladders.flatMap(({ rungs }) => rungs.flatMap(({ person }, at) => (person.kind === kind ? at + 1 : []))),
    );
  const places = [KINDS.tireless, KINDS.fourWallets].map(bestPlaceOf);
  const correlationOf = ({ rungs }: SeasonLadder): number =>
    rankCorrelation(
      rungs.map(({ mu }) => mu),
      rungs.map(({ skill }) => skill),
    );
  const correlations = [...Map.groupBy(ladders, ({ league }) => league.name)].map(([name, seasons]) => ({
    name,
    value: mean(seasons.map(correlationOf)),
  }));
  return [
    {
      target: "Neither ten times the entries nor four wallets reach a top ten",
      measured: `at best, places ${places.join(" and ")}`,
      // One that is on no ladder has not been tested.
      met: places.every((place) => place > TOP && place < Infinity),
    },
    {
      target: "The ladders' rank correlation with skill averages at least 0.3",
      measured: correlations.map(({ name, value }) => `${value.toFixed(2)} (${name})`).join(", "),
      met: correlations.every(({ value }) => value >= 0.3),
    },
  ];
}
