import {
  type ApiBattle,
  type ApiMove,
  type ApiSeason,
  type ApiStanding,
  type ApiTier,
  MAX_PAGE_LIMIT,
  TIERS,
} from "#client";
import { useNow } from "../chain/arena.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { counted } from "../ui/format.ts";
import type { BattleSummary } from "./summary.ts";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export function ladderLink(league: number, season: ApiSeason): string {
  return `/hall-of-fame?of=seasons&league=${league}&season=${season.id}`;
}

/** Such as "22nd". */
export function ordinal(rank: number): string {
  return rank.toLocaleString("en") + (ENDINGS[ORDINALS.select(rank)] ?? "th");
}

/** A closing ladder takes no new battles, but those that started in its month can still move it. */
export type Phase = "running" | "closing" | "over";

function startedIn({ startsAt, endsAt }: ApiSeason, { startedAt }: Pick<ApiBattle, "startedAt">): boolean {
  return startsAt <= startedAt && startedAt < endsAt;
}

/** A ladder has the results of its league and its month, once they are final. */
export function countsIn(league: number, season: ApiSeason, battle: BattleSummary, time: number): boolean {
  return battle.league === league && startedIn(season, battle) && (battle.result?.finalAt ?? Infinity) <= time;
}

/** @param latest The league's latest battles. A busy league's may not reach back to the season, so a window is waited out too. */
export function phaseOf(season: ApiSeason, time: number, disputeWindow: number, latest: readonly ApiBattle[]): Phase {
  if (time < season.endsAt) return "running";
  const willCount = ({ status, result }: ApiBattle): boolean => (result ? time < result.finalAt : status === "open");
  const isLate = latest.some((battle) => startedIn(season, battle) && willCount(battle));
  return isLate || time < season.endsAt + disputeWindow ? "closing" : "over";
}

/** How far a league's ladder is. For a month that has ended, it is undefined until the indexer has said. */
export function usePhase(league: number, season: ApiSeason): Phase | undefined {
  const { disputeWindow } = useSite().deployment.parameters;
  const hasEnded = useNow() >= season.endsAt;
  const known = useIndexed(["late results", league, hasEnded], async (api) => {
    if (!hasEnded) return undefined;
    // The ladder stands at the indexer's time, which may be behind the chain's.
    const { time } = await api.seasons();
    return { time, latest: (await api.battles({ league, limit: MAX_PAGE_LIMIT })).items };
  });
  if (!hasEnded) return "running";
  return known ? phaseOf(season, Math.max(known.time, season.endsAt), disputeWindow, known.latest) : undefined;
}

/** The reader's place on a ladder, as a headline and a sentence or two. */
export function describeStanding(own: ApiStanding, tiers: readonly ApiTier[], phase: Phase): [string, string] {
  const { rank, tier, rating, battles, battlesNeeded } = own;
  if (rank === null) {
    const progress = `A place takes ${battles + battlesNeeded} final results, and you ${phase === "over" ? "had" : "have"} ${battles}.`;
    const headlines = {
      running: `${counted(battlesNeeded, "battle")} to go`,
      closing: "No place so far",
      over: "You had no place",
    };
    return [headlines[phase], progress];
  }
  const next = phase === "running" ? tiers.findLast(({ from }) => from !== null && from > rating) : undefined;
  const goal = next?.from ? ` ${next.name} is ${counted(next.from - rating, "point")} away.` : "";
  const place = ordinal(rank);
  const headlines = { running: `You are ${place}`, closing: `You are ${place} so far`, over: `You finished ${place}` };
  return [headlines[phase], `${tier}, rated ${rating}.${goal}`];
}

function placeChange({ before: { rank: from }, after: { rank: to } }: ApiMove): string[] {
  if (from === null || to === null) return [];
  if (from === to) return [`Still ${ordinal(to)}.`];
  return [`${to < from ? "Up" : "Down"} from ${ordinal(from)} to ${ordinal(to)}.`];
}

function tierChange({ before, after }: ApiMove): string[] {
  if (!after.tier) return [`That left you ${counted(after.battlesNeeded, "battle")} short of a place.`];
  if (!before.tier)
    return [`That put you on the ladder, ${after.rank ? `${ordinal(after.rank)} and ` : ""}in ${after.tier}.`];
  if (before.tier === after.tier) return [];
  return [`${TIERS.indexOf(after.tier) < TIERS.indexOf(before.tier) ? "Promoted" : "Relegated"} to ${after.tier}.`];
}

/** What one battle did to the reader's standing, in sentences. */
export function describeMove(move: ApiMove): string {
  const [from, to] = [move.before.rating, move.after.rating];
  const rating = from === to ? `stayed at ${to}` : `${to > from ? "rose" : "fell"} from ${from} to ${to}`;
  return [`Your rating ${rating}.`, ...placeChange(move), ...tierChange(move)].join(" ");
}
