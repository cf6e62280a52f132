import type { ReactNode } from "react";
import styles from "./Callout.module.css";

interface CalloutProps {
  readonly tone: "damage" | "critical" | "good" | "note";
  /** A word above the text. */
  readonly caption?: string | undefined;
  /** It belongs to the beat before, where it came too late to be read, and now floats away. */
  readonly fading?: boolean | undefined;
  readonly children: ReactNode;
}

/** A number or word that pops up over an actor. It stays until the next beat, so it can be read when paused. */
export function Callout({ tone, caption, fading, children }: CalloutProps): ReactNode {
  return (
    <span className={styles.callout} data-tone={tone} data-fading={fading}>
      {caption && <small>{caption}</small>}
      {children}
    </span>
  );
}
