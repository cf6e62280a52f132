import type { ComponentProps, ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { useBotNames } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { Panel } from "../ui/layout.tsx";
import { BattleLinks } from "./BattleList.tsx";
import { type OwnBattle, ownOfScanned } from "./own.ts";
import type { BattleFilter, BattleSummary } from "./summary.ts";
import { useOwnBattles, useScannedBattles, useTicketIn } from "./useOwnBattles.ts";

const SHOWN = 4;

/** The address of a player's list of results. */
export function battlesOf(player: Address): string {
  return `/battles?player=${player}`;
}

function isUnnamed(battle: BattleSummary | OwnBattle): battle is OwnBattle {
  return "names" in battle && !battle.names;
}

/** Where a battle has forgotten the builds, the bots themselves still give their names. */
function NamedLinks({ battles, filter }: ComponentProps<typeof BattleLinks>): ReactNode {
  const nameOf = useBotNames(battles.filter(isUnnamed).flatMap(({ bots }) => bots));
  const named = battles.map((one) => (isUnnamed(one) ? { ...one, names: one.bots.map(nameOf).join(", ") } : one));
  return <BattleLinks battles={named} filter={filter} />;
}

/** Stands in for a player's list when the indexer does not answer. */
export function MineOnChain({
  player,
  filter,
}: {
  readonly player: Address;
  readonly filter: BattleFilter;
}): ReactNode {
  const ticketIn = useTicketIn(player);
  return (
    <>
      <small>With no indexer, these are only the latest battles of your bots.</small>
      <Loaded query={useScannedBattles(player)} doing="Reading the chain">
        {(battles) => (
          <NamedLinks battles={battles.map((one) => ownOfScanned(one, ticketIn(one))[0] ?? one)} filter={filter} />
        )}
      </Loaded>
    </>
  );
}

export function MyBattles({ player }: { readonly player: Address }): ReactNode {
  const results = useOwnBattles().battles?.filter(({ status }) => status !== "open") ?? [];
  if (results.length === 0) return null;
  return (
    <Panel title="Your last battles" aside={<Link href={battlesOf(player)}>All your results</Link>}>
      <NamedLinks battles={results.slice(0, SHOWN)} />
    </Panel>
  );
}
