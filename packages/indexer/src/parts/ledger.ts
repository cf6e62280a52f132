// The ledger's reading: logs as whole transactions, each with its time and, for a keeper's work, its receipt.
import { type ArenaEvent, CUP_WORK, cupsAbi, type Deployment, eventsIn, type LogFilter, logFilterOf } from "#client";
import { filterOf, joinFilters, type RawLog } from "../logs.ts";
import { sourceOf } from "../store/parts.ts";
import { bookTransactions, type Transaction } from "./bookkeeping.ts";
import { cupEventsOf } from "./cups.ts";
import type { ChainFacts, Part } from "./part.ts";

const REQUESTS_AT_ONCE = 8;

const WORK = ["BattleStarted", "BattleSettled", "StartSkipped", "ResultSkipped", ...CUP_WORK];
/** Whatever counts on some day. */
const DATED = [...WORK, "StarterBought", "BotForged", "BattleOverturned", "CupHosted", "CupEntered", "CupCalledOff"];

function timeTold({ eventName, args }: ArenaEvent): number | undefined {
  if (eventName === "StarterBought") return args.bornAt;
  if (eventName === "BattleStarted") return args.startedAt;
  return eventName === "BattleSettled" ? args.settledAt : undefined;
}

async function transactionOf(deployment: Deployment, logs: readonly RawLog[], facts: ChainFacts): Promise<Transaction> {
  const block = Number(logs[0]?.blockNumber);
  const events = eventsIn(logs, deployment);
  const cupEvents = cupEventsOf(deployment, logs);
  const hasAny = (names: readonly string[]): boolean =>
    [...events, ...cupEvents].some(({ eventName }) => names.includes(eventName));
  const told = events.map(timeTold).find((time) => time !== undefined);
  const time = told ?? (hasAny(DATED) ? await facts.timeOf(block) : 0);
  const isWork = hasAny(WORK);
  const charge = isWork ? await facts.chargeOf(logs, time) : undefined;
  return { block, time, events, cupEvents, isWork, charge };
}

export function ledgerPart(deployment: Deployment): Part<Transaction> {
  const { cups, contracts, firstBlock } = deployment;
  const filters: LogFilter[] = [logFilterOf(deployment), ...(cups ? [filterOf(cups.address, cupsAbi)] : [])];
  return {
    name: "ledger",
    source: sourceOf(deployment, "ledger") ?? contracts.arena,
    firstBlock,
    filter: joinFilters(filters),

    async read(logs, facts) {
      const waiting = [...Map.groupBy(logs, (log) => `${log.blockNumber}${log.transactionHash}`).values()].entries();
      const transactions: Transaction[] = [];
      const work = async (): Promise<void> => {
        for (const [place, ofOne] of waiting) transactions[place] = await transactionOf(deployment, ofOne, facts);
      };
      // Each worker ends at its first failure, and none outlives the call.
      const ends = await Promise.allSettled(Array.from({ length: REQUESTS_AT_ONCE }, work));
      for (const end of ends) if (end.status === "rejected") throw end.reason;
      return transactions;
    },

    project: (db, transactions) => bookTransactions(db, deployment, transactions),
  };
}
