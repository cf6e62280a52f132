import { useEffect, useMemo } from "react";
import { Recent, useStored } from "../site/Stored.ts";
import { type BattleKey, keyOf } from "./battleScan.ts";

const MOST_MARKED = 5000;

/** Battles that this browser remembers something about. */
type Marks = Recent<BattleKey>;

export const watched: Marks = new Recent("watched", MOST_MARKED);
/** Their notice was closed. They may still be unwatched. */
export const announced: Marks = new Recent("announced", MOST_MARKED);

function textOf({ id, startedAt }: BattleKey): string {
  return `${id}/${startedAt}`;
}

function among(keys: readonly BattleKey[]): (battle: BattleKey) => boolean {
  const texts = new Set(keys.map(textOf));
  return (battle) => texts.has(textOf(battle));
}

export function mark(marks: Marks, battles: readonly BattleKey[]): void {
  marks.add(...battles.map(keyOf));
}

export function useIsMarked(marks: Marks): (battle: BattleKey) => boolean {
  const keys = useStored(marks);
  return useMemo(() => among(keys), [keys]);
}

/** Whether the reader has seen a battle's result. One that has no replay is seen as soon as it is on screen. */
export function useIsWatched({ id, startedAt }: BattleKey, hasReplay: boolean): boolean {
  useEffect(() => {
    if (!hasReplay) mark(watched, [{ id, startedAt }]);
  }, [hasReplay, id, startedAt]);
  return useIsMarked(watched)({ id, startedAt });
}
