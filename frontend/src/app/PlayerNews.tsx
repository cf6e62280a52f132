import type { ReactNode } from "react";
import { Announcer } from "../results/MyBattles.tsx";
import { useStayAwake } from "../site/notifications.ts";
import { Transactions } from "../transactions/Transactions.tsx";
import { usePlayer } from "../wallet/player.tsx";

/** What follows a player to every screen. A visitor has no use for it, so it is loaded on demand. */
export default function PlayerNews(): ReactNode {
  const player = usePlayer();
  useStayAwake();
  return (
    <>
      <Transactions />
      {player && <Announcer key={player} player={player} />}
    </>
  );
}
