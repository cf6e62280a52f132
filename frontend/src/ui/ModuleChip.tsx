import type { ReactNode } from "react";
import { moduleSvg, svgDataUri } from "#art";
import { type ModuleId, moduleOf } from "#rules";
import styles from "./ModuleChip.module.css";

export function ModuleIcon({ id, alt = "" }: { readonly id: ModuleId; readonly alt?: string }): ReactNode {
  return <img src={svgDataUri(moduleSvg(id))} alt={alt} draggable={false} />;
}

export function ModuleChip({ id }: { readonly id: ModuleId }): ReactNode {
  const { name, unique } = moduleOf(id);
  return (
    <span className={unique ? styles.unique : styles.chip}>
      <ModuleIcon id={id} />
      {name}
      {unique && <span className="visually-hidden"> (unique)</span>}
    </span>
  );
}
