import { type ReactNode, useEffect } from "react";
import type { Battle } from "#client";
import { markWatched } from "../results/useMyBattles.ts";
import { Note } from "../ui/Note.tsx";

export function Voided({ battle: { id, startedAt } }: { readonly battle: Battle }): ReactNode {
  useEffect(() => markWatched([{ id, startedAt }]), [id, startedAt]);
  return (
    <Note>
      <strong>This battle was called off.</strong> It never got a result. The bots are free, and each player can claim
      the fee back.
    </Note>
  );
}
