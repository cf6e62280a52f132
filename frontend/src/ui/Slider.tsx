import { type ReactNode, useId } from "react";
import styles from "./Slider.module.css";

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
