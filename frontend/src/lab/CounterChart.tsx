import type { ReactNode } from "react";
import { type Module, type ModuleId, MODULES, SLOTS } from "#rules";
import { Grid, Panel } from "../ui/layout.tsx";
import { ModuleChip, ModuleIcon } from "../ui/ModuleChip.tsx";
import styles from "./CounterChart.module.css";

function counters(mine: Module, yours: Module): boolean {
  return mine.antagonists.includes(yours.id);
}

function Meeting({ row, column }: { readonly row: Module; readonly column: Module }): ReactNode {
  const [winner, loser] = counters(row, column) ? [row, column] : [column, row];
  if (!counters(winner, loser)) return <td />;
  const words = `${winner.name} counters ${loser.name}`;
  return (
    <td title={words}>
      <span className={winner === row ? styles.strong : styles.weak} role="img" aria-label={words} />
    </td>
  );
}

/** A slot's modules against each other, and against those of other slots that they counter or are countered by. */
function SlotChart({ slot, fitted }: { readonly slot: number; readonly fitted: ModuleId | undefined }): ReactNode {
  const rows = MODULES.filter((module) => module.slot === slot);
  const outsiders = MODULES.filter(
    (other) => other.slot !== slot && rows.some((row) => counters(row, other) || counters(other, row)),
  );
  const columns = [...rows, ...outsiders];
  return (
    <table className={styles.chart}>
      <thead>
        <tr>
          <th scope="col">{SLOTS[slot]}</th>
          {columns.map(({ id, name, unique }) => (
            <th key={id} scope="col" data-unique={unique}>
              <span>{name}</span>
              <ModuleIcon id={id} />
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
            {columns.map((column) => (
              <Meeting key={column.id} row={row} column={column} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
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
      <Grid columns="330px" gap={14} align="start" isSparse>
        {SLOTS.map((name, slot) => (
          <SlotChart key={name} slot={slot} fitted={modules[slot]} />
        ))}
      </Grid>
    </Panel>
  );
}
