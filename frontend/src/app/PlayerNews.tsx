import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { isReady } from "#client";
import { useNow } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { CupAnnouncer } from "../cups/CupAnnouncer.tsx";
import { Announcer } from "../results/Announcer.tsx";
import { useNotification, useStayAwake } from "../site/notifications.ts";
import { useSite } from "../site/site.ts";
import { Transactions } from "../transactions/Transactions.tsx";
import { fullNamesOf } from "../ui/format.ts";
import { usePlayer } from "../wallet/player.tsx";

/** Tells of bots whose rest has ended since this tab opened. A reward is left out, since it would tell of a win. */
function RestWatch({ player }: { readonly player: Address }): ReactNode {
  const now = useNow();
  const [since] = useState(now);
  const bots = useGarage(player).data?.bots ?? [];
  const rested = bots.filter((bot) => isReady(bot, now) && bot.readyAt > since && bot.wins + bot.losses > 0);
  const lastAt = Math.max(...rested.map(({ readyAt }) => readyAt));
  const title = rested.length === 1 ? "Your bot is ready" : `${rested.length} bots are ready`;
  const body = `${fullNamesOf(rested)} can fight again.`;
  useNotification(
    rested.length > 0 ? { key: `ready ${player} ${lastAt}`, topic: "ready", title, body, path: "/fight" } : undefined,
  );
  return null;
}

/** What follows a player to every screen. A visitor has no use for it, so it is loaded on demand. */
export default function PlayerNews(): ReactNode {
  const player = usePlayer();
  const { cups } = useSite().deployment;
  useStayAwake();
  return (
    <>
      <Transactions />
      {player && <Announcer key={player} player={player} />}
      {player && cups && <CupAnnouncer key={`cups ${player}`} player={player} />}
      {player && <RestWatch key={`rest ${player}`} player={player} />}
    </>
  );
}
