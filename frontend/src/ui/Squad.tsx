import type { ReactNode } from "react";
import type { Fighter } from "#rules";
import { BotPicture } from "./BotPicture.tsx";
import styles from "./Squad.module.css";

/** A ticket in one square: its bot, or its center with a count of the wings. */
export function Squad({
  squad,
  size,
}: {
  readonly squad: readonly [Fighter, ...Fighter[]];
  readonly size: number;
}): ReactNode {
  return (
    <span className={styles.squad}>
      <BotPicture traits={squad[0]} size={size} />
      {squad.length > 1 && <b aria-hidden>+{squad.length - 1}</b>}
    </span>
  );
}
