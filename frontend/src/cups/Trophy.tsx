import type { ReactNode } from "react";

/** Without a size, it fills the width that it is given. */
export function Trophy({ size }: { readonly size?: number }): ReactNode {
  return (
    <svg viewBox="0 0 64 64" width={size} stroke="var(--ink)" strokeWidth="3" strokeLinejoin="round" aria-hidden>
      <path fill="none" strokeWidth="8" d="M18 14H7q0 18 15 19M46 14h11q0 18-15 19" />
      <path fill="none" stroke="var(--gold)" d="M18 14H7q0 18 15 19M46 14h11q0 18-15 19" />
      <path fill="var(--gold)" d="M28 38h8l2 13H26zM15 6h34v14q0 21-17 21T15 20z" />
      <path fill="var(--violet)" d="M18 50h28v10H18z" />
      <path fill="var(--text)" strokeWidth="2.5" d="M32 13l7 4v8l-7 4-7-4v-8z" />
    </svg>
  );
}
