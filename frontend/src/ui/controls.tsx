import { type ReactNode, useId, useState } from "react";
import { decodeTactics, encodeTactics, type GauntletTactics, TACTICS_LINES } from "#rules";
import styles from "./controls.module.css";
import { describeLine } from "./format.ts";
import { Grid } from "./layout.tsx";
import { useTimer } from "./useTimer.ts";

interface TabsProps<Value> {
  readonly label: string;
  readonly options: readonly { readonly value: Value; readonly label: string }[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** One choice of a few. Radio buttons underneath, so the arrow keys and screen readers work as they should. */
export function Tabs<Value>({ label, options, value, onChange }: TabsProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className={styles.tabs} role="radiogroup" aria-label={label}>
      {options.map((option, index) => (
        <label key={index}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  /** The value in words. */
  readonly reading: string;
  readonly onChange: (value: number) => void;
}

export function Slider({ label, value, max, reading, onChange }: SliderProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.slider}>
      <label htmlFor={id}>{label}</label>
      <b aria-hidden>{reading}</b>
      <input
        id={id}
        type="range"
        max={max}
        value={value}
        aria-valuetext={reading}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </div>
  );
}

const TYPING_PAUSE_MS = 250;

/** What has been typed, as of the last pause. */
export function useSettled(typed: string): string {
  const [settled, setSettled] = useState(typed);
  useTimer(TYPING_PAUSE_MS, () => setSettled(typed), typed);
  return settled;
}

const LINES: readonly (readonly [keyof GauntletTactics, string])[] = [
  ["fleeBelow", "Flee"],
  ["defendBelow", "Defend"],
];

interface TacticsPickerProps {
  readonly whose: string;
  readonly value: number;
  readonly onChange: (tactics: number) => void;
}

export function TacticsPicker({ whose, value, onChange }: TacticsPickerProps): ReactNode {
  const tactics = decodeTactics(value);
  const sliders = LINES.map(([line, label]) => (
    <Slider
      key={line}
      label={`${whose}: ${label}`}
      value={tactics[line]}
      max={TACTICS_LINES - 1}
      reading={describeLine(tactics[line])}
      onChange={(percent) => onChange(encodeTactics({ ...tactics, [line]: percent }))}
    />
  ));
  return (
    <Grid columns="14rem" gap="8px 28px">
      {sliders}
    </Grid>
  );
}
