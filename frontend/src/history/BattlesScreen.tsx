import { type ReactNode, useState } from "react";
import { useArena } from "../chain/arena.ts";
import { BattleList, LatestOnChain } from "../results/BattleList.tsx";
import { Tabs } from "../ui/controls.tsx";
import { counted } from "../ui/format.ts";
import { Panel, Row, Screen } from "../ui/layout.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { LeagueTabs } from "./LeagueTabs.tsx";

const PAGE = 20;
const WHOSE = [
  { value: false, label: "Everyone's" },
  { value: true, label: "Mine" },
];

export default function BattlesScreen(): ReactNode {
  const { battleCount } = useArena();
  const player = usePlayer();
  const [league, setLeague] = useState<number>();
  const [mine, setMine] = useState(false);
  const owner = mine ? player : undefined;
  const filters = (
    <Row>
      {player && <Tabs label="Whose battles" options={WHOSE} value={mine} onChange={setMine} />}
      <LeagueTabs value={league} onChange={setLeague} />
    </Row>
  );
  return (
    <Screen
      title="Battles"
      lead={`${counted(battleCount, "battle")} so far. Each can be replayed and checked, for ever.`}
    >
      <Panel title="Newest first" aside={filters}>
        <BattleList
          query={{ league, owner, limit: PAGE }}
          fallback={league === undefined && !owner ? <LatestOnChain count={PAGE} /> : undefined}
        />
      </Panel>
    </Screen>
  );
}
