import type { ReactNode } from "react";
import styles from "./Panel.module.css";

interface PanelProps {
  readonly title: string;
  /** Stands opposite the title: a link, a control or a remark. */
  readonly aside?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, aside, children }: PanelProps): ReactNode {
  return (
    <section className={styles.panel} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
