import { useQueries } from "@tanstack/react-query";
import { fighterOf, readBots, readOverview } from "#client";
import { lookup } from "#rules";
import { explainProblem } from "../chain/problems.ts";
import { type Site, useSite } from "../site/site.ts";
import type { RealBot } from "./field.ts";

export interface RealBots {
  readonly bots: readonly RealBot[];
  readonly loading: readonly number[];
  /** A sentence for each that could not be read. */
  readonly problems: readonly string[];
}

async function readRealBot(site: Site, id: number): Promise<RealBot> {
  const [bots, { time }] = await Promise.all([readBots(site, [id]), readOverview(site)]);
  const fighter = fighterOf(lookup(bots, 0, "bot"), time, site.deployment.parameters);
  return { ...fighter, age: Math.max(0, time - fighter.bornAt) };
}

/** Each is read by itself, so that a bot that is slow or missing holds up no other. */
export function useRealBots(ids: readonly number[]): RealBots {
  const site = useSite();
  const reads = useQueries({
    queries: ids.map((id) => ({ queryKey: ["lab bot", id], queryFn: () => readRealBot(site, id) })),
  });
  return {
    bots: reads.flatMap(({ data }) => data ?? []),
    loading: ids.filter((_, index) => reads[index]?.isPending),
    problems: reads.flatMap(({ isLoadingError, error }, index) =>
      isLoadingError ? `A made-up bot stands in for #${ids[index]}. ${explainProblem(error)}` : [],
    ),
  };
}
