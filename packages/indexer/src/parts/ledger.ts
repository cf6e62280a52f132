// The ledger's reading: logs as whole transactions, each with its time and, for a keeper's work, its receipt.
import { type ArenaEvent, cupsAbi, type Deployment, eventsIn, type LogFilter, logFilterOf } from "#client";
import type { RawLog } from "../projection/batch.ts";
import { sourceOf } from "../store/parts.ts";
import { joinFilters } from "../sync/node.ts";
import { bookDeeds, CUP_WORK, type Deed } from "./bookkeeping.ts";
import { cupEventsOf } from "./cups.ts";
import { type ChainFacts, filterOf, type Part } from "./part.ts";

const REQUESTS_AT_ONCE = 8;

const WORK = ["BattleStarted", "BattleSettled", "StartSkipped", "ResultSkipped", ...CUP_WORK];
/** Whatever counts on some day. */
const DATED = [...WORK, "StarterBought", "BotForged", "BattleOverturned", "CupHosted", "CupEntered", "CupCalledOff"];

function timeTold({ eventName, args }: ArenaEvent): number | undefined {
  if (eventName === "StarterBought") return args.bornAt;
  if (eventName === "BattleStarted") return args.startedAt;
  return eventName === "BattleSettled" ? args.settledAt : undefined;
}

async function deedOf(deployment: Deployment, logs: readonly RawLog[], facts: ChainFacts): Promise<Deed> {
  const [block, hash] = [Number(logs[0]?.blockNumber), logs[0]?.transactionHash];
  const events = eventsIn(logs, deployment, (hex) => Buffer.from(hex.slice(2), "hex"));
  const cupEvents = cupEventsOf(deployment, logs);
  const hasAny = (names: readonly string[]): boolean =>
    [...events, ...cupEvents].some(({ eventName }) => names.includes(eventName));
  const told = events.map(timeTold).find((time) => time !== undefined);
  const time = told ?? (hasAny(DATED) ? await facts.timeOf(block) : 0);
  const isWork = hasAny(WORK);
  const charge = isWork && hash ? await facts.chargeOf(hash, time) : undefined;
  return { block, time, events, cupEvents, isWork, charge };
}

export function ledgerPart(deployment: Deployment): Part<Deed> {
  const { cups, contracts, firstBlock } = deployment;
  const filters: LogFilter[] = [logFilterOf(deployment), ...(cups ? [filterOf(cups.address, cupsAbi)] : [])];
  return {
    name: "ledger",
    source: sourceOf(deployment, "ledger") ?? contracts.arena,
    firstBlock,
    filter: joinFilters(filters),

    async read(logs, facts) {
      const waiting = [...Map.groupBy(logs, (log) => `${log.blockNumber}${log.transactionHash}`).values()].entries();
      const deeds: Deed[] = [];
      const work = async (): Promise<void> => {
        for (const [place, ofOne] of waiting) deeds[place] = await deedOf(deployment, ofOne, facts);
      };
      // Each worker ends at its first failure, and none outlives the call.
      const ends = await Promise.allSettled(Array.from({ length: REQUESTS_AT_ONCE }, work));
      for (const end of ends) if (end.status === "rejected") throw end.reason;
      return deeds;
    },

    project: (db, deeds) => bookDeeds(db, deployment, deeds),
  };
}
