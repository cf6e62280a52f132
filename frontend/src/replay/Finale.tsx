import type { CSSProperties, ReactNode } from "react";
import { figureSvg, svgDataUri } from "#art";
import type { Entrant } from "#rules";
import styles from "./Finale.module.css";
import { nameOf } from "./staging.ts";

const CONFETTI = Array.from({ length: 28 }, (_, index) => <i key={index} style={{ "--n": index } as CSSProperties} />);

/** The champion takes the podium, and then the crate with the reward bursts open. */
export function Finale({ champion, reward }: { readonly champion: Entrant; readonly reward: ReactNode }): ReactNode {
  return (
    <div className={styles.finale}>
      <div className={styles.confetti}>{CONFETTI}</div>
      <div className={styles.champion}>
        <div className={styles.squad}>
          {champion.squad.map((bot, place) => (
            <img key={place} src={svgDataUri(figureSvg(bot))} alt="" />
          ))}
        </div>
        <p className={styles.podium}>
          <span>Champion</span> <strong>{nameOf(champion)}</strong>
        </p>
      </div>
      {reward && (
        <div className={styles.prize}>
          <div className={styles.crate} />
          <div className={styles.reward}>{reward}</div>
        </div>
      )}
    </div>
  );
}
