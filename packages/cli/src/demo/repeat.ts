import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { explainFailure } from "#client/node";

export interface Lifetime {
  readonly signal: AbortSignal;
  readonly log: Logger;
}

/** Takes turns until the demo ends or a turn gives "done". A turn reads the chain afresh, so a failed one is only noted. */
export async function repeat({ signal, log }: Lifetime, pauseMs: number, turn: () => Promise<unknown>): Promise<void> {
  while (!signal.aborted) {
    try {
      if ((await turn()) === "done") return;
    } catch (error) {
      if (!signal.aborted) log.warn(explainFailure(error).message);
    }
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
  }
}
