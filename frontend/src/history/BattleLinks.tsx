import type { ReactNode } from "react";
import type { Battle } from "#client";
import { Badge } from "../ui/Badge.tsx";
import { BattleRow, BattleRows } from "./BattleRow.tsx";

function badgeOf({ status }: Battle): ReactNode {
  if (status === "open") return <Badge tone="warning">Under way</Badge>;
  return status === "voided" ? <Badge>Voided</Badge> : <Badge tone="good">Watch</Badge>;
}

/** Battles as the chain lists them: with no pictures, since it forgets who fought once a result is final. */
export function BattleLinks({ battles }: { readonly battles: readonly Battle[] }): ReactNode {
  return (
    <BattleRows>
      {battles.map((battle) => (
        <BattleRow key={battle.id} battle={battle} badge={badgeOf(battle)} />
      ))}
    </BattleRows>
  );
}
