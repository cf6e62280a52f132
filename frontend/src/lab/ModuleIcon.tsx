import type { ReactNode } from "react";
import { moduleSvg, svgDataUri } from "#art";
import type { ModuleId } from "#rules";

export function ModuleIcon({ id, alt = "" }: { readonly id: ModuleId; readonly alt?: string }): ReactNode {
  return <img src={svgDataUri(moduleSvg(id))} alt={alt} draggable={false} />;
}
