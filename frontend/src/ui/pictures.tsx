import type { ReactNode } from "react";
import { botSvg, figureSvg, svgDataUri } from "#art";
import { type Fighter, moduleOf, POWER_BY_GENERATION, starterTraits, type Traits } from "#rules";
import styles from "./pictures.module.css";

interface BotPictureProps {
  readonly traits: Traits;
  /** In pixels. Without it, the picture fills the width that it is given. */
  readonly size?: number;
  /** The bot alone, without the token's backdrop and frame. */
  readonly bare?: boolean;
  /** Tells screen readers what it shows. Leave it off where the text nearby names the bot. */
  readonly described?: boolean;
}

function describe({ generation, modules }: Traits): string {
  return `A generation ${generation} bot with ${modules.map((id) => moduleOf(id).name).join(", ")}`;
}

export function BotPicture({ traits, size, bare, described }: BotPictureProps): ReactNode {
  return (
    <img
      className={bare ? styles.figure : styles.token}
      style={{ width: size }}
      src={svgDataUri(bare ? figureSvg(traits) : botSvg(traits))}
      alt={described ? describe(traits) : ""}
      draggable={false}
    />
  );
}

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

/** A face that follows from an address, so that a player is easy to tell from the next. */
export function Avatar({ address, size }: { readonly address: string; readonly size: number }): ReactNode {
  const number = Number.parseInt(address.slice(-8), 16);
  return (
    <span className={styles.avatar} style={{ width: size }}>
      <BotPicture traits={{ ...starterTraits(number), generation: number % POWER_BY_GENERATION.length }} bare />
    </span>
  );
}

const PATHS = {
  fight: "M14 1 4 14h6l-1 9 11-14h-7z",
  garage: "M11 2h2v4h5q3 0 3 3v9q0 3-3 3H6q-3 0-3-3V9q0-3 3-3h5zM6.5 10v4h4v-4zm7 0v4h4v-4zM8 16.5v2h8v-2z",
  forge: "M1 6h5V4h17v4q-6 1-6 5t4 5v2H6v-2q4-1 4-4t-3-3Q2 11 1 6z",
  battles: "M2 4h20v16H2zm7 4v8l7-4z",
  crown: "M2 6l5.5 5L12 3l4.5 8L22 6l-2 14H4z",
  lab: "M8 2h8v2h-1v5l6 10q1 3-2 3H5q-3 0-2-3L9 9V4H8zm3 2v6l-2 4h6l-2-4V4z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" width="22" height="22" fill="currentColor" fillRule="evenodd" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
