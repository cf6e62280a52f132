import type { ReactNode } from "react";
import type { Address } from "viem";
import { useLocation } from "wouter";
import { useArena } from "../chain/arena.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { Toast } from "../ui/messages.tsx";
import { BattleLinks } from "./BattleRows.tsx";
import { markWatched, useIsWatched, useMyBattles } from "./useMyBattles.ts";

const SHOWN = 4;

export function MyBattles({ player }: { readonly player: Address }): ReactNode {
  const battles = useMyBattles(player).filter(({ status }) => status !== "open");
  if (battles.length === 0) return null;
  return (
    <Panel title="Your last battles">
      <BattleLinks battles={battles.slice(0, SHOWN)} />
    </Panel>
  );
}

/** Tells a player of each result that they have not watched, without giving it away. */
export function Announcer({ player }: { readonly player: Address }): ReactNode {
  const { leagues } = useArena();
  const [path] = useLocation();
  const isWatched = useIsWatched();
  const news = useMyBattles(player).filter((battle) => battle.status !== "open" && !isWatched(battle));
  const oldest = news.at(-1);
  const watching = news.some(({ id }) => path === `/battles/${id}`);
  if (!oldest || watching) return null;

  const voided = oldest.status === "voided";
  return (
    <Toast
      title={voided ? "Your battle was called off" : "Your result is in!"}
      tone="warning"
      onDismiss={() => markWatched(news)}
      action={
        <ButtonLink href={`/battles/${oldest.id}`} tone="primary" size="small">
          {voided ? "See why" : "Watch"}
        </ButtonLink>
      }
    >
      Battle {oldest.id}, in {leagues[oldest.league]?.name}
      {news.length > 1 && `, and ${news.length - 1} more`}.
    </Toast>
  );
}
