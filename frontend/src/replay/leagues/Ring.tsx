import type { ReactNode } from "react";
import type { Side } from "#rules";
import { SIDES } from "../staging.ts";
import styles from "./Ring.module.css";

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
