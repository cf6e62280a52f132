import { type ReactNode, useId } from "react";
import { type ModuleId, MODULES, SLOTS } from "#rules";
import { ModuleIcon } from "./ModuleIcon.tsx";
import styles from "./ModulePicker.module.css";

interface ModulePickerProps {
  readonly modules: readonly ModuleId[];
  readonly onChange: (modules: readonly ModuleId[]) => void;
}

/** One row of radio buttons for each slot. */
export function ModulePicker({ modules, onChange }: ModulePickerProps): ReactNode {
  const group = useId();
  return (
    <div className={styles.picker}>
      {SLOTS.map((slotName, slot) => (
        <div key={slot} className={styles.slot} role="radiogroup" aria-label={slotName}>
          {MODULES.filter((module) => module.slot === slot).map(({ id, name, unique }) => (
            <label key={id} data-unique={unique}>
              <input
                type="radio"
                name={group + slotName}
                checked={modules[slot] === id}
                onChange={() => onChange(modules.with(slot, id))}
              />
              <ModuleIcon id={id} />
              {name}
            </label>
          ))}
        </div>
      ))}
    </div>
  );
}
