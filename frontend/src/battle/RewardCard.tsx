import type { ReactNode } from "react";
import { moduleOf, powerOf, type Traits } from "#rules";
import { BotPicture } from "../ui/BotPicture.tsx";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import styles from "./RewardCard.module.css";

interface RewardCardProps {
  readonly traits: Traits;
  readonly title: ReactNode;
}

export function RewardCard({ traits, title }: RewardCardProps): ReactNode {
  return (
    <div className={styles.card}>
      <strong>{title}</strong>
      <BotPicture traits={traits} described />
      <span>
        Generation {traits.generation} · Power {powerOf(traits.generation)}
      </span>
      <div>
        {traits.modules
          .filter((id) => moduleOf(id).unique)
          .map((id) => (
            <ModuleChip key={id} id={id} />
          ))}
      </div>
    </div>
  );
}
