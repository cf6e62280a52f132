import type { ReactNode } from "react";
import type { Bot } from "#client";
import { powerOf } from "#rules";
import { BotPicture } from "../ui/BotPicture.tsx";
import styles from "./BotCard.module.css";
import { BotStatus } from "./BotStatus.tsx";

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
