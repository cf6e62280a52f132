import type { ReactNode } from "react";
import type { Tier } from "#client";

const STAR = "M24 11l4 8.6 9.3 1.1-6.9 6.4 1.8 9.2L24 31.7l-8.2 4.6 1.8-9.2-6.9-6.4 9.3-1.1z";

function chevrons(...tops: number[]): string {
  return tops.map((top) => `M24 ${top}l10 5.5v5l-10-5.5-10 5.5v-5z`).join("");
}

/** The mark tells tiers apart for whoever cannot tell the metals. */
const CRESTS: Record<Tier, { readonly metal: string; readonly mark: string }> = {
  Titanium: { metal: "#cfa4ff", mark: STAR },
  Chrome: { metal: "#a9f4f0", mark: chevrons(10, 17.5, 25) },
  Steel: { metal: "#7fa9ee", mark: chevrons(14, 22) },
  Copper: { metal: "#e58f4e", mark: chevrons(18) },
  Tin: { metal: "#a3a7b5", mark: "M24 18a6 6 0 1 0 0 12 6 6 0 0 0 0-12z" },
};
const BLANK = { metal: "var(--raised)", mark: "" };

/** A tier's nut, or a blank one for a player who is not listed. The text beside it must name the tier. */
export function Crest({ tier, size }: { readonly tier: Tier | null; readonly size: number }): ReactNode {
  const { metal, mark } = tier ? CRESTS[tier] : BLANK;
  return (
    <svg viewBox="0 0 48 48" width={size} height={size} style={{ flex: "none" }} aria-hidden>
      <path d="M24 2l19 11v22L24 46 5 35V13z" fill={metal} stroke="var(--ink)" strokeWidth="3" strokeLinejoin="round" />
      <path d="M24 3.7l17.5 10.2v20.2L24 44.3z" fill="var(--ink)" opacity="0.16" />
      <path d={mark} fill="var(--ink)" />
    </svg>
  );
}
