import { type ReactNode, useLayoutEffect, useRef } from "react";
import { svgDataUri } from "#art";
import styles from "./Actor.module.css";

export type Action = "enter" | "lunge" | "fire" | "guard" | "flee" | "cast" | "cheer";
type Reaction = "hit" | "critical" | "dodged";

interface ActorProps {
  readonly svg: string;
  readonly cue: number;
  readonly action?: Action | undefined;
  readonly reaction?: Reaction | undefined;
  /** Where two take turns within a beat, the first acts before it is struck and the second after. */
  readonly turn?: "first" | "second";
  readonly down?: boolean;
  /** Its picture already faces its opponent. A bot's faces right, and is turned round on side 1. */
  readonly unturned?: boolean;
  /** Callouts. */
  readonly children?: ReactNode;
}

/** A bot or a machine on the stage. It fills the width that it is given. */
export function Actor({ svg, cue, action, reaction, turn, down, unturned, children }: ActorProps): ReactNode {
  const acting = useRef<HTMLDivElement>(null);
  const reacting = useRef<HTMLDivElement>(null);
  // Rewinding, and not remounting, keeps the picture from flickering.
  useLayoutEffect(() => {
    for (const layer of [acting, reacting]) {
      for (const animation of layer.current?.getAnimations() ?? []) animation.currentTime = 0;
    }
  }, [cue]);

  return (
    <div className={styles.actor} data-turn={turn} data-down={down}>
      <div ref={acting} className={styles.acting} data-action={action}>
        <div ref={reacting} className={styles.reacting} data-reaction={reaction}>
          <img className={unturned ? undefined : styles.turned} src={svgDataUri(svg)} alt="" draggable={false} />
        </div>
      </div>
      <div key={cue} className={styles.effects} data-reaction={reaction}>
        {children}
      </div>
    </div>
  );
}
