import pLimit, { type LimitFunction } from "p-limit";

export interface QueueBounds {
  readonly atOnce: number;
  /** Tasks that run or wait: of all clients, and of one. */
  readonly most: number;
  readonly share: number;
}

/** Work that all clients share, in order of arrival, with no room for one of them to fill it. */
export class SharedQueue {
  readonly #bounds: QueueBounds;
  readonly #limit: LimitFunction;
  /** The client of each task. */
  readonly #clients: string[] = [];

  constructor(bounds: QueueBounds) {
    this.#bounds = bounds;
    this.#limit = pLimit(bounds.atOnce);
  }

  /** Gives nothing if there is no room. */
  run<Result>(client: string, task: () => Promise<Result>): Promise<Result> | undefined {
    const { most, share } = this.#bounds;
    const clients = this.#clients;
    if (clients.length >= most || clients.filter((other) => other === client).length >= share) return undefined;
    clients.push(client);
    return this.#limit(task).finally(() => clients.splice(clients.indexOf(client), 1));
  }
}
