import { useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { useSite } from "../site/site.ts";
import { useArenaQuery } from "./arena.ts";

const KEPT_MS = 60_000;

/** The arena to which this one's bots are moving. It is looked for only in a pause, or if the operator names its site. */
export function useSuccessor(): Address | undefined {
  const site = useSite();
  const paused = useArenaQuery().data?.paused;
  const { data } = useQuery({
    queryKey: ["successor"],
    queryFn: async () => (await (await import("./succession.ts")).findSuccessor(site)) ?? null,
    enabled: paused === true || !!site.sites.successor,
    staleTime: KEPT_MS,
  });
  return data ?? undefined;
}
