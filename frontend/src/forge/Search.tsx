import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { classOf, type Entrant, type League, type ModuleId, type Parents } from "#rules";
import { useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { startingSoon, usePools } from "../odds/opposition.ts";
import { useSimulation } from "../odds/useSimulation.ts";

interface SearchProps {
  readonly league: League;
  readonly leagueId: number;
  readonly parents: Parents;
  /** With the new bot as its center. */
  readonly entrant: Entrant;
  readonly onFound: (modules: readonly ModuleId[]) => void;
  readonly onEnd: (problem?: string) => void;
}

/** Looks for the best build. It lives for one search, so that each press begins afresh. */
export function Search({ league, leagueId, parents, entrant, onFound, onEnd }: SearchProps): ReactNode {
  const now = useNow();
  const [ticket] = useState(() => startingSoon(entrant, now));
  const key = classOf(ticket.squad);
  const pools = usePools(leagueId, [key]);
  const against = pools.data?.[key];
  const { answer, error } = useSimulation("bestForged", against && { rules: league.rules, parents, ticket, against });
  const problem = !against && pools.error ? explainProblem(pools.error) : error;
  const finish = useEffectEvent(() => {
    if (answer) onFound(answer);
    onEnd(problem);
  });
  useEffect(() => {
    if (answer ?? problem) finish();
  }, [answer, problem]);
  return "Trying every build…";
}
