import type { ReactNode } from "react";
import { type ModuleId, MODULES, SLOTS } from "#rules";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { Panel } from "../ui/Panel.tsx";
import styles from "./CounterChart.module.css";
import { ModuleIcon } from "./ModuleIcon.tsx";

/** A slot's modules against each other, and against whatever they counter in other slots. */
function SlotChart({ slot, fitted }: { readonly slot: number; readonly fitted: ModuleId | undefined }): ReactNode {
  const rows = MODULES.filter((module) => module.slot === slot);
  const columns = MODULES.filter(
    ({ id, slot: home, unique }) =>
      (home === slot && !unique) || rows.some(({ antagonists }) => antagonists.includes(id)),
  ).toSorted((a, b) => Number(a.unique) - Number(b.unique));
  return (
    <table className={styles.chart}>
      <thead>
        <tr>
          <th scope="col">{SLOTS[slot]}</th>
          {columns.map(({ id, name, unique }) => (
            <th key={id} scope="col" title={name} data-unique={unique}>
              <ModuleIcon id={id} alt={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} data-fitted={row.id === fitted}>
            <th scope="row">
              <ModuleChip id={row.id} />
            </th>
            {columns.map(({ id, name, antagonists }) => {
              if (row.antagonists.includes(id))
                return <Mark key={id} kind="strong" words={`${row.name} counters ${name}`} />;
              if (antagonists.includes(row.id))
                return <Mark key={id} kind="weak" words={`${name} counters ${row.name}`} />;
              return <td key={id} />;
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Mark({ kind, words }: { readonly kind: "strong" | "weak"; readonly words: string }): ReactNode {
  return (
    <td title={words}>
      <span className={styles[kind]} role="img" aria-label={words} />
    </td>
  );
}

/** Who counters whom. The rows of the given modules are lit. */
export function CounterChart({ modules }: { readonly modules: readonly ModuleId[] }): ReactNode {
  const key = (
    <small className={styles.key}>
      <span className={styles.strong} /> row counters column <span className={styles.weak} /> is countered
    </small>
  );
  return (
    <Panel title="Counter chart" aside={key}>
      <div className={styles.charts}>
        {SLOTS.map((name, slot) => (
          <SlotChart key={name} slot={slot} fitted={modules[slot]} />
        ))}
      </div>
    </Panel>
  );
}
