import type { ReactNode } from "react";
import { CloseButton } from "./Button.tsx";
import styles from "./messages.module.css";

type Tone = "plain" | "good" | "warning" | "bad";

interface BadgeProps {
  readonly tone?: Tone;
  readonly children: ReactNode;
}

export function Badge({ tone = "plain", children }: BadgeProps): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

interface NoteProps {
  readonly tone?: Tone;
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

export type ToastTone = Tone | "busy";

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

/** Holds the toasts, in a corner. Screen readers hear each one as it comes or changes. */
export function Toasts({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <aside className={styles.toasts} aria-label="News" aria-live="polite">
      {children}
    </aside>
  );
}
