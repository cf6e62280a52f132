import { type ReactNode, useId, useState } from "react";
import { type League, type ModuleId, moduleOf, MODULES, SLOTS } from "#rules";
import { ModuleIcon } from "../ui/ModuleChip.tsx";
import { moduleNote } from "./moduleNote.ts";
import styles from "./ModulePicker.module.css";

interface ModulePickerProps {
  readonly league: League;
  readonly modules: readonly ModuleId[];
  readonly onChange: (modules: readonly ModuleId[]) => void;
}

/** One row of radio buttons for each slot. */
export function ModulePicker({ league, modules, onChange }: ModulePickerProps): ReactNode {
  const group = useId();
  const [pointedAt, setPointedAt] = useState<ModuleId>();
  const explained = pointedAt === undefined ? undefined : moduleOf(pointedAt);
  return (
    <div className={styles.picker}>
      {SLOTS.map((slotName, slot) => (
        <div key={slot} className={styles.slot} role="radiogroup" aria-label={slotName}>
          {MODULES.filter((module) => module.slot === slot).map(({ id, name, unique }) => (
            <label
              key={id}
              data-unique={unique}
              onPointerEnter={() => setPointedAt(id)}
              onFocus={() => setPointedAt(id)}
            >
              <input
                type="radio"
                name={group + slotName}
                checked={modules[slot] === id}
                aria-description={moduleNote(moduleOf(id), league)}
                onChange={() => onChange(modules.with(slot, id))}
              />
              <ModuleIcon id={id} />
              {name}
            </label>
          ))}
        </div>
      ))}
      <p className={styles.note}>
        {explained ? (
          <>
            <b>{explained.name}</b> {moduleNote(explained, league)}
          </>
        ) : (
          `Pick a module to see what it does in ${league.name}.`
        )}
      </p>
    </div>
  );
}
