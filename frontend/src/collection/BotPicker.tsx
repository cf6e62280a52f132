import type { ReactNode } from "react";
import type { Bot } from "#client";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { BotCard } from "./BotCard.tsx";
import styles from "./BotPicker.module.css";

interface BotPickerProps {
  readonly bots: readonly Bot[];
  readonly picked: readonly number[];
  readonly onPick: (id: number) => void;
  /** Any other is dimmed, but can still be picked. */
  readonly isAtHand?: (bot: Bot) => boolean;
  readonly statusOf?: (bot: Bot) => ReactNode;
  /** What a picked bot is called, by its place in `picked`. */
  readonly tagOf?: (place: number) => string;
}

/** The player's bots, each as a button. */
export function BotPicker({ bots, picked, onPick, isAtHand, statusOf, tagOf }: BotPickerProps): ReactNode {
  const { hidesRecord } = useSpoilers();
  return (
    <div className={styles.bots} role="group" aria-label="Your bots">
      {bots.map((bot) => (
        <button
          key={bot.id}
          type="button"
          aria-pressed={picked.includes(bot.id)}
          data-ready={isAtHand?.(bot)}
          onClick={() => onPick(bot.id)}
        >
          <BotCard bot={bot} hidesRecord={hidesRecord(bot)} status={statusOf?.(bot)} />
          {tagOf && picked.includes(bot.id) && <b>{tagOf(picked.indexOf(bot.id))}</b>}
        </button>
      ))}
    </div>
  );
}
