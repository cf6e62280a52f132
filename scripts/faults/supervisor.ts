import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { ArenaProcess, Desk } from "./process.ts";

const ENDINGS_WITHOUT_A_PERSON = [0, 75, "SIGKILL"];
const LINES_QUOTED = 12;

/** Starts the keeper again whenever it ends, by turns as a service and with `--once`, as systemd and cron would. */
export class Supervisor {
  /** How many runs ended in each way: an exit code or a signal. */
  readonly endings: Record<string, number> = {};
  /** All that the runs wrote. */
  output = "";
  /** The exit code and the last lines of each run that ended as if it needed a person. */
  readonly failures: string[] = [];
  readonly #desk: Desk;
  readonly #args: readonly string[];
  readonly #loop: Promise<void>;
  #current: ArenaProcess | undefined;
  #stopping = false;

  constructor(desk: Desk, args: readonly string[]) {
    this.#desk = desk;
    this.#args = args;
    this.#loop = this.#supervise();
  }

  kill(): boolean {
    const child = this.#current?.child;
    return child !== undefined && !child.killed && child.kill("SIGKILL");
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    this.kill();
    await this.#loop;
  }

  async #supervise(): Promise<void> {
    for (let run = 0; !this.#stopping; run++) {
      this.#current = this.#desk.spawn([...this.#args, ...(run % 2 === 1 ? ["--once"] : [])]);
      const ending = await this.#current.ended;
      if (!this.#stopping) this.endings[ending] = (this.endings[ending] ?? 0) + 1;
      const written = this.#current.output.stdout + this.#current.output.stderr;
      this.output += written;
      if (!ENDINGS_WITHOUT_A_PERSON.includes(ending)) {
        this.failures.push([`A run ended with ${ending}:`, ...written.split("\n").slice(-LINES_QUOTED)].join("\n"));
      }
      this.#ageLocks();
    }
  }

  /** Spares the run the ten seconds in which a killed keeper's lock expires. */
  #ageLocks(): void {
    const { folder } = this.#desk;
    for (const name of readdirSync(folder)) if (name.endsWith(".lock")) utimesSync(join(folder, name), 0, 0);
  }
}
