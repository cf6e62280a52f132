import type { ReactNode } from "react";
import type { Tally } from "#client";
import { Misread } from "../chain/Misread.tsx";
import { BattleList } from "../results/BattleList.tsx";
import { choose, useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Tabs } from "../ui/controls.tsx";
import { counted } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";

const PAGE = 10;
const WHOSE = [
  { value: undefined, label: "Its battles" },
  { value: "echoes", label: "Its echoes" },
] as const;

const NO_ECHOES = (
  <Empty title="No echo of it has fought">Each of its battles against echoes leaves one, for others to meet.</Empty>
);

/** The battles that a bot fought, or those in which others met its echoes. */
export function History({ bot, echoes }: { readonly bot: number; readonly echoes: Tally | undefined }): ReactNode {
  const hasEchoes = useSite().can.fightEchoes;
  const choices = useChoices();
  const whose = WHOSE.find(({ value }) => hasEchoes && value === choices.get("of"))?.value;
  const tabs = hasEchoes && (
    <Tabs label="History of" options={WHOSE} value={whose} onChange={(of) => choose({ of, show: undefined })} />
  );
  return (
    <Panel title="History" aside={tabs}>
      <Misread of={{ of: whose }} />
      {echoes && echoes.wins + echoes.losses > 0 && (
        <small>
          Its echoes have gone {echoes.wins}–{echoes.losses} in bouts, with {counted(echoes.battlesWon, "title")}. That
          is no part of its own record, and earns nothing.
        </small>
      )}
      {whose ? (
        <BattleList query={{ echoOf: bot }} size={PAGE} empty={NO_ECHOES} />
      ) : (
        <BattleList query={{ bot }} size={PAGE} />
      )}
    </Panel>
  );
}
