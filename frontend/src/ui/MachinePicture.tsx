import type { ReactNode } from "react";
import { machineSvg, svgDataUri } from "#art";
import type { MachineId } from "#rules";

export function MachinePicture({ machine }: { readonly machine: MachineId }): ReactNode {
  return <img src={svgDataUri(machineSvg(machine))} alt="" />;
}
