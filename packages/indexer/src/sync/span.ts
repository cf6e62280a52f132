const FIRST_SPAN = 2000;
const LONGEST_SPAN = 100_000;
/** About this many logs are fetched and projected at once, which bounds memory and how long the API waits. */
export const LOGS_A_STEP = 2000;
const SUCCESSES_BEFORE_GROWING = 8;

/** How many blocks to ask for at once. Nodes word their limits in many ways, so any failure halves it. */
export class Span {
  #blocks = FIRST_SPAN;
  #successesOwed = 0;

  get blocks(): number {
    return this.#blocks;
  }

  failed(asked: number): void {
    this.#blocks = Math.ceil(asked / 2);
    this.#successesOwed = SUCCESSES_BEFORE_GROWING;
  }

  succeeded(asked: number, logs: number): void {
    if (logs > LOGS_A_STEP) this.#blocks = Math.ceil((asked * LOGS_A_STEP) / logs);
    else if (this.#successesOwed > 0) this.#successesOwed--;
    else if (asked === this.#blocks && logs < LOGS_A_STEP / 2) this.#blocks = Math.min(2 * asked, LONGEST_SPAN);
  }
}
