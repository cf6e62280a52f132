import { type ReactNode, use } from "react";
import { figureSvg } from "#art";
import { classic, gauntlet, type League, opposite, war } from "#rules";
import { Actor } from "../stage/Actor.tsx";
import { Ring } from "../stage/Stage.tsx";
import type { SceneProps, Staging } from "../staging.ts";
import { stageClassic } from "./classic.tsx";

function scene({ sides, cue, winner }: SceneProps): ReactNode {
  return (
    <Ring
      actor={(side) => (
        <Actor
          svg={figureSvg(sides[side].squad[0])}
          cue={cue}
          action={winner === undefined ? "lunge" : undefined}
          down={winner === opposite(side)}
        />
      )}
    />
  );
}

/** Two bots trade a blow for each event of the log, whatever it says. */
const stagePlainly: Staging = (log) =>
  [[], ...log.map((event) => [event])].map((events) => ({ duration: 900, events, scene }));

type Loader = () => Promise<Staging>;

/** Pairs all versions of a league with a staging for its type of event. Once they match, that type can be dropped. */
function staged<Event>(league: League<Event>, load: () => Promise<Staging<Event>>): [string, Loader] {
  return [league.key, load as Loader];
}

/** The first screen plays Classic. The others' stagings are loaded on demand. */
const LOADERS = new Map([
  staged(gauntlet, async () => (await import("./gauntlet.tsx")).stageGauntlet),
  staged(war, async () => (await import("./war.tsx")).stageWar),
]);
const loading = new Map<string, Promise<Staging>>();

/** It suspends while the staging loads. A league with none of its own still plays, through its text log. */
export function useStaging({ key }: League): Staging {
  if (key === classic.key) return stageClassic as Staging;
  const staging = loading.get(key) ?? LOADERS.get(key)?.();
  if (!staging) return stagePlainly;
  loading.set(key, staging);
  return use(staging);
}
