import { LOCAL_CHAIN_ID, readBattles, readKeeper } from "#client";
import type { Clock } from "#node";
import type { Duty, Job } from "./duties/duty.ts";
import { type Head, presentTime } from "./head.ts";

/** Time enough for a rival's next look, and for its transaction to reach a block. */
export const STANDBY_MS = { public: 20_000, local: 4000 } as const;

/** Names the newest battle's start or result, if that was the work of another keeper, and one that may still work. */
async function rivalsLastWork({ connection, overview, address }: Head): Promise<string | undefined> {
  const [battle] = overview.battleCount === 0 ? [] : await readBattles(connection, [overview.battleCount]);
  if (!battle || battle.worker === address || !["open", "settled"].includes(battle.status)) return undefined;
  return (await readKeeper(connection, battle.worker)).admitted ? `${battle.status} ${battle.id}` : undefined;
}

/** What a rival would do first of this job. A rival with a backlog keeps changing that, and one that has stopped does not. */
function frontOf({ battles, starts = [], summary }: Job): string[] {
  const front = [
    ...battles.slice(0, 1).map(({ id }) => `settle ${id}`),
    ...starts.slice(0, 1).map(([ticket]) => `start ${ticket}`),
  ];
  return front.length > 0 ? front : [summary];
}

/**
 * Two keepers that do the same work at once both pay for it. So the one that last worked on the newest battle leads, as
 * all can read from the chain, and the others stand by. One that sees any piece of work left undone takes the lead.
 */
export function standingBy(duty: Duty, clock: Clock): Duty {
  let firstSeen = new Map<string, number>();
  let overtaken: string | undefined;
  return async (head, tools) => {
    const work = await duty(head, tools);
    const now = clock.now();
    firstSeen = new Map(work.jobs.flatMap(frontOf).map((piece) => [piece, firstSeen.get(piece) ?? now]));
    const rival = work.jobs.length > 0 ? await rivalsLastWork(head) : undefined;
    if (rival === undefined || rival === overtaken) return work;

    const standbyMs = STANDBY_MS[head.connection.deployment.chainId === LOCAL_CHAIN_ID ? "local" : "public"];
    const leftMs = Math.min(...firstSeen.values()) + standbyMs - now;
    if (leftMs > 0) {
      const nextAt = presentTime(head) + leftMs / 1000;
      return { ...work, jobs: [], nextAt, isDueAt: () => true, isStandingBy: true };
    }
    overtaken = rival;
    return work;
  };
}
