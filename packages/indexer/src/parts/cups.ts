import type { Log } from "viem";
import {
  accessOf,
  applyCupEvent,
  type Cup,
  type CupEvent,
  cupEventsIn,
  type CupJson,
  cupOfJson,
  cupsAbi,
  type CupsRecord,
  type Deployment,
  jsonOfCup,
} from "#client";
import { filterOf, type RawLog } from "../logs.ts";
import { BrokenHistoryError, type Draft, emptyDraft } from "../projection/draft.ts";
import type { CupRow } from "../store/part-tables.ts";
import { loadRows } from "../store/rows.ts";
import type { Part } from "./part.ts";

interface CupItem {
  readonly id: number;
  readonly block: number;
  readonly event: CupEvent;
  /** Only an event that ends its cup needs one. */
  readonly time: number;
}

export function cupEventsOf(deployment: Deployment, logs: readonly RawLog[]): CupEvent[] {
  return deployment.cups ? cupEventsIn(deployment, logs as unknown as Log[]) : [];
}

export function cupIn({ cup }: Pick<CupRow, "cup">): Cup {
  return cupOfJson(JSON.parse(cup) as CupJson);
}

/** Whether an event can be a cup's next. If not, one between them was never seen. */
function follows(cup: Cup | undefined, event: CupEvent): boolean {
  if (!cup) return event.eventName === "CupHosted";
  switch (event.eventName) {
    case "CupLeft":
    case "CupEntryOpened":
      return cup.entries.some(({ entrant }) => entrant === event.args.entrant);
    case "CupDrawn":
      return cup.openingEndsAt !== undefined;
    case "CupFightJudged":
      return cup.drawn && event.args.fight === cup.verdicts.length;
    default:
      return true;
  }
}

function putCup({ cups, cupPlayers }: Draft, cup: Cup, block: number): void {
  const { id, entries, guests, endedAt = null, champion = null } = cup;
  cups.put({
    id,
    changedIn: block,
    openUntil: endedAt === null && entries.length < cup.places ? cup.closesAt : 0,
    canRun: endedAt === null && entries.length >= 2 ? 1 : 0,
    endedAt,
    access: accessOf(cup),
    champion,
    cup: JSON.stringify(jsonOfCup(cup)),
  });
  const players = [cup.host, ...entries.map(({ entrant }) => entrant)];
  for (const { player } of cupPlayers.rows().filter((row) => row.cup === id)) cupPlayers.remove(id, player);
  for (const player of [...players, ...guests]) {
    const [takesPart, isGuest] = [players.includes(player) ? 1 : 0, guests.includes(player) ? 1 : 0] as const;
    cupPlayers.put({ cup: id, player, takesPart, isGuest });
  }
}

export function cupsPart(deployment: Deployment, { address, firstBlock }: CupsRecord): Part<CupItem> {
  return {
    name: "cups",
    source: address,
    firstBlock,
    filter: filterOf(address, cupsAbi),

    async read(logs, { timeOf }) {
      const items: CupItem[] = [];
      for (const event of cupEventsOf(deployment, logs)) {
        if (event.eventName === "CupCredited" || event.eventName === "CupCreditWithdrawn") continue;
        const block = Number(event.blockNumber);
        const isEnd = event.eventName === "CupWon" || event.eventName === "CupCalledOff";
        items.push({ id: event.args.cupId, block, event, time: isEnd ? await timeOf(block) : 0 });
      }
      return items;
    },

    async project(db, items) {
      const draft = emptyDraft();
      const byCup = Map.groupBy(items, ({ id }) => id);
      draft.cups.load(await loadRows(db, "cups", byCup.keys()));
      draft.cupPlayers.load(await loadRows(db, "cupPlayers", byCup.keys()));
      for (const [id, ofCup] of byCup) {
        const row = draft.cups.find(id);
        let cup = row && cupIn(row);
        for (const { event, time } of ofCup) {
          if (!follows(cup, event)) throw new BrokenHistoryError(`Cup ${id} is not ready for its ${event.eventName}.`);
          cup = applyCupEvent(deployment, cup, event, time);
        }
        if (cup) putCup(draft, cup, ofCup.at(-1)?.block ?? 0);
      }
      return draft;
    },
  };
}
