import {
  classic,
  DAY_BANDS,
  defaultTactics,
  type EntrantIndex,
  gauntlet,
  hashWords,
  type League,
  leagueByName,
  LEAGUES,
  lookup,
  NEWEST_LEAGUES,
  rollReward,
  starterTraits,
  type Traits,
} from "#rules";
import { type Listed, playedVersion } from "../chain/versions.ts";
import { botText, CORNER_KEYS, cornerText, type LinkedBot, parseCorner } from "../odds/links.ts";
import { randomDraw } from "../odds/rivals.ts";
import { type ChoiceChanges, wholeNumber } from "../site/choices.ts";

export const CORNERS = [0, 1, 2, 3] as const;
export const CORNER_NAMES = ["A", "B", "C", "D"] as const;
export const OLDEST_BAND = Math.max(...DAY_BANDS.map(({ from }) => from));

const LARGEST_SQUAD = Math.max(...NEWEST_LEAGUES.map(({ squadSize }) => squadSize));
/** The Lab opens on four bots that look unlike each other and make an open race. */
const OPENING_DRAW = 7861;

export interface Seat {
  readonly corner: EntrantIndex;
  /** The center is 0. */
  readonly place: number;
}

/** The four centers, then the four first wings, and so on. */
export const SEATS: readonly Seat[] = Array.from({ length: LARGEST_SQUAD }, (_, place) =>
  CORNERS.map((corner) => ({ corner, place })),
).flat();

/** All that was put on the Lab's bench, as the address holds it. Each league takes what it needs from it. */
export interface Bench {
  /** One for each of `SEATS`. No real bot is there twice. */
  readonly bots: readonly LinkedBot[];
  /** For Gauntlet. */
  readonly tactics: readonly number[];
  /** An average age to try, in place of the bots' own. */
  readonly days: number | undefined;
}

export function indexOf({ corner, place }: Seat): number {
  return place * CORNERS.length + corner;
}

/** One bot in three is drawn as a reward is, with a unique module. The others are starters. */
function traitsFrom(draw: number): Traits {
  const starter = starterTraits(draw);
  return draw % 3 === 1 ? rollReward(hashWords(draw), [starter]) : starter;
}

export function randomTraits(): Traits {
  return traitsFrom(randomDraw());
}

const OPENING_BUILDS = SEATS.map((_, index) => traitsFrom(OPENING_DRAW + index));

/** What stands in a seat for which the address has nothing of use. */
export function openingBuild(seat: Seat): Traits {
  return lookup(OPENING_BUILDS, indexOf(seat), "seat");
}

export function shuffledBench(): Bench {
  const draw = randomDraw();
  return { ...benchIn(new URLSearchParams()), bots: SEATS.map((_, index) => ({ bot: traitsFrom(draw + index) })) };
}

/** `gauntlet/1` is that version on any site, so a link keeps its results. `gauntlet` is the one that the arena plays. */
function namedLeague(choices: URLSearchParams, listings: readonly Listed[]): League | undefined {
  const text = choices.get("league") ?? "";
  const named = leagueByName(LEAGUES, text);
  return named && (text.includes("/") ? named : playedVersion(named, listings));
}

export function leagueIn(choices: URLSearchParams, listings: readonly Listed[]): League {
  return namedLeague(choices, listings) ?? playedVersion(classic, listings);
}

/** Which of the bench's choices in an address can be read whole. */
export function understoodIn(choices: URLSearchParams): Record<string, boolean> {
  const { bots, days } = benchIn(choices);
  const isWhole = (key: string, corner: EntrantIndex): boolean => {
    const text = choices.get(key) ?? "";
    const { squad, tactics } = parseCorner(text);
    const isSeated = (bot: LinkedBot | undefined, place: number): boolean => {
      const seated = bots[indexOf({ corner, place })];
      return !!bot && !!seated && botText(bot) === botText(seated);
    };
    return squad.every(isSeated) && (tactics !== undefined || !text.includes("_"));
  };
  return {
    ...Object.fromEntries(CORNERS.map((corner) => [CORNER_KEYS[corner], isWhole(CORNER_KEYS[corner], corner)])),
    bot: isWhole("bot", 0),
    league: !!namedLeague(choices, []),
    days: days !== undefined,
  };
}

/** `?bot=60` is short for a first corner with that bot. */
export function benchIn(choices: URLSearchParams): Bench {
  const corners = CORNER_KEYS.map((key, corner) =>
    parseCorner(choices.get(key) ?? (corner === 0 ? choices.get("bot") : null) ?? ""),
  );
  const linked = SEATS.map(({ corner, place }) => corners[corner]?.squad[place]);
  const bots = SEATS.map((seat, index) => {
    const first = linked.findIndex((other) => other?.bot === linked[index]?.bot) === index;
    return (first ? linked[index] : undefined) ?? { bot: openingBuild(seat) };
  });
  const tactics = corners.map((corner) => corner.tactics ?? defaultTactics(gauntlet));
  return { bots, tactics, days: wholeNumber(choices.get("days"), OLDEST_BAND) };
}

export function choicesOf({ bots, tactics, days }: Bench): ChoiceChanges {
  const textOf = (corner: EntrantIndex): string =>
    cornerText({ squad: bots.filter((_, index) => SEATS[index]?.corner === corner), tactics: tactics[corner] });
  return {
    ...Object.fromEntries(CORNERS.map((corner) => [CORNER_KEYS[corner], textOf(corner)])),
    days,
    bot: undefined,
  };
}

export function withChange(bench: Bench, seat: Seat, change: Partial<LinkedBot>): Bench {
  const changed = { ...lookup(bench.bots, indexOf(seat), "seat"), ...change };
  return { ...bench, bots: bench.bots.with(indexOf(seat), changed) };
}

/** If it is on the bench already, it swaps seats with the bot that it displaces. Ages are the real ones again. */
export function withRealBot(bench: Bench, seat: Seat, id: number): Bench {
  const displaced = lookup(bench.bots, indexOf(seat), "seat");
  const bots = bench.bots.map((other) => (other.bot === id ? displaced : other)).with(indexOf(seat), { bot: id });
  return { ...bench, bots, days: undefined };
}

export function withRealSquad(bench: Bench, corner: EntrantIndex, squad: readonly { readonly id: number }[]): Bench {
  return squad.reduce((moved, { id }, place) => withRealBot(moved, { corner, place }, id), bench);
}

export function realIdsOf({ bots }: Bench): number[] {
  return bots.map(({ bot }) => bot).filter((bot) => typeof bot === "number");
}
