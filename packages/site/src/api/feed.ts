import { setTimeout as sleep } from "node:timers/promises";
import type { ApiUpdate, Deployment, Kind } from "#client";
import {
  battlesChangedSince,
  cupsChangedSince,
  namesChangedSince,
  type Snapshot,
  snapshotOf,
  type Store,
} from "#indexer";

const POLL_MS = 250;
const HEARTBEAT_MS = 15_000;
/** Of each kind. An update with more is a reset. */
const MOST_LISTED = 100;
/** A client that has not read this many messages is dropped. It gets a reset when it comes back. */
const MOST_UNREAD = 64;
const MOST_STREAMS = 5000;

interface Seen extends Pick<Snapshot, "block" | "time" | "parts"> {
  readonly revision: number;
  readonly rewinds: number;
}

type Changed = Pick<ApiUpdate, "battles" | "cups" | "names">;
type Stream = ReadableStreamDefaultController<Uint8Array>;

function message(update: ApiUpdate): string {
  return `event: update\ndata: ${JSON.stringify(update)}\n\n`;
}

function resetMessage({ block, time }: Seen): string {
  return message({ block, time, reset: true, battles: [], cups: [], names: [] });
}

function changeMessage(seen: Seen | undefined, now: Seen, changed: Changed): string | undefined {
  const longest = Math.max(changed.battles.length, changed.cups.length, changed.names.length);
  const hasNewPart = Object.keys(now.parts).some((part) => part !== "ledger" && !(part in (seen?.parts ?? {})));
  if (now.rewinds !== seen?.rewinds || hasNewPart || longest > MOST_LISTED) return resetMessage(now);
  if (now.revision === seen.revision && longest === 0) return undefined;
  return message({ block: now.block, time: now.time, reset: false, ...changed });
}

/** The event streams. It learns of changes from the store alone, so it works the same beside the writer or far from it. */
export class Feed {
  readonly #read: Store["read"];
  readonly #deployment: Deployment;
  /** Each open stream, with the battles that it asked for, and whether it has had its first update. */
  readonly #streams = new Map<Stream, { readonly kind: Kind; greeted: boolean }>();
  #polling = false;

  constructor(read: Store["read"], deployment: Deployment) {
    this.#read = read;
    this.#deployment = deployment;
  }

  /** The body of one more stream, unless there are too many. */
  open(kind: Kind): ReadableStream<Uint8Array> | undefined {
    if (this.#streams.size >= MOST_STREAMS) return undefined;
    let own: Stream;
    const start = (stream: Stream): void => {
      this.#streams.set((own = stream), { kind, greeted: false });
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
    const found = await this.#read(async (db, progress) => {
      const at = snapshotOf(db, progress, this.#deployment);
      if (!at) return undefined;
      const { block, time, parts } = at;
      const now = { block, time, parts, revision: progress.revision, rewinds: progress.rewinds };
      const cups = seen?.parts.cups ? await cupsChangedSince(at, seen.parts.cups, MOST_LISTED + 1) : [];
      const names = seen?.parts.names ? await namesChangedSince(at, seen.parts.names, MOST_LISTED + 1) : [];
      const messages = new Map<Kind, string | undefined>();
      for (const kind of new Set(Array.from(this.#streams.values(), (reader) => reader.kind))) {
        const battles = seen && seen.block < block ? await battlesChangedSince(at, seen, kind, MOST_LISTED + 1) : [];
        messages.set(kind, changeMessage(seen, now, { battles, cups, names }));
      }
      return { now, messages };
    });
    if (!found) return seen;
    for (const [stream, reader] of this.#streams) {
      const text = reader.greeted ? found.messages.get(reader.kind) : resetMessage(found.now);
      reader.greeted = true;
      if (text) this.#send(stream, text);
    }
    return found.now;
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
