import type { CSSProperties, ReactNode } from "react";
import type { Side } from "#rules";
import { signed } from "../../ui/format.ts";
import styles from "./overlays.module.css";

interface BannerProps {
  readonly title: string;
  readonly detail?: string;
  /** Whose news it is. */
  readonly side?: Side;
}

export function Banner({ title, detail, side }: BannerProps): ReactNode {
  return (
    <div className={styles.banner} data-side={side}>
      <strong>{title}</strong>
      {detail && <span>{detail}</span>}
    </div>
  );
}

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

interface MeterProps {
  readonly label: ReactNode;
  readonly value: number;
  readonly full: number;
}

/** A bar of armor, health or organisation. What a blow took lingers for a moment in a pale color. */
export function Meter({ label, value, full }: MeterProps): ReactNode {
  return (
    <div className={styles.meter} style={{ "--share": Math.max(value, 0) / full } as CSSProperties}>
      <span className={styles.label}>{label}</span>
      <span>{signed(value)}</span>
      <div className={styles.bar} />
    </div>
  );
}
