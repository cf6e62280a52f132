import type { ReactNode } from "react";
import { moduleSvg, svgDataUri } from "#art";
import { type ModuleId, moduleOf } from "#rules";
import styles from "./ModuleChip.module.css";

export function ModuleChip({ id }: { readonly id: ModuleId }): ReactNode {
  const { name, unique } = moduleOf(id);
  return (
    <span className={unique ? styles.unique : styles.chip}>
      <img src={svgDataUri(moduleSvg(id))} alt="" />
      {name}
      {unique && <span className="visually-hidden"> (unique)</span>}
    </span>
  );
}
