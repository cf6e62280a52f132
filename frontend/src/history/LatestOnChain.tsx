import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { readBattles } from "#client";
import { Answered } from "../chain/Answered.tsx";
import { CHAIN, useArena } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { Empty } from "../ui/states.tsx";
import { BattleLinks } from "./BattleLinks.tsx";

/** The newest battles, for when the indexer cannot list them. */
export function LatestOnChain({ count }: { readonly count: number }): ReactNode {
  const site = useSite();
  const { battleCount, openBattleCount } = useArena();
  const ids = Array.from({ length: Math.min(count, battleCount) }, (_, back) => battleCount - back);
  const query = useQuery({
    queryKey: [CHAIN, "latest battles", ids, openBattleCount],
    queryFn: () => readBattles(site, ids),
    placeholderData: keepPreviousData,
  });
  return (
    <Answered query={query} doing="Reading the chain">
      {(battles) => (battles.length > 0 ? <BattleLinks battles={battles} /> : <Empty title="No battles yet" />)}
    </Answered>
  );
}
