import type { ReactNode } from "react";
import { CloseButton } from "./CloseButton.tsx";
import styles from "./Toast.module.css";

export type ToastTone = "plain" | "busy" | "good" | "warning" | "bad";

interface ToastProps {
  readonly title: string;
  readonly tone: ToastTone;
  readonly action?: ReactNode;
  readonly onDismiss: () => void;
  readonly children: ReactNode;
}

export function Toast({ title, tone, action, onDismiss, children }: ToastProps): ReactNode {
  return (
    <article className={styles.toast} data-tone={tone} aria-label={title} aria-atomic>
      <div>
        <strong>{title}</strong>
        <p>{children}</p>
      </div>
      {action}
      <CloseButton label="Dismiss" onClick={onDismiss} />
    </article>
  );
}

/** The corner where toasts gather. Screen readers hear each one as it comes or changes. */
export function Toasts({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <aside className={styles.toasts} aria-label="News" aria-live="polite">
      {children}
    </aside>
  );
}
