import { lookup } from "../lookup.ts";
import { comboFactor, expectedFactor, lineupStat, type RatedBot, type RatedCombo } from "./formulas.ts";

export interface LineupQuery {
  readonly size: number;
  /** How many of the best to find. */
  readonly count: number;
  readonly combos?: readonly RatedCombo[];
  /** Past this many steps, the search throws `SearchTooLongError`. */
  readonly maxSteps?: number;
}

export interface Lineup {
  /** Places in the roster: the center, then the wings in the roster's order. */
  readonly members: readonly number[];
  readonly adjusted: number;
}

export class SearchTooLongError extends Error {
  override readonly name = "SearchTooLongError";
}

/** Lineups closer than this, relatively, are level: the difference is floating point's. */
const LEVEL = 1e-12;

/** A bot in a seat, as its part of a lineup's sum of stats and of its product of factors. */
interface Seated {
  readonly stat: number;
  readonly logFactor: number;
}

interface Contender {
  readonly bot: RatedBot;
  readonly place: number;
  readonly wing: Seated;
  readonly center: Seated;
}

/** An effect for kin counts here as if it reached everyone, which can only overrate a lineup. */
function seated(bot: RatedBot, isCenter: boolean): Seated {
  const factor = expectedFactor(bot, isCenter);
  const command = isCenter ? (bot.command ?? 1) : 1;
  return bot.type === "self"
    ? { stat: bot.stat * factor, logFactor: Math.log(command) }
    : { stat: bot.stat, logFactor: Math.log(command * factor) };
}

/** Of many identical bots it keeps enough to fill the best lineups, since no bound could tell the rest apart. */
function contendersOf(roster: readonly RatedBot[], { size, count }: LineupQuery): Contender[] {
  const copies = new Map<string, number>();
  return roster.flatMap((bot, place) => {
    const profile = [bot.stat, bot.type, bot.effect, bot.usage, bot.kind, bot.kinOnly, bot.command, bot.pieces].join();
    const copy = (copies.get(profile) ?? 0) + 1;
    copies.set(profile, copy);
    return copy < size + count ? [{ bot, place, wing: seated(bot, false), center: seated(bot, true) }] : [];
  });
}

/**
 * A lineup is worth sum × product. For any pivot t, log(sum) ≤ log(t) − 1 + sum / t, so the logarithm of its worth is
 * at most a constant plus the merits of its members. The bound is tight where the sum is near the pivot.
 */
function merit({ stat, logFactor }: Seated, pivot: number): number {
  return stat / pivot + logFactor;
}

function ranked(contenders: readonly Contender[], seat: "wing" | "center", pivot: number): Contender[] {
  return contenders.toSorted((a, b) => merit(b[seat], pivot) - merit(a[seat], pivot));
}

/** Near the best lineup's sum of stats. A poor pivot would make the search slower, but never wrong. */
function pivotOf(contenders: readonly Contender[], size: number): number {
  let pivot = Number.MIN_VALUE + contenders.reduce((most, { bot }) => Math.max(most, bot.stat), 0) * size;
  for (let pass = 0; pass < 4; pass++) {
    const center = lookup(ranked(contenders, "center", pivot), 0, "bot");
    const wings = ranked(contenders, "wing", pivot).filter((wing) => wing !== center);
    pivot = wings.slice(0, size - 1).reduce((sum, { wing }) => sum + wing.stat, center.center.stat) || pivot;
  }
  return pivot;
}

/** Branch and bound: wings are tried in order of merit, until even the best that are left could not make the list. */
class Search {
  readonly best: Lineup[] = [];
  readonly #query: LineupQuery;
  readonly #combos: readonly RatedCombo[];
  readonly #pivot: number;
  readonly #wings: readonly Contender[];
  readonly #merits: readonly number[];
  /** The merit that a lineup must exceed to make the list. */
  #bar = -Infinity;
  #steps = 0;

  constructor(contenders: readonly Contender[], query: LineupQuery) {
    this.#query = query;
    this.#combos = query.combos ?? [];
    this.#pivot = pivotOf(contenders, query.size);
    this.#wings = ranked(contenders, "wing", this.#pivot);
    this.#merits = this.#wings.map(({ wing }) => merit(wing, this.#pivot));
    for (const center of ranked(contenders, "center", this.#pivot)) {
      this.#extend([center], 0, merit(center.center, this.#pivot), center.bot.pieces ?? 0);
    }
  }

  #extend(members: Contender[], from: number, meritSoFar: number, pieces: number): void {
    const openSeats = this.#query.size - members.length;
    const withCombos = meritSoFar + Math.log(comboFactor(this.#combos, pieces, openSeats));
    if (openSeats === 0) {
      if (withCombos > this.#bar) this.#offer(members);
      return;
    }
    for (let next = from; next + openSeats <= this.#wings.length; next++) {
      this.#step();
      if (withCombos + this.#meritOfRun(next, openSeats) <= this.#bar) return;
      const wing = lookup(this.#wings, next, "wing");
      if (wing === members[0]) continue;
      members.push(wing);
      this.#extend(members, next + 1, meritSoFar + this.#meritOfRun(next, 1), pieces | (wing.bot.pieces ?? 0));
      members.pop();
    }
  }

  #meritOfRun(first: number, length: number): number {
    let total = 0;
    for (let at = first; at < first + length; at++) total += lookup(this.#merits, at, "wing");
    return total;
  }

  #offer(members: readonly Contender[]): void {
    const { best } = this;
    const adjusted = lineupStat(
      members.map(({ bot }) => bot),
      this.#combos,
    );
    const rank = best.findLastIndex((lineup) => lineup.adjusted * (1 + LEVEL) >= adjusted) + 1;
    if (rank >= this.#query.count) return;
    const places = members.map(({ place }) => place);
    best.splice(rank, 0, { members: [...places.slice(0, 1), ...places.slice(1).sort((a, b) => a - b)], adjusted });
    if (best.length > this.#query.count) best.pop();
    const last = best[this.#query.count - 1];
    if (last) this.#bar = Math.log(last.adjusted / this.#pivot) + 1 + LEVEL;
  }

  #step(): void {
    if (++this.#steps <= (this.#query.maxSteps ?? Infinity)) return;
    throw new SearchTooLongError(
      "Too many lineups are nearly level to find the best: use fewer bots or a smaller squad.",
    );
  }
}

/** The best lineups of a roster, best first. It is exact, and empty if the roster cannot fill one squad. */
export function bestLineups(roster: readonly RatedBot[], query: LineupQuery): Lineup[] {
  return roster.length < query.size ? [] : new Search(contendersOf(roster, query), query).best;
}
