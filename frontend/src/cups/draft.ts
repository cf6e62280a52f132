import { useEffect, useState } from "react";
import { defaultTactics, type League, type ModuleId, starterTraits } from "#rules";
import { randomDraw } from "../odds/rivals.ts";
import { Stored, useStored } from "../site/Stored.ts";

/** The lineup on the workbench. Other screens keep their choices in the address, which would give this one away. */
export interface Draft {
  /** For open design. The center comes first. */
  readonly builds: readonly (readonly ModuleId[])[];
  /** For own bots. Empty until the player picks. */
  readonly bots: readonly number[];
  readonly tactics: number;
}

/** By the league's key. */
const drafts = new Stored<Readonly<Partial<Record<string, Draft>>>>("cup drafts", {});

export function randomBuild(): readonly ModuleId[] {
  return starterTraits(randomDraw()).modules;
}

function newDraft(league: League): Draft {
  return { builds: Array.from({ length: league.squadSize }, randomBuild), bots: [], tactics: defaultTactics(league) };
}

export function changeDraft(league: League, change: Partial<Draft>): void {
  drafts.update((all) => ({ ...all, [league.key]: { ...(all[league.key] ?? newDraft(league)), ...change } }));
}

/** A newcomer's is random, and kept from then on. The component must be keyed by the league. */
export function useDraft(league: League): Draft {
  const [first] = useState(() => newDraft(league));
  const kept = useStored(drafts)[league.key];
  useEffect(() => void (!kept && changeDraft(league, first)), [league, kept, first]);
  return kept ?? first;
}
