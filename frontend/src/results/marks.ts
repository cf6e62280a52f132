import { useMemo } from "react";
import { Stored, useStored } from "../site/Stored.ts";
import { type BattleKey, keyOf } from "./battleScan.ts";

const MOST_MARKED = 5000;

/** Battles that this browser remembers something about. */
type Marks = Stored<readonly BattleKey[]>;

export const watched: Marks = new Stored<readonly BattleKey[]>("watched", []);
/** Their notice was closed. They may still be unwatched. */
export const announced: Marks = new Stored<readonly BattleKey[]>("announced", []);

function textOf({ id, startedAt }: BattleKey): string {
  return `${id}/${startedAt}`;
}

function among(keys: readonly BattleKey[]): (battle: BattleKey) => boolean {
  const texts = new Set(keys.map(textOf));
  return (battle) => texts.has(textOf(battle));
}

export function mark(marks: Marks, battles: readonly BattleKey[]): void {
  const isNew = among(battles);
  marks.update((keys) => [...battles.map(keyOf), ...keys.filter((key) => !isNew(key))].slice(0, MOST_MARKED));
}

export function useIsMarked(marks: Marks): (battle: BattleKey) => boolean {
  const keys = useStored(marks);
  return useMemo(() => among(keys), [keys]);
}
