import { useSyncExternalStore } from "react";
import { Signal } from "./Signal.ts";

/** Raise it when the shape of any stored value changes: older values are then left behind, not misread. */
const PREFIX = "botarena/1/";

function unlessBlocked<Result>(act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}

/** The browser's storage. Where that is blocked or full, even naming it throws, and this keeps nothing instead. */
export const browserStorage = {
  getItem: (key: string): string | null | undefined => unlessBlocked((storage) => storage.getItem(key)),
  setItem: (key: string, value: string): void => unlessBlocked((storage) => storage.setItem(key, value)),
  removeItem: (key: string): void => unlessBlocked((storage) => storage.removeItem(key)),
};

/** A JSON value that survives a reload and is shared between tabs. Where storage is blocked, it lives in memory. */
export class Stored<Value> {
  readonly changed = new Signal();
  readonly #key: string;
  #value: Value;

  constructor(name: string, initial: Value) {
    this.#key = PREFIX + name;
    this.#value = this.#load() ?? initial;
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) this.#publish(this.#load() ?? initial);
    });
  }

  readonly get = (): Value => this.#value;

  update(change: (value: Value) => Value): void {
    this.#publish(change(this.#value));
    browserStorage.setItem(this.#key, JSON.stringify(this.#value));
  }

  #load(): Value | undefined {
    return unlessBlocked((storage) => JSON.parse(storage.getItem(this.#key) ?? "null") as Value | null) ?? undefined;
  }

  #publish(value: Value): void {
    this.#value = value;
    this.changed.send();
  }
}

/** A stored list, newest first, that has each item once and forgets the oldest. */
export class Recent<Item> extends Stored<readonly Item[]> {
  readonly #most: number;

  constructor(name: string, most = 500) {
    super(name, []);
    this.#most = most;
  }

  add(...items: readonly Item[]): void {
    const added = new Set(items.map((item) => JSON.stringify(item)));
    this.update((kept) => [...items, ...kept.filter((item) => !added.has(JSON.stringify(item)))].slice(0, this.#most));
  }
}

export function useStored<Value>(stored: Stored<Value>): Value {
  return useSyncExternalStore(stored.changed.subscribe, stored.get);
}
