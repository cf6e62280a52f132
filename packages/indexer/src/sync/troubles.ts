import { isDiskFull } from "../store/faults.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import type { Scope } from "../store/tables.ts";
import { isPruned } from "./node.ts";

/** These are published, so they name no path or URL. */
const PROBLEMS = {
  diskFull: "The store cannot be written, because its disk is full.",
  unwritable: "The store cannot be written.",
  withheld: "The node has withheld logs: the store differs from the arena. Add another endpoint.",
  pruned: "The node has pruned the logs that the store needs. Add an endpoint that keeps them.",
  refused: "The node keeps refusing the logs or receipts that the store needs. Add an endpoint that serves them.",
};

interface Failure {
  /** The block at which its scope has been stuck since then. */
  readonly block: number | undefined;
  readonly since: number;
  readonly lastAt: number;
  readonly isPruned: boolean;
  /** How often its logs did not follow from its rows. */
  readonly breaks: number;
}

/** What keeps the store from following, though the node answers. */
export class Troubles {
  /** The audit found a difference, and no whole round has passed since. */
  differs = false;
  readonly #stuckMs: number;
  readonly #failures = new Map<Scope, Failure>();
  #writeProblem: string | undefined;

  constructor(stuckMs: number) {
    this.#stuckMs = stuckMs;
  }

  get cannotWrite(): boolean {
    return this.#writeProblem !== undefined;
  }

  get problem(): string | undefined {
    const failures = [...this.#failures.values()];
    if (failures.some((failure) => failure.isPruned)) return PROBLEMS.pruned;
    if (this.#writeProblem) return this.#writeProblem;
    // A first break has stored nothing, and the next try most often mends it.
    if (this.differs || failures.some(({ breaks }) => breaks > 1)) return PROBLEMS.withheld;
    return failures.some(({ since, lastAt }) => lastAt - since >= this.#stuckMs) ? PROBLEMS.refused : undefined;
  }

  writeFailed(error: unknown): void {
    if (error instanceof BrokenHistoryError) return;
    this.#writeProblem = isDiskFull(error) ? PROBLEMS.diskFull : PROBLEMS.unwritable;
  }

  writesAgain(): void {
    this.#writeProblem = undefined;
  }

  /** Notes a try that began at this block. Gives how many breaks the scope has had since it was last level. */
  failed(scope: Scope, block: number | undefined, error: unknown): number {
    const [last, now] = [this.#failures.get(scope), Date.now()];
    const since = last && last.block === block ? last.since : now;
    const breaks = (last?.breaks ?? 0) + Number(error instanceof BrokenHistoryError);
    this.#failures.set(scope, { block, since, lastAt: now, isPruned: isPruned(error), breaks });
    return breaks;
  }

  /** Notes a try that did not fail. Short of its goal, the break may still lie ahead. */
  moved(scope: Scope, isLevel: boolean): void {
    const last = this.#failures.get(scope);
    if (!last || isLevel) this.#failures.delete(scope);
    else this.#failures.set(scope, { ...last, block: -1, since: last.lastAt, isPruned: false });
  }
}
