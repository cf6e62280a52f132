import type { ReactNode } from "react";
import { figureSvg } from "#art";
import { Actor } from "../stage/Actor.tsx";
import { opposite, type SceneProps, type Staging } from "../staging.ts";
import { Ring } from "./Ring.tsx";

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
export const stagePlainly: Staging = (log) =>
  [[], ...log.map((event) => [event])].map((events) => ({ duration: 900, events, scene }));
