import type { CSSProperties, ReactNode } from "react";
import { signed } from "../../ui/format.ts";
import styles from "./Meter.module.css";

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
