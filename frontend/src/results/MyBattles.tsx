import type { ReactNode } from "react";
import type { Address } from "viem";
import { BattleLinks } from "../history/BattleLinks.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useMyBattles } from "./useMyBattles.ts";

const SHOWN = 4;

export function MyBattles({ player }: { readonly player: Address }): ReactNode {
  const battles = useMyBattles(player).filter(({ status }) => status !== "open");
  if (battles.length === 0) return null;
  return (
    <Panel title="Your last battles">
      <BattleLinks battles={battles.slice(0, SHOWN)} />
    </Panel>
  );
}
