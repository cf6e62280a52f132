import type { ReactNode } from "react";
import type { Address } from "viem";
import { cupOfApi, MAX_PAGE_LIMIT } from "#client";
import { useIndexed } from "../site/indexer.ts";
import { Panel } from "../ui/layout.tsx";
import { Pager } from "../ui/Pager.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { CupList } from "./CupList.tsx";
import { useHidesChampion } from "./memory.ts";
import { takesPart } from "./status.ts";

const PAGE = 6;

/** A player's titles. One that the reader played for is left out until they have watched it. */
export function CupsWon({ owner }: { readonly owner: Address }): ReactNode {
  const reader = usePlayer();
  const hidesChampion = useHidesChampion();
  const won = useIndexed(["cups won", owner], (api) => api.cups({ wonBy: owner, limit: MAX_PAGE_LIMIT }));
  const cups = (won?.items.map(cupOfApi) ?? []).filter((cup) => !(takesPart(cup, reader) && hidesChampion(cup)));
  if (cups.length === 0) return null;
  return (
    <Panel title="Cups won" aside={<small>{won?.next ? `The latest ${cups.length}` : cups.length}</small>}>
      <Pager items={cups} size={PAGE}>
        {(page) => <CupList cups={page} />}
      </Pager>
    </Panel>
  );
}
