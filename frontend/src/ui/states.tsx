import type { ReactNode } from "react";
import { starterTraits } from "#rules";
import { Button } from "./Button.tsx";
import { Title } from "./layout.tsx";
import { BotPicture } from "./pictures.tsx";
import styles from "./states.module.css";

interface StateProps {
  readonly title: string;
  readonly children?: ReactNode;
}

export function Loading({ children }: { readonly children: string }): ReactNode {
  return (
    <div className={styles.loading} role="status">
      <span className={styles.belt} />
      {children}…
    </div>
  );
}

/** Nothing is here yet. `action` is the way to change that. */
export function Empty({ title, children, action }: StateProps & { readonly action?: ReactNode }): ReactNode {
  return (
    <div className={styles.state}>
      <div className={styles.asleep}>
        <BotPicture traits={starterTraits(title.length)} size={96} bare />
      </div>
      <Title size={1.375}>{title}</Title>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Failure({ title, children, onRetry }: StateProps & { readonly onRetry?: () => void }): ReactNode {
  return (
    <div className={styles.state} role="alert">
      <div className={styles.toppled}>
        <BotPicture traits={{ ...starterTraits(title.length), generation: 9 }} size={96} bare />
      </div>
      <Title size={1.375}>{title}</Title>
      {children && <p>{children}</p>}
      {onRetry && <Button onClick={onRetry}>Try again</Button>}
    </div>
  );
}
