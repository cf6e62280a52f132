import type { ReactNode } from "react";
import { Button, ButtonLink, CloseButton } from "./Button.tsx";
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
  readonly picture?: ReactNode;
  /** What the reader can do about it. */
  readonly action?: ReactNode;
  readonly onRetry?: () => void;
  readonly children: ReactNode;
}

export function Note({ tone = "plain", picture, action, onRetry, children }: NoteProps): ReactNode {
  return (
    <div className={styles.note} data-tone={tone}>
      {picture}
      <p role={tone === "bad" ? "alert" : undefined}>{children}</p>
      {action}
      {onRetry && (
        <Button size="small" onClick={onRetry}>
          Try again
        </Button>
      )}
    </div>
  );
}

export type ToastTone = Tone | "busy";

interface ToastProps {
  readonly title: string;
  readonly tone: ToastTone;
  /** Where its button leads. */
  readonly link?: { readonly href: string; readonly label: string };
  readonly onDismiss: () => void;
  readonly children: ReactNode;
}

export function Toast({ title, tone, link, onDismiss, children }: ToastProps): ReactNode {
  return (
    <article className={styles.toast} data-tone={tone} aria-label={title} aria-atomic>
      <div>
        <strong>{title}</strong>
        <p>{children}</p>
      </div>
      {link && (
        <ButtonLink href={link.href} tone="primary" size="small">
          {link.label}
        </ButtonLink>
      )}
      <CloseButton label="Dismiss" onClick={onDismiss} />
    </article>
  );
}

function uncoverFocus(toasts: HTMLElement): void {
  const focused = document.activeElement?.closest("main :is(a, button, input, select, textarea)");
  if (!focused) return;
  const [control, cover] = [focused.getBoundingClientRect(), toasts.getBoundingClientRect()];
  const isCovered = control.bottom > cover.top && control.top < cover.bottom && control.right > cover.left;
  if (isCovered) focused.scrollIntoView({ block: "nearest" });
}

/** Tells the page how much of the window the toasts take, and keeps the focused control out from under them. */
function reserveRoom(toasts: HTMLElement): () => void {
  // Text that arrives late, such as odds, can push the control under them too.
  const ofScreen = new ResizeObserver(() => uncoverFocus(toasts));
  const ofToasts = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--cards-height", `${toasts.offsetHeight}px`);
    uncoverFocus(toasts);
    ofScreen.disconnect();
    const around = document.activeElement?.closest("main > *");
    if (around && toasts.offsetHeight > 0) ofScreen.observe(around);
  });
  ofToasts.observe(toasts);
  return () => {
    ofToasts.disconnect();
    ofScreen.disconnect();
  };
}

/** Holds the toasts, in a corner. Screen readers hear each one as it comes or changes. */
export function Toasts({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <aside ref={reserveRoom} className={styles.toasts} aria-label="News" aria-live="polite">
      {children}
    </aside>
  );
}
