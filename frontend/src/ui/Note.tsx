import type { ReactNode } from "react";
import styles from "./Note.module.css";

interface NoteProps {
  readonly tone?: "plain" | "good" | "warning" | "bad";
  /** What the reader can do about it. */
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function Note({ tone = "plain", action, children }: NoteProps): ReactNode {
  return (
    <div className={styles.note} data-tone={tone}>
      <p role={tone === "bad" ? "alert" : undefined}>{children}</p>
      {action}
    </div>
  );
}
