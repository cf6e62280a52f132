import type { ReactNode } from "react";
import { botSvg, figureSvg, playerSvg, svgDataUri } from "#art";
import { type Fighter, type Hex, moduleOf, type Traits } from "#rules";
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

/** A squad standing together, with the wings behind their center. */
export function Figures({ squad }: { readonly squad: readonly Traits[] }): ReactNode {
  return (
    <span className={styles.figures}>
      {squad.map((bot, place) => (
        <BotPicture key={place} traits={bot} bare />
      ))}
    </span>
  );
}

/** The picture that follows from a player's address. Without a size, it is as tall as a line of text. */
export function Avatar({ address, size }: { readonly address: Hex; readonly size?: number }): ReactNode {
  return <img className={styles.avatar} style={{ width: size }} src={svgDataUri(playerSvg(address))} alt="" />;
}

const PATHS = {
  fight: "M14 1 4 14h6l-1 9 11-14h-7z",
  cup: "M6 2h12v2h5q0 8-6.5 9Q15.5 15 13.5 15.5V19H18v3H6v-3h4.5v-3.5Q8.5 15 7.5 13 1 12 1 4h5zM3.2 6Q3.7 9.5 6.4 10.5L6 6zM18 6l-.4 4.5Q20.3 9.5 20.8 6z",
  garage: "M11 2h2v4h5q3 0 3 3v9q0 3-3 3H6q-3 0-3-3V9q0-3 3-3h5zM6.5 10v4h4v-4zm7 0v4h4v-4zM8 16.5v2h8v-2z",
  forge: "M1 6h5V4h17v4q-6 1-6 5t4 5v2H6v-2q4-1 4-4t-3-3Q2 11 1 6z",
  battles: "M2 4h20v16H2zm7 4v8l7-4z",
  crown: "M2 6l5.5 5L12 3l4.5 8L22 6l-2 14H4z",
  lab: "M8 2h8v2h-1v5l6 10q1 3-2 3H5q-3 0-2-3L9 9V4H8zm3 2v6l-2 4h6l-2-4V4z",
  share: "M14 3l8 7-8 7v-4.5C8 12.5 5 15 2 20c.5-7 4-12 12-12.5z",
  bell: "M12 2q1.5 0 1.5 1.5Q18 5 18 10v4l3 4H3l3-4v-4q0-5 4.5-6.5Q10.5 2 12 2zM9 19.5h6q-.5 3-3 3t-3-3z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h3v14H6zM15 5h3v14h-3z",
  again: "M12 2 6 6l6 4V7a6 6 0 1 1-6 6H5a7 7 0 1 0 7-7z",
  back: "M17 6v12l-8-6zM6 6v12",
  forward: "M7 6v12l8-6zM18 6v12",
  skip: "M3 7v10l7-5zM12 7v10l7-5zM21 6v12",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" width="22" height="22" fill="currentColor" fillRule="evenodd" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
