import type { ReactNode } from "react";
import styles from "./Screen.module.css";

interface ScreenProps {
  /** The heading, which also names the browser's tab. */
  readonly title: string;
  readonly lead?: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** The frame of one route. */
export function Screen({ title, lead, actions, children }: ScreenProps): ReactNode {
  return (
    <div className={styles.screen}>
      <title>{`${title} · Botarena`}</title>
      <header>
        <div>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}
