import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link, useLocation } from "wouter";
import { type Battle, readBattles, readOverview } from "#client";
import { useArena } from "../chain/arena.ts";
import { garageOf, useGarage } from "../chain/bots.ts";
import { battleNamedBy, botsNamedBy, namesAccount } from "../chain/events.ts";
import { fetchChainRead, useChainRead } from "../chain/reads.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { Stored, useStored } from "../site/Stored.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { Toast } from "../ui/messages.tsx";
import { BattleLinks } from "./BattleList.tsx";
import { type BattleKey, type BattleScan, continueScan, EMPTY_SCAN, ticketIn } from "./battleScan.ts";
import { announced, mark, useIsMarked, watched } from "./marks.ts";
import { type BattleFilter, type BattleSummary, passes } from "./summary.ts";

const SHOWN = 4;
const MOST_ANNOUNCED = 25;

const scans = new Stored<Readonly<Record<Address, BattleScan>>>("trails", {});

/** The address of a player's list of results. */
export function battlesOf(player: Address): string {
  return `/battles?player=${player}`;
}

/** Gives the ticket with which the player fought a battle, if this browser saw that on the chain. */
export function useTicketIn(player: Address | undefined): (battle: BattleKey) => number | undefined {
  const all = useStored(scans);
  return (battle) => ticketIn((player && all[player]) ?? EMPTY_SCAN, battle);
}

/** The latest battles of the player's bots, newest first, from the chain alone. */
function useScannedBattles(player: Address): readonly BattleSummary[] {
  const site = useSite();
  const queries = useQueryClient();
  const held = useGarage(player).data?.bots ?? [];
  const { data = [] } = useChainRead({
    key: ["my battles", player],
    async read(atBlock) {
      const [{ bots }, { battleCount, time }] = await Promise.all([
        fetchChainRead(queries, site, garageOf(player)),
        readOverview(atBlock),
      ]);
      const read = (ids: number[]): Promise<Battle[]> => readBattles(atBlock, ids);
      const scan = await continueScan(scans.get()[player] ?? EMPTY_SCAN, { bots, battleCount, time, read });
      scans.update((all) => ({ ...all, [player]: scan }));
      return read(scan.mine.map(({ id }) => id));
    },
    isChangedBy: (event, battles) =>
      battles.some(({ id }) => battleNamedBy(event) === id) ||
      (event.eventName === "Transfer" && namesAccount(event, player)) ||
      (event.eventName === "BattleStarted" && held.some(({ id }) => botsNamedBy(event).includes(id))),
  });
  return data;
}

/** The latest battles that the player fought and that are over. The chain has them sooner, and the indexer for longer. */
function useMyResults(player: Address): BattleSummary[] {
  const ticketIn = useTicketIn(player);
  const scanned = useScannedBattles(player).filter((battle) => ticketIn(battle) !== undefined);
  const indexed = useIndexed(["results", player], (api) => api.battles({ owner: player, limit: MOST_ANNOUNCED }));
  const byId = new Map([...(indexed?.items ?? []), ...scanned].map((battle) => [battle.id, battle]));
  return [...byId.values()].filter(({ status }) => status !== "open").sort((a, b) => b.id - a.id);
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
  const battles = useScannedBattles(player).filter((battle) => passes(battle, filter));
  return (
    <>
      <small>With no indexer, these are only the latest battles of your bots.</small>
      <BattleLinks battles={battles} isOwn={(battle) => ticketIn(battle) !== undefined} />
    </>
  );
}

export function MyBattles({ player }: { readonly player: Address }): ReactNode {
  const results = useMyResults(player);
  if (results.length === 0) return null;
  return (
    <Panel title="Your last battles" aside={<Link href={battlesOf(player)}>All your results</Link>}>
      <BattleLinks battles={results.slice(0, SHOWN)} isOwn={() => true} />
    </Panel>
  );
}

/** Tells a player of the results that they have not watched, without giving them away. */
export function Announcer({ player }: { readonly player: Address }): ReactNode {
  const { leagues } = useArena();
  const [path] = useLocation();
  const isWatched = useIsMarked(watched);
  const isAnnounced = useIsMarked(announced);
  const news = useMyResults(player).filter((battle) => !isWatched(battle) && !isAnnounced(battle));
  const [newest, ...others] = news;
  if (!newest || news.some(({ id }) => path === `/battles/${id}`)) return null;

  const voided = newest.status === "voided";
  const dismiss = (): void => mark(announced, news);
  return (
    <Toast
      title={voided ? "Your battle was called off" : "Your result is in!"}
      tone="warning"
      onDismiss={dismiss}
      action={
        <ButtonLink href={`/battles/${newest.id}`} tone="primary" size="small">
          {voided ? "See why" : "Watch"}
        </ButtonLink>
      }
    >
      Battle {newest.id}, in {leagues[newest.league]?.name}
      {newest.echo && " against echoes"}
      {others.length > 0 && (
        <>
          , and{" "}
          <Link href={battlesOf(player)} onClick={dismiss}>
            {news.length < MOST_ANNOUNCED ? others.length : "many"} more
          </Link>
        </>
      )}
      .
    </Toast>
  );
}
