import { Stored, useStored } from "../site/Stored.ts";
import { type BattleKey, isSameBattle, keyOf } from "./battleScan.ts";

const MOST_WATCHED = 500;

const watched = new Stored<readonly BattleKey[]>("watched", []);

export function markWatched(battles: readonly BattleKey[]): void {
  watched.update((keys) => {
    const others = keys.filter((key) => !battles.some((battle) => isSameBattle(battle, key)));
    return [...battles.map(keyOf), ...others].slice(0, MOST_WATCHED);
  });
}

export function useIsWatched(): (battle: BattleKey) => boolean {
  const keys = useStored(watched);
  return (battle) => keys.some((key) => isSameBattle(battle, key));
}
