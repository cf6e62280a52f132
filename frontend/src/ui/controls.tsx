import { type ReactNode, useEffect, useEffectEvent, useId, useState } from "react";
import styles from "./controls.module.css";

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

/** A choice may be written to the address, and Safari allows that only ten times a second. */
const REPORT_EVERY_MS = 125;

/** Follows a drag at once, but reports it at a steady pace. The last value is always reported. */
function usePaced(value: number, onChange: (value: number) => void): [number, (value: number) => void] {
  const [drag, setDrag] = useState<{ readonly value: number; readonly reported: boolean }>();
  const report = (value: number): void => {
    setDrag({ value, reported: true });
    onChange(value);
  };
  const catchUp = useEffectEvent(() => (drag && !drag.reported ? report(drag.value) : setDrag(undefined)));
  const dragging = drag !== undefined;
  useEffect(() => {
    if (!dragging) return;
    const timer = setInterval(catchUp, REPORT_EVERY_MS);
    return () => clearInterval(timer);
  }, [dragging]);
  return [drag?.value ?? value, (value) => (drag ? setDrag({ value, reported: false }) : report(value))];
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
  const [shown, move] = usePaced(value, onChange);
  return (
    <div className={styles.slider}>
      <label htmlFor={id}>{label}</label>
      <b aria-hidden>{reading}</b>
      <input
        id={id}
        type="range"
        max={max}
        value={shown}
        aria-valuetext={reading}
        onChange={({ target }) => move(target.valueAsNumber)}
      />
    </div>
  );
}
