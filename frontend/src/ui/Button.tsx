import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import styles from "./Button.module.css";

export interface ButtonLook {
  /** A screen has one primary button: the thing to do next. */
  readonly tone?: "primary" | "plain" | "danger";
  readonly size?: "small" | "medium" | "large";
}

function classOf({ tone = "plain", size = "medium" }: ButtonLook): string {
  return [styles.button, styles[tone], styles[size]].join(" ");
}

export function Button({ tone, size, ...props }: ButtonLook & ComponentProps<"button">): ReactNode {
  return <button type="button" className={classOf({ tone, size })} {...props} />;
}

interface ButtonLinkProps extends ButtonLook {
  readonly href: string;
  readonly children: ReactNode;
}

export function ButtonLink({ href, children, ...look }: ButtonLinkProps): ReactNode {
  return (
    <Link href={href} className={classOf(look)}>
      {children}
    </Link>
  );
}

/** A link to another site. */
export function SiteLink({ tone, size, ...props }: ButtonLook & ComponentProps<"a">): ReactNode {
  return <a className={classOf({ tone, size })} {...props} />;
}

export function CloseButton({ label, onClick }: { readonly label: string; readonly onClick: () => void }): ReactNode {
  return (
    <button type="button" className={styles.close} aria-label={label} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden>
        <path d="M3 3l10 10M13 3 3 13" />
      </svg>
    </button>
  );
}
