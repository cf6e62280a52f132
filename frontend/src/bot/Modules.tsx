import type { ReactNode } from "react";
import { counteredBy, type ModuleId, moduleOf, SLOTS, type Traits } from "#rules";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { Panel } from "../ui/Panel.tsx";
import styles from "./Modules.module.css";

function Others({ label, ids }: { readonly label: string; readonly ids: readonly ModuleId[] }): ReactNode {
  return (
    <div>
      <small>{label}</small>
      {ids.map((id) => (
        <ModuleChip key={id} id={id} />
      ))}
    </div>
  );
}

export function Modules({ traits }: { readonly traits: Traits }): ReactNode {
  return (
    <Panel title="Modules" aside={<small>In Classic, every counter adds to a blow.</small>}>
      <ul className={styles.modules}>
        {traits.modules.map(moduleOf).map(({ id, slot, antagonists }) => (
          <li key={id}>
            <div>
              <small>{SLOTS[slot]}</small>
              <ModuleChip id={id} />
            </div>
            <Others label="Counters" ids={antagonists} />
            <Others label="Countered by" ids={counteredBy(id).map((module) => module.id)} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
