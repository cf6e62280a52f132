import type { ReactNode } from "react";
import { decodeTactics, encodeTactics, type GauntletTactics, TACTICS_LINES } from "#rules";
import { Slider } from "../ui/Slider.tsx";
import styles from "./TacticsPicker.module.css";

const LINES: readonly (readonly [keyof GauntletTactics, string])[] = [
  ["fleeBelow", "Flee"],
  ["defendBelow", "Defend"],
];

interface TacticsPickerProps {
  readonly value: number;
  readonly onChange: (tactics: number) => void;
}

export function TacticsPicker({ value, onChange }: TacticsPickerProps): ReactNode {
  const tactics = decodeTactics(value);
  const sliders = LINES.map(([line, label]) => (
    <Slider
      key={line}
      label={label}
      value={tactics[line]}
      max={TACTICS_LINES - 1}
      reading={tactics[line] === 0 ? "never" : `below ${tactics[line]}% health`}
      onChange={(percent) => onChange(encodeTactics({ ...tactics, [line]: percent }))}
    />
  ));
  return <div className={styles.tactics}>{sliders}</div>;
}
