import * as rules from "#rules";
import {
  correlationFinding,
  type Figure,
  type Finding,
  findingOf,
  maxBy,
  mean,
  percent,
  rankCorrelation,
} from "../finding.ts";
import type { Ticket } from "./arena.ts";
import type { Harvest } from "./farming.ts";
import type { SeasonLadder } from "./ladders.ts";
import { type Kind, KINDS, type Player } from "./players.ts";
import type { Society } from "./simulate.ts";

/** A ticket that has fought. */
export interface Outcome {
  readonly ticket: Ticket<Player>;
  readonly won: boolean;
  readonly live: boolean;
  readonly waited: number;
}

export function outcomesOf({ arena }: Society): Outcome[] {
  return arena.battles.flatMap(({ tickets, champion, startedAt }) =>
    tickets.map((ticket, entrant) => ({
      ticket,
      won: entrant === champion,
      live: tickets.length > 1,
      waited: startedAt - ticket.enteredAt,
    })),
  );
}

/** All that the shares of titles need of an outcome, so that a society can be forgotten before the next is played. */
export interface Result extends Pick<Player, "kind" | "league"> {
  readonly startersAlone: boolean;
  readonly won: boolean;
}

export function resultOf({ ticket: { person, squad }, won }: Outcome): Result {
  return { kind: person.kind, league: person.league, startersAlone: squad.every(rules.isStarter), won };
}

function titleShare(results: readonly Result[]): number {
  return mean(results.map(({ won }) => Number(won)));
}

/** A kind's share of titles in each league. */
export function titlesOf(results: readonly Result[], kind: Kind, leagues: readonly rules.League[]): Figure[] {
  return leagues.map((league) => ({
    name: league.name,
    value: titleShare(results.filter((result) => result.kind === kind && result.league === league)),
  }));
}

export function titleFindings(results: readonly Result[], leagues: readonly rules.League[]): Finding[] {
  const newcomers = results.filter(({ kind, startersAlone }) => kind === KINDS.newcomer && startersAlone);
  const neverForging = [KINDS.casual, KINDS.heavy].flatMap((kind) => titlesOf(results, kind, leagues));
  return [
    {
      target: "Newcomers' starters win at least 20% of battles",
      measured: `${percent(titleShare(newcomers))} of ${newcomers.length.toLocaleString("en")}`,
      met: titleShare(newcomers) >= 0.2,
    },
    findingOf("Players who never forge win at least 15%", neverForging, (share) => share >= 0.15),
    findingOf("Skilled players win at least 30%", titlesOf(results, KINDS.skilled, leagues), (share) => share >= 0.3),
  ];
}

/** What each farmer of the society paid and won. */
export function harvestsIn({ players }: Society, outcomes: readonly Outcome[]): Harvest[] {
  return players
    .filter(({ kind }) => [KINDS.echoFarmer, KINDS.fourWallets, KINDS.freshWallets].some((it) => it === kind))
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
  const places = [KINDS.tireless, KINDS.fourWallets, KINDS.freshWallets].map(bestPlaceOf);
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
      target: "Ten times the entries, four wallets and fresh wallets reach no top ten",
      measured: `at best, places ${places.join(", ")}`,
      // One that is on no ladder has not been tested.
      met: places.every((place) => place > TOP && place < Infinity),
    },
    correlationFinding("The ladders' rank correlation with skill averages at least 0.3", correlations, 0.3),
  ];
}
