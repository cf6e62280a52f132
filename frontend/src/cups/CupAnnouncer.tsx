import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { useLocation } from "wouter";
import { useNow } from "../chain/arena.ts";
import { useNotification } from "../site/notifications.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Toast } from "../ui/messages.tsx";
import { markHeard, useHeard } from "./memory.ts";
import { type CupNews, newsOf } from "./news.ts";
import { useFollowedCups, useNewestCups } from "./reads.ts";

function Notifier({ news }: { readonly news: CupNews }): ReactNode {
  useNotification(news);
  return null;
}

/** Tells a player, on any screen, what has happened in their cups. */
export function CupAnnouncer({ player }: { readonly player: Address }): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const [path] = useLocation();
  const heard = useHeard();
  const newest = useNewestCups().data;
  // A public cup is news only if it was hosted after this tab opened.
  const [lastBefore, setLastBefore] = useState<number>();
  if (newest && lastBefore === undefined) setLastBefore(newest[0]?.id ?? 0);

  const all = useFollowedCups(player).flatMap((cup) => {
    const news = newsOf(deployment, cup, player, now);
    return news && (news.button || cup.id > (lastBefore ?? Infinity)) ? [news] : [];
  });
  const card = all.find((news) => news.button && !heard.has(news.key) && news.path !== path);
  return (
    <>
      {all.map((news) => (
        <Notifier key={news.key} news={news} />
      ))}
      {card && (
        <Toast
          title={card.title}
          tone="warning"
          onDismiss={() => markHeard(card.key)}
          action={
            <ButtonLink href={card.path} tone="primary" size="small">
              {card.button}
            </ButtonLink>
          }
        >
          {card.body}
        </Toast>
      )}
    </>
  );
}
