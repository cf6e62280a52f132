import { setTimeout as sleep } from "node:timers/promises";
import type { ApiUpdate, Deployment } from "#client";
import { battlesChangedSince } from "../queries/battles.ts";
import type { Store } from "../store/store.ts";

const POLL_MS = 250;
const HEARTBEAT_MS = 15_000;
const MOST_BATTLES = 100;
/** A client that has not read this many messages is dropped. It gets a reset when it comes back. */
const MOST_UNREAD = 64;
const MOST_STREAMS = 5000;

interface Seen {
  readonly block: number;
  readonly time: number;
  readonly revision: number;
  readonly rewinds: number;
}

type Stream = ReadableStreamDefaultController<Uint8Array>;

function message(update: ApiUpdate): string {
  return `event: update\ndata: ${JSON.stringify(update)}\n\n`;
}

/** The event streams. It learns of changes from the store alone, so it works the same beside the writer or far from it. */
export class Feed {
  readonly #read: Store["read"];
  readonly #deployment: Deployment;
  /** Each open stream, and whether it has had its first update. */
  readonly #streams = new Map<Stream, boolean>();
  #polling = false;

  constructor(read: Store["read"], deployment: Deployment) {
    this.#read = read;
    this.#deployment = deployment;
  }

  /** The body of one more stream, unless there are too many. */
  open(): ReadableStream<Uint8Array> | undefined {
    if (this.#streams.size >= MOST_STREAMS) return undefined;
    let own: Stream;
    const start = (stream: Stream): void => {
      this.#streams.set((own = stream), false);
      this.#send(stream, "retry: 2000\n\n");
      if (!this.#polling) void this.#pollWhileWatched();
    };
    return new ReadableStream({ start, cancel: () => void this.#streams.delete(own) }, { highWaterMark: MOST_UNREAD });
  }

  async #pollWhileWatched(): Promise<void> {
    this.#polling = true;
    let seen: Seen | undefined;
    for (let polls = 1; this.#streams.size > 0; polls++) {
      try {
        seen = await this.#publish(seen);
      } catch {
        // The store is down. Ending the streams is how clients learn of it.
        for (const stream of this.#streams.keys()) this.#end(stream);
      }
      if (polls % (HEARTBEAT_MS / POLL_MS) === 0)
        for (const stream of this.#streams.keys()) this.#send(stream, ":\n\n");
      await sleep(POLL_MS, undefined, { ref: false });
    }
    this.#polling = false;
  }

  async #publish(seen: Seen | undefined): Promise<Seen | undefined> {
    const found = await this.#read(async (db, { block, time, revision, rewinds }) => {
      if (block === null || time === null) return undefined;
      const at = { db, deployment: this.#deployment, time };
      const battles = seen && seen.block < block ? await battlesChangedSince(at, seen, MOST_BATTLES + 1) : [];
      return { now: { block, time, revision, rewinds }, battles };
    });
    if (!found) return seen;
    const { now, battles } = found;
    const { block, time } = now;
    const reset = message({ block, time, reset: true, battles: [] });
    const isReset = now.rewinds !== seen?.rewinds || battles.length > MOST_BATTLES;
    const hasChanged = now.revision !== seen?.revision || battles.length > 0;
    const change = message({ block, time, reset: false, battles });
    for (const [stream, greeted] of this.#streams) {
      this.#streams.set(stream, true);
      if (isReset || !greeted) this.#send(stream, reset);
      else if (hasChanged) this.#send(stream, change);
    }
    return now;
  }

  #send(stream: Stream, text: string): void {
    if (stream.desiredSize) stream.enqueue(Buffer.from(text));
    else this.#end(stream);
  }

  #end(stream: Stream): void {
    this.#streams.delete(stream);
    stream.close();
  }
}
