import type { CSSProperties, ReactNode } from "react";
import { botNameOf, type Entrant, moduleOf, powerOf, type Traits } from "#rules";
import { Row } from "../ui/layout.tsx";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { BotPicture, Figures } from "../ui/pictures.tsx";
import styles from "./Finale.module.css";
import { titleOf } from "./staging.ts";

export interface Reward {
  readonly title: ReactNode;
  readonly traits: Traits;
}

function RewardCard({ title, traits }: Reward): ReactNode {
  return (
    <div className={styles.card}>
      <strong>{title}</strong>
      <BotPicture traits={traits} described />
      <strong>{botNameOf(traits)}</strong>
      <span>
        Generation {traits.generation} · Power {powerOf(traits.generation)}
      </span>
      <Row gap={2} justify="center">
        {traits.modules
          .filter((id) => moduleOf(id).unique)
          .map((id) => (
            <ModuleChip key={id} id={id} />
          ))}
      </Row>
    </div>
  );
}

const CONFETTI = Array.from({ length: 28 }, (_, index) => <i key={index} style={{ "--n": index } as CSSProperties} />);

interface FinaleProps {
  readonly champion: Entrant;
  readonly isEcho: boolean;
  readonly honor: string;
  readonly reward: Reward | undefined;
}

/** The champion takes the podium, and then the crate with the reward bursts open. */
export function Finale({ champion, isEcho, honor, reward }: FinaleProps): ReactNode {
  return (
    <div className={styles.finale}>
      <div className={styles.confetti}>{CONFETTI}</div>
      <div className={styles.champion}>
        <Figures squad={champion.squad} />
        <p className={styles.podium}>
          <span>{honor}</span>{" "}
          <strong>
            {isEcho && "Echo of "}
            {titleOf(champion)}
          </strong>
        </p>
      </div>
      {reward && (
        <div className={styles.prize}>
          <div className={styles.crate} />
          <div className={styles.reward}>
            <RewardCard {...reward} />
          </div>
        </div>
      )}
    </div>
  );
}
