import type { ReactNode } from "react";
import { Note } from "../ui/messages.tsx";
import type { ArenaLeague } from "./arena.ts";

/** Stands wherever a player enters or watches a league that is served only because the site's operator trusts it. */
export function OwnRules({ listing: { trusted, name, referee } }: { readonly listing: ArenaLeague }): ReactNode {
  if (!trusted) return null;
  return (
    <Note tone="warning">
      <strong>These rules are the operator's own.</strong> {name} is not one of Botarena's leagues, so this page cannot
      tell whether it is fair, give odds, or animate a battle. The contract <code>{referee}</code> decides every battle.
    </Note>
  );
}
