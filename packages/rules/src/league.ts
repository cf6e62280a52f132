import type { Fighter } from "./bot.ts";
import { lookup } from "./lookup.ts";
import type { Luck } from "./luck.ts";
import type { NumberedBot } from "./names.ts";

export type Pair<Item> = readonly [Item, Item];
export type Four<Item> = readonly [Item, Item, Item, Item];
export type Side = 0 | 1;
/** The two semifinals, then the final. */
export type BoutIndex = 0 | 1 | 2;

export const SIDES = [0, 1] as const;

export function opposite(side: Side): Side {
  return side === 0 ? 1 : 0;
}

/** A ticket as a battle sees it. */
export interface Entrant {
  /** The center comes first. */
  readonly squad: readonly [Fighter, ...Fighter[]];
  /** A number below the league's `tacticsCount`, which only the league interprets. */
  readonly tactics: number;
}

/** A list of bots as a squad, which always has a center. */
export function squadOf(bots: readonly Fighter[]): Entrant["squad"] {
  return [lookup(bots, 0, "center"), ...bots.slice(1)];
}

/** With its seed, this is all that a battle depends on. It is frozen at the start. */
export interface BattleInputs {
  /** The latest entry time among its tickets. In versions 1 and 2, the time of its start. */
  readonly startedAt: number;
  readonly entrants: Four<Entrant>;
}

export interface BoutSetup {
  readonly battle: BattleInputs;
  readonly index: BoutIndex;
  readonly sides: Pair<Entrant>;
  /** In the final, the score with which each side won its semifinal. */
  readonly carried: Pair<number> | undefined;
  readonly luck: Luck;
}

export interface BoutOutcome {
  /** Whole numbers in the league's own measure. The higher one wins. */
  readonly scores: Pair<number>;
}

/** One league's rules. A Referee contract with the same `rules` is their twin. */
export interface League<Event = unknown> {
  /** Name and version, such as "classic/1". A rebalance is a new version. */
  readonly rules: string;
  /** The name on command lines and in links. */
  readonly key: string;
  readonly name: string;
  readonly squadSize: number;
  readonly tacticsCount: number;
  /** Fights one bout. With a log, it also appends what happened, blow by blow. */
  fight(setup: BoutSetup, log?: Event[]): BoutOutcome;
  /** One event of the log as a sentence. Bots go by their numbers, unless `nameFor` calls them otherwise. */
  narrate(event: Event, sides: Pair<Entrant>, nameFor?: (bot: NumberedBot) => string): string;
}

/** All that is needed to find a version's tables. */
export type LeagueVersion = Pick<League, "rules">;
