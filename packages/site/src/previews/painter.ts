import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import { type Card, cardSvg } from "#art";
import { FONT } from "./font.ts";

/** The package ships it compiled. */
const SCRIPT = new URL(`raster.worker${extname(import.meta.filename)}`, import.meta.url);
const LONGEST_MS = 10_000;

/** Draws on a thread of its own, which begins with the first picture, and again after a fault. */
export class Painter {
  #worker: Worker | undefined;

  /** Call it for one card at a time. */
  async paint(card: Card): Promise<Uint8Array<ArrayBuffer>> {
    const worker = (this.#worker ??= this.#start());
    worker.postMessage(cardSvg(card, FONT));
    try {
      const [png] = (await once(worker, "message", { signal: AbortSignal.timeout(LONGEST_MS) })) as [
        Uint8Array<ArrayBuffer>,
      ];
      return png;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }

  #start(): Worker {
    // The process's own flags may preload a test runner or an agent.
    const worker = new Worker(SCRIPT, { execArgv: [] }).on("error", () => (this.#worker = undefined));
    worker.unref();
    return worker;
  }
}
