import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { useLocation } from "wouter";
import { useNow } from "../chain/arena.ts";
import { useNotification } from "../site/notifications.ts";
import { useSite } from "../site/site.ts";
import { useStored } from "../site/Stored.ts";
import { Toast } from "../ui/messages.tsx";
import { heardNews } from "./memory.ts";
import { newsOf } from "./news.ts";
import { useFollowedCups, useNewestCups } from "./reads.ts";

/** Tells a player, on any screen, what has happened in their cups. */
export function CupAnnouncer({ player }: { readonly player: Address }): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const [path] = useLocation();
  const heard = useStored(heardNews);
  const newest = useNewestCups().data;
  // A public cup is news only if it was hosted after this tab opened.
  const [lastBefore, setLastBefore] = useState<number>();
  if (newest && lastBefore === undefined) setLastBefore(newest[0]?.id ?? 0);

  const all = useFollowedCups(player).flatMap((cup) => {
    const news = newsOf(deployment, cup, player, now);
    return news && (news.button || cup.id > (lastBefore ?? Infinity)) ? [news] : [];
  });
  useNotification(...all);

  const card = all.find((news) => news.button && !heard.includes(news.key) && news.path !== path);
  if (!card?.button) return null;
  const link = { href: card.path, label: card.button };
  return (
    <Toast title={card.title} tone="warning" link={link} onDismiss={() => heardNews.add(card.key)}>
      {card.body}
    </Toast>
  );
}
