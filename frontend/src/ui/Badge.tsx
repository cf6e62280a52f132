import type { ReactNode } from "react";
import styles from "./Badge.module.css";

interface BadgeProps {
  readonly tone?: "plain" | "good" | "warning" | "bad";
  readonly children: ReactNode;
}

export function Badge({ tone = "plain", children }: BadgeProps): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}
