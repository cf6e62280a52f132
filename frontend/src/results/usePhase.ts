import { type ApiSeason, MAX_PAGE_LIMIT } from "#client";
import { useNow } from "../chain/arena.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { type Phase, phaseOf } from "./ladder.ts";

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
