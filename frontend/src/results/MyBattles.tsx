import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { useLocation } from "wouter";
import { type Battle, readBattles } from "#client";
import { useArena } from "../chain/arena.ts";
import { garageOf, useGarage } from "../chain/bots.ts";
import { botsNamedBy, isAboutBattle, isStart } from "../chain/events.ts";
import { fetchChainRead, useChainRead } from "../chain/reads.ts";
import { useSite } from "../site/site.ts";
import { Stored } from "../site/Stored.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { Toast } from "../ui/messages.tsx";
import { BattleLinks } from "./BattleList.tsx";
import { type BattleScan, continueScan, EMPTY_SCAN } from "./battleScan.ts";
import { markWatched, useIsWatched } from "./watched.ts";

const scans = new Stored<Readonly<Record<Address, BattleScan>>>("trails", {});

/** The player's latest battles, newest first, from the chain alone. */
function useMyBattles(player: Address): readonly Battle[] {
  const site = useSite();
  const queries = useQueryClient();
  const bots = useGarage(player).data?.bots ?? [];
  const { data } = useChainRead({
    key: ["my battles", player],
    async read(atBlock) {
      const garage = await fetchChainRead(queries, site, garageOf(player));
      const read = (ids: number[]): Promise<Battle[]> => readBattles(atBlock, ids);
      const scan = await continueScan(scans.get()[player] ?? EMPTY_SCAN, { ...garage, read });
      scans.update((all) => ({ ...all, [player]: scan }));
      return read(scan.mine.map(({ id }) => id));
    },
    isChangedBy: (event, battles) =>
      battles.some(({ id }) => isAboutBattle(event, id)) ||
      (isStart(event) && bots.some(({ id }) => botsNamedBy(event).includes(id))),
  });
  return data ?? [];
}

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

/** Tells a player of each result that they have not watched, without giving it away. */
export function Announcer({ player }: { readonly player: Address }): ReactNode {
  const { leagues } = useArena();
  const [path] = useLocation();
  const isWatched = useIsWatched();
  const news = useMyBattles(player).filter((battle) => battle.status !== "open" && !isWatched(battle));
  const oldest = news.at(-1);
  const watching = news.some(({ id }) => path === `/battles/${id}`);
  if (!oldest || watching) return null;

  const voided = oldest.status === "voided";
  return (
    <Toast
      title={voided ? "Your battle was called off" : "Your result is in!"}
      tone="warning"
      onDismiss={() => markWatched(news)}
      action={
        <ButtonLink href={`/battles/${oldest.id}`} tone="primary" size="small">
          {voided ? "See why" : "Watch"}
        </ButtonLink>
      }
    >
      Battle {oldest.id}, in {leagues[oldest.league]?.name}
      {news.length > 1 && `, and ${news.length - 1} more`}.
    </Toast>
  );
}
