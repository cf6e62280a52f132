import type { ReactNode } from "react";
import { POWER_BY_GENERATION, starterTraits } from "#rules";
import { BotPicture } from "./BotPicture.tsx";
import styles from "./Avatar.module.css";

/** A face that follows from an address, so that a player is easy to tell from the next. */
export function Avatar({ address, size }: { readonly address: string; readonly size: number }): ReactNode {
  const number = Number.parseInt(address.slice(-8), 16);
  return (
    <span className={styles.avatar} style={{ width: size }}>
      <BotPicture traits={{ ...starterTraits(number), generation: number % POWER_BY_GENERATION.length }} bare />
    </span>
  );
}
