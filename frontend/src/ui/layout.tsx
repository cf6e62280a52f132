import type { ReactNode } from "react";
import styles from "./layout.module.css";

interface LayoutProps {
  readonly children: ReactNode;
}

/** Controls side by side, which wrap when they must. */
export function Row({ children }: LayoutProps): ReactNode {
  return <div className={styles.row}>{children}</div>;
}

/** Panels one above the other. */
export function Stack({ children }: LayoutProps): ReactNode {
  return <div className={styles.stack}>{children}</div>;
}

/** A main column and a narrower one, which goes below it on a small screen. */
export function Columns({ children }: LayoutProps): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}
