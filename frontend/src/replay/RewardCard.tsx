import type { ReactNode } from "react";
import { type BattleInputs, type Hex, moduleOf, powerOf, rollReward } from "#rules";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./RewardCard.module.css";

interface RewardCardProps {
  readonly battle: BattleInputs;
  readonly seed: Hex;
  readonly title: ReactNode;
}

export function RewardCard({ battle, seed, title }: RewardCardProps): ReactNode {
  const fighters = battle.entrants.flatMap(({ squad }) => squad);
  const traits = rollReward(seed, fighters);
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
