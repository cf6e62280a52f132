import type * as rules from "#rules";
import {
  BATTLES_TO_BE_LISTED,
  type LadderRecord,
  rateBattle,
  seasonAt,
} from "../../../packages/indexer/src/seasons.ts";
import { shareOf } from "../finding.ts";
import type { Arena, Battle, Ticket } from "./arena.ts";
import type { Player } from "./players.ts";

export interface Rung extends LadderRecord {
  readonly person: Player;
  /** The share of titles that its tickets would win against three random tickets of the season. */
  readonly skill: number;
}

export interface SeasonLadder {
  readonly league: rules.League;
  /** The listed wallets, from the top. */
  readonly rungs: readonly Rung[];
}

/** With new dice, so that it owes nothing to the results that made the ladder. */
function skillOf(arena: Arena, own: readonly Ticket[], field: readonly Ticket[], runs: number): number {
  const { rolls } = arena;
  return shareOf(runs, () => {
    const ticket = rolls.oneOf(own);
    const entrants = [ticket, rolls.oneOf(field), rolls.oneOf(field), rolls.oneOf(field)] as const;
    return arena.play(ticket.entry.league, arena.withLots({ startedAt: ticket.enteredAt, entrants })).champion === 0;
  });
}

function rungsOf(arena: Arena, battles: readonly Battle<Player>[], runs: number): Rung[] {
  const ladder = { standings: new Map<string, LadderRecord>(), leads: new Map<string, number>() };
  for (const { wallets, tickets, bouts } of battles) {
    rateBattle(ladder, { players: wallets, echo: tickets.length === 1, bouts });
  }
  const field = battles.flatMap(({ tickets }) => tickets);
  return [...Map.groupBy(field, ({ owner }) => owner)]
    .flatMap(([wallet, own]) => {
      const standing = ladder.standings.get(wallet);
      if (!standing || !own[0] || standing.battles < BATTLES_TO_BE_LISTED) return [];
      return { ...standing, person: own[0].person, skill: skillOf(arena, own, field, runs) };
    })
    .sort((a, b) => b.mu - a.mu);
}

/** Every league's ladder in every season, by the indexer's own rating. `runs` battles measure each player's skill. */
export function laddersOf(arena: Arena<Player>, runs: number): SeasonLadder[] {
  return arena.leagues.flatMap((league) => {
    const battles = arena.battles.filter((battle) => battle.league === league);
    const seasons = Map.groupBy(battles, ({ startedAt }) => seasonAt(startedAt));
    return [...seasons.values()].map((season) => ({ league, rungs: rungsOf(arena, season, runs) }));
  });
}
