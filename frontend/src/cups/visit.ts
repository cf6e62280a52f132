import { createContext, use, useMemo } from "react";
import { zeroAddress } from "viem";
import {
  type CupRights,
  cupRightsOf,
  cupStageOf,
  entryOf,
  fightsOf,
  type ReplayableFight,
  type SeenCup,
} from "#client";
import { type League, leagueByRules } from "#rules";
import { useNow } from "../chain/arena.ts";
import { choose, useChoices, wholeNumber } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { usePlayer } from "../wallet/player.tsx";
import { type LinkState, useHidesChampion, useLinkSecret, useWatched } from "./memory.ts";
import type { Reading } from "./status.ts";

/** All that a cup's page knows. */
interface Visit extends Reading {
  /** Missing if this page does not know the cup's rules. */
  readonly league: League | undefined;
  readonly rights: CupRights;
  readonly link: LinkState;
  readonly watched: readonly number[];
  readonly hidesChampion: boolean;
  /** The one that is playing. */
  readonly fight: ReplayableFight | undefined;
  /** Plays a fight, or with none closes the one that is playing. */
  readonly watch: (index?: number) => void;
}

export function useVisitOf(cup: SeenCup): Visit {
  const { deployment } = useSite();
  const now = useNow();
  const player = usePlayer();
  const choices = useChoices();
  const league = leagueByRules(cup.rules);
  const stage = cupStageOf(deployment, cup, now);
  const rights = cupRightsOf(deployment, cup, player ?? zeroAddress, now);
  const link = useLinkSecret(cup, stage.name === "entering");
  const judged = useMemo(() => fightsOf(cup).slice(0, cup.verdicts.length), [cup]);
  return {
    ...{ deployment, cup, league, now, stage, player, rights, link },
    entry: player && entryOf(cup, player),
    mayEnter: !rights.barred && (!cup.linkKey || !!link.secret || cup.host === player),
    watched: useWatched(cup),
    hidesChampion: useHidesChampion()(cup),
    fight: league && judged[(wholeNumber(choices.get("fight")) ?? 0) - 1],
    watch: (index) => choose({ fight: index === undefined ? undefined : index + 1 }, { undoable: true }),
  };
}

export const VisitContext = createContext<Visit | undefined>(undefined);

/** For the parts of a cup's page. */
export function useVisit(): Visit {
  const visit = use(VisitContext);
  if (!visit) throw new Error("This is not a cup's page.");
  return visit;
}
