import { type ReactNode, useId, useState } from "react";
import { LEAGUES } from "#rules";
import { Button } from "./Button.tsx";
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

/** Every league that this build has rules for, whichever of them the arena lists. */
export const LEAGUE_TABS = LEAGUES.map((league) => ({ value: league, label: league.name }));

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

interface PagerProps<Item> {
  readonly items: readonly Item[];
  readonly size: number;
  readonly children: (page: readonly Item[]) => ReactNode;
}

/** Shows a long list a page at a time. */
export function Pager<Item>({ items, size, children }: PagerProps<Item>): ReactNode {
  const [wanted, setWanted] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
  return (
    <>
      {children(shown)}
      {last > 0 && (
        <div className={styles.pager}>
          <Button size="small" aria-disabled={page === 0} onClick={() => setWanted(Math.max(page - 1, 0))}>
            Back
          </Button>
          <small role="status">
            {page * size + 1}–{page * size + shown.length} of {items.length}
          </small>
          <Button size="small" aria-disabled={page === last} onClick={() => setWanted(Math.min(page + 1, last))}>
            Next
          </Button>
        </div>
      )}
    </>
  );
}
