import { arenaCall, ether, readCredit } from "#client";
import { costAt, gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import { type Duty, isUnanswered, type Job } from "./duty.ts";

/** Gas may take at most this part of a credit, unless the key has even less than the credit. */
const GAS_PART = 10n;

/** A key that is low on ether withdraws what it has earned. */
export function withdrawCredit(lowBalance: bigint): Duty {
  return async (head) => {
    if (head.balance >= lowBalance) return { jobs: [], problems: [] };
    const jobs = await withdrawal(head).catch((error: unknown) => {
      if (isUnanswered(error)) throw error;
      // An account with code may refuse ether. That must not stand in the way of a dispute.
      return [];
    });
    return { jobs, problems: [] };
  };
}

async function withdrawal(head: Head): Promise<Job[]> {
  const { connection, address, balance } = head;
  const credit = await readCredit(connection, address);
  if (credit === 0n) return [];
  const call = arenaCall(connection.deployment, "withdraw", [address]);
  const gas = await gasFor(head, call);
  const cost = await costAt(head, call, gas);
  if (credit <= cost * (credit > balance ? 1n : GAS_PART)) return [];
  return [{ action: "withdraw", summary: `withdraw its credit of ${ether(credit)}`, battles: [], call, gas }];
}
