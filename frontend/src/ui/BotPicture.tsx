import type { ReactNode } from "react";
import { botSvg, figureSvg, svgDataUri } from "#art";
import { moduleOf, type Traits } from "#rules";
import styles from "./BotPicture.module.css";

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
