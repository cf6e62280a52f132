import { type QueryClient, useQuery } from "@tanstack/react-query";
import { TransactionNotFoundError, TransactionReceiptNotFoundError } from "viem";
import { getTransaction, getTransactionCount, getTransactionReceipt } from "viem/actions";
import { contractErrorOf, eventsIn } from "#client";
import { type Arena, arenaQuery, chainTime } from "../chain/arena.ts";
import { garageOf } from "../chain/bots.ts";
import { fetchChainRead, rereadOutdated } from "../chain/reads.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { type Site, useSite } from "../site/site.ts";
import { asSeenHere, recentTransactions, updateTransaction, useTransactions } from "./cards.ts";
import { reportFromCupLogs, reportFromCupState } from "./cupGoals.ts";
import { reportFromEvents, reportFromState } from "./goals.ts";
import { explainRefusal } from "./submit.ts";
import {
  afterConfirming,
  areRivals,
  type Evidence,
  isOpen,
  isUnderWay,
  progressOf,
  type Transaction,
} from "./transaction.ts";

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof TransactionNotFoundError || error instanceof TransactionReceiptNotFoundError) return undefined;
  throw error;
}

function transactionsHere(): Transaction[] {
  return recentTransactions.get().map(asSeenHere);
}

/** As of the block on screen, so that a card is never ahead of it, and no button is live over what has just changed. */
async function readEvidence(queries: QueryClient, site: Site, block: bigint, one: Transaction): Promise<Evidence> {
  const { client, deployment } = site;
  const { account, hash, goal } = one;
  const [receipt, sent] = await Promise.all([
    hash && getTransactionReceipt(client, { hash }).catch(ignoreNotFound),
    hash && getTransaction(client, { hash }).catch(ignoreNotFound),
  ]);
  const mined = receipt && receipt.blockNumber <= block ? receipt : undefined;
  if (!mined && sent) return { from: "pool", nonce: sent.nonce };
  if (mined?.status === "reverted") {
    const call = sent?.to && { to: sent.to, data: sent.input, value: sent.value };
    const text = `${await explainRefusal(site, account, call)} Only gas was spent.`;
    return { from: "receipt", report: { isReached: false, text } };
  }
  const told =
    mined &&
    (goal.kind === "cup"
      ? reportFromCupLogs(goal, account, mined.logs, deployment)
      : reportFromEvents(goal, account, eventsIn(mined.logs, deployment)));
  if (told) return { from: "receipt", report: told };

  const ownedBots = async () => (await fetchChainRead(queries, site, garageOf(account))).bots;
  const atBlock = { ...site, blockNumber: block };
  const fromState =
    goal.kind === "cup"
      ? reportFromCupState(goal, account, atBlock)
      : reportFromState(goal, { atBlock, account, ownedBots });
  const [minedCount, report] = await Promise.all([
    getTransactionCount(client, { address: account, blockNumber: block }),
    // A restarted local chain may no longer have the bot that the goal names.
    fromState.catch((error: unknown) => (contractErrorOf(error) ? undefined : Promise.reject(error as Error))),
  ]);
  const hasRival = transactionsHere().some(
    (other) => other.id !== one.id && isUnderWay(other) && areRivals(one, other),
  );
  return hasRival ? { from: "nowhere" } : { from: "state", report, minedCount, isMined: !!mined };
}

/** While this tab waits for the wallet, the wallet will tell. */
function isTracked(transaction: Transaction): boolean {
  return isOpen(transaction) && transaction.stage !== "wallet";
}

async function track(queries: QueryClient, site: Site, arena: Arena, id: string): Promise<void> {
  const current = (): Transaction | undefined => transactionsHere().find((one) => one.id === id && isTracked(one));
  const asked = current();
  const evidence = asked && (await readEvidence(queries, site, arena.journal.block, asked));
  // Another tab may have got there first.
  const transaction = current();
  if (!evidence || !transaction || transaction.hash !== asked.hash) return;
  const progress = progressOf(transaction, evidence, chainTime(arena));
  updateTransaction(id, progress);
  const report = "report" in evidence && evidence.report;
  if (report && report.isReached) recentTransactions.update((all) => afterConfirming(all, transaction, report));
}

/** Watches the chain until each transaction has an outcome. Use it once. */
export function useTrackOutcomes(): void {
  const site = useSite();
  const tracked = useTransactions().filter(isTracked);
  useQuery({
    queryKey: ["transactions"],
    async queryFn({ client: queries }) {
      const arena = await queries.fetchQuery({ ...arenaQuery(site), staleTime: 0 });
      await rereadOutdated(queries);
      // In turn, since one's outcome bears on the next. One that cannot be read waits for the next pass.
      for (const { id } of transactionsHere()) await track(queries, site, arena, id).catch(() => undefined);
      return null;
    },
    enabled: tracked.length > 0,
    staleTime: 0,
    meta: SHOWN_IN_PLACE,
    refetchInterval: tracked.some(isUnderWay) ? site.pollMs / 2 : site.pollMs * 2,
    refetchIntervalInBackground: tracked.some(isUnderWay),
  });
}
