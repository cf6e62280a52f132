import type { ReactNode } from "react";
import type { Side } from "#rules";
import styles from "./Banner.module.css";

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
