import type { ReactNode } from "react";
import { figureSvg } from "#art";
import { classic, gauntlet, type League, war } from "#rules";
import { Actor } from "../stage/Actor.tsx";
import { Ring } from "../stage/Stage.tsx";
import { opposite, type SceneProps, type Staging } from "../staging.ts";
import { stageClassic } from "./classic.tsx";
import { stageGauntlet } from "./gauntlet.tsx";
import { stageWar } from "./war.tsx";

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

/** Pairs all versions of a league with a staging for its type of event. Once they match, that type can be dropped. */
function staged<Event>(league: League<Event>, staging: Staging<Event>): [string, Staging] {
  return [league.key, staging as Staging];
}

const STAGINGS = new Map([staged(classic, stageClassic), staged(gauntlet, stageGauntlet), staged(war, stageWar)]);

/** A league with no staging of its own still plays, through its text log. */
export function stagingOf(league: League): Staging {
  return STAGINGS.get(league.key) ?? stagePlainly;
}
