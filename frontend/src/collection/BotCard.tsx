import type { ReactNode } from "react";
import type { Bot } from "#client";
import { powerOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import { useQueueAndOpenBattles } from "../chain/queue.ts";
import { duration } from "../ui/format.ts";
import { Badge } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./BotCard.module.css";

function Entered({ id }: { readonly id: number }): ReactNode {
  const queued = useQueueAndOpenBattles().data?.queue.some(({ squad }) => squad.some((bot) => bot.id === id));
  return <Badge tone="warning">{queued === undefined ? "Entered" : queued ? "In the queue" : "In battle"}</Badge>;
}

export function BotStatus({ bot }: { readonly bot: Bot }): ReactNode {
  const rest = bot.readyAt - useNow();
  if (bot.entered) return <Entered id={bot.id} />;
  return rest > 0 ? <Badge tone="bad">Ready in {duration(rest)}</Badge> : <Badge tone="good">Ready</Badge>;
}

/** The face of a link or a button. */
export function BotCard({ bot }: { readonly bot: Bot }): ReactNode {
  return (
    <span className={styles.card}>
      <BotPicture traits={bot} />
      <span className={styles.name}>
        <strong>#{bot.id}</strong>{" "}
        <small title="Bouts won and lost">
          {bot.wins}–{bot.losses}
        </small>
      </span>{" "}
      <small>Power {powerOf(bot.generation)}</small> <BotStatus bot={bot} />
    </span>
  );
}
