import type { ReactNode } from "react";
import { type Address, zeroAddress } from "viem";
import { useArena } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { BattleList, LatestOnChain } from "../results/BattleList.tsx";
import { MineOnChain } from "../results/MyBattles.tsx";
import { Unwatched } from "../results/Unwatched.tsx";
import { accountIn, choose, useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Tabs } from "../ui/controls.tsx";
import { counted } from "../ui/format.ts";
import { Panel, Row, Screen } from "../ui/layout.tsx";
import { usePlayer, usePlayerName } from "../wallet/player.tsx";
import { LeagueTabs, useChosenLeague } from "./LeagueTabs.tsx";

const PAGE = 20;
const KINDS = [
  { value: undefined, label: "Both" },
  { value: "live", label: "Live" },
  { value: "echo", label: "Echoes" },
] as const;

/** The address names the player, so that a shared link shows the same battles to whoever opens it. */
function WhoseTabs({ owner }: { readonly owner: Address | undefined }): ReactNode {
  const player = usePlayer();
  const accounts = [...new Set([player, owner])].filter((account) => account !== undefined);
  const name = usePlayerName(owner ?? zeroAddress);
  if (accounts.length === 0) return null;
  const tabs = accounts.map((value) => ({ value, label: value === player ? "Mine" : name }));
  return (
    <Tabs
      label="Whose battles"
      options={[{ value: undefined, label: "Everyone's" }, ...tabs]}
      value={owner}
      onChange={(player) => choose({ player, show: undefined })}
    />
  );
}

export default function BattlesScreen(): ReactNode {
  const { battleCount } = useArena();
  const hasEchoes = useSite().can.fightEchoes;
  const player = usePlayer();
  const choices = useChoices();
  const owner = accountIn(choices.get("player"));
  const kind = KINDS.find(({ value }) => hasEchoes && value === choices.get("kind"))?.value;
  const filter = { league: useChosenLeague(), kind };

  const tabs = (
    <Row>
      <WhoseTabs owner={owner} />
      <LeagueTabs />
      {hasEchoes && (
        <Tabs label="Rivals" options={KINDS} value={kind} onChange={(kind) => choose({ kind, show: undefined })} />
      )}
    </Row>
  );
  const fallback = !owner ? (
    <LatestOnChain count={PAGE} filter={filter} />
  ) : owner === player ? (
    <MineOnChain player={player} filter={filter} />
  ) : undefined;
  return (
    <Screen
      title="Battles"
      lead={`${counted(battleCount, "battle")} so far. Each can be replayed and checked, for ever.`}
    >
      <Misread of={{ player: owner, league: filter.league, kind }} />
      <Panel title="Newest first" aside={tabs}>
        {owner && owner === player && <Unwatched isThorough />}
        <BattleList query={{ ...filter, owner }} size={PAGE} fallback={fallback} />
      </Panel>
    </Screen>
  );
}
