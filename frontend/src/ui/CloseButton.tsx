import type { ReactNode } from "react";
import styles from "./CloseButton.module.css";

export function CloseButton({ label, onClick }: { readonly label: string; readonly onClick: () => void }): ReactNode {
  return (
    <button type="button" className={styles.close} aria-label={label} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden>
        <path d="M3 3l10 10M13 3 3 13" />
      </svg>
    </button>
  );
}
