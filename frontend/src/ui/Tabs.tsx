import { type ReactNode, useId } from "react";
import styles from "./Tabs.module.css";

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
