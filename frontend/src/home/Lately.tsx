import type { ReactNode } from "react";
import { Link } from "wouter";
import { Podium } from "../fame/Ranking.tsx";
import { BattleList } from "../history/BattleList.tsx";
import { LatestOnChain } from "../history/LatestOnChain.tsx";
import { PagedList } from "../history/PagedList.tsx";
import { usePaged } from "../history/queries.ts";
import { Columns } from "../ui/layout.tsx";
import { Panel } from "../ui/Panel.tsx";
import { Empty } from "../ui/states.tsx";

const SHOWN = 3;

/** Signs of life from the real arena. */
export function Lately(): ReactNode {
  const best = usePaged(["podium"], (api) => api.hallOfFame({ limit: SHOWN }));
  return (
    <Columns>
      <Panel title="Latest battles" aside={<Link href="/battles">All battles</Link>}>
        <BattleList query={{ limit: SHOWN }} brief fallback={<LatestOnChain count={SHOWN} />} />
      </Panel>
      <Panel title="Top bots" aside={<Link href="/hall-of-fame">Hall of Fame</Link>}>
        <PagedList paged={best} brief empty={<Empty title="The podium is empty">It could be yours.</Empty>}>
          {(bots) => <Podium entries={bots} />}
        </PagedList>
      </Panel>
    </Columns>
  );
}
