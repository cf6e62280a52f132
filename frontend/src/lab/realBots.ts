import { type QueryClient, useQueries } from "@tanstack/react-query";
import { zeroAddress } from "viem";
import { fighterOf, readBots, readOverview } from "#client";
import { lookup } from "#rules";
import { explainProblem } from "../chain/problems.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { type Site, useSite } from "../site/site.ts";
import type { RealBot } from "./field.ts";

const LAB_BOT = "lab bot";

interface ReadBot extends RealBot {
  readonly isGone: boolean;
}

interface RealBots {
  readonly bots: readonly ReadBot[];
  readonly loading: readonly number[];
  /** A sentence for each that could not be read. */
  readonly problems: readonly string[];
}

async function readRealBot(site: Site, id: number): Promise<ReadBot> {
  const [bots, { time }] = await Promise.all([readBots(site, [id]), readOverview(site)]);
  const bot = lookup(bots, 0, "bot");
  const fighter = fighterOf(bot, time, site.deployment.parameters);
  return { ...fighter, age: Math.max(0, time - fighter.bornAt), isGone: bot.owner === zeroAddress };
}

/** Each is read by itself, so that a bot that is slow or missing holds up no other. */
export function useRealBots(ids: readonly number[]): RealBots {
  const site = useSite();
  const reads = useQueries({
    queries: ids.map((id) => ({ queryKey: [LAB_BOT, id], queryFn: () => readRealBot(site, id), meta: SHOWN_IN_PLACE })),
  });
  return {
    bots: reads.flatMap(({ data }) => data ?? []),
    loading: ids.filter((_, index) => reads[index]?.isPending),
    problems: reads.flatMap(({ isLoadingError, error }, index) =>
      isLoadingError ? `A made-up bot stands in for #${ids[index]}. ${explainProblem(error)}` : [],
    ),
  };
}

export function retryRealBots(queries: QueryClient): void {
  void queries.refetchQueries({
    queryKey: [LAB_BOT],
    type: "active",
    predicate: ({ state }) => state.status === "error",
  });
}
