import type { CSSProperties, ReactNode } from "react";
import { type Side, SIDES } from "#rules";
import { type Moment, titleOf } from "../staging.ts";
import { Banner } from "./overlays.tsx";
import styles from "./Stage.module.css";

/** A step taken by hand plays slowly enough to follow, however brief it is in a running replay. */
const SHORTEST_STEPPED_BEAT = 900;

interface StageProps {
  readonly moment: Moment;
  readonly cue: number;
  readonly speed: number;
  readonly playing: boolean;
}

/** The picture of one moment. Every animation inside takes its time from `--beat`. */
export function Stage({ moment, cue, speed, playing }: StageProps): ReactNode {
  const { title, duration, scene, sides, winner } = moment;
  const beat = playing ? duration / speed : Math.max(duration, SHORTEST_STEPPED_BEAT);
  const label = `${title}: ${sides.map(titleOf).join(" against ")}. The battle log tells what happens.`;
  return (
    <div className={styles.stage} style={{ "--beat": `${beat}ms` } as CSSProperties} role="img" aria-label={label}>
      <div className={styles.scene} data-paused={!playing}>
        {scene({ sides, cue, winner })}
        {winner !== undefined && <Banner side={winner} title={`${titleOf(sides[winner])} wins`} />}
      </div>
    </div>
  );
}

interface RingProps {
  readonly actor: (side: Side) => ReactNode;
  readonly children?: ReactNode;
}

/** The scrapyard's ring, with one actor in each corner. */
export function Ring({ actor, children }: RingProps): ReactNode {
  return (
    <div className={styles.ring}>
      {SIDES.map((side) => (
        <div key={side} className={styles.corner} data-side={side}>
          {actor(side)}
        </div>
      ))}
      {children}
    </div>
  );
}
