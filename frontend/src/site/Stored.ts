import { useSyncExternalStore } from "react";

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
  readonly #key: string;
  readonly #listeners = new Set<() => void>();
  #value: Value;

  constructor(name: string, initial: Value) {
    this.#key = PREFIX + name;
    this.#value = this.#load() ?? initial;
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) this.#publish(this.#load() ?? initial);
    });
  }

  readonly get = (): Value => this.#value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  update(change: (value: Value) => Value): void {
    this.#publish(change(this.#value));
    browserStorage.setItem(this.#key, JSON.stringify(this.#value));
  }

  #load(): Value | undefined {
    return unlessBlocked((storage) => JSON.parse(storage.getItem(this.#key) ?? "null") as Value | null) ?? undefined;
  }

  #publish(value: Value): void {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }
}

export function useStored<Value>(stored: Stored<Value>): Value {
  return useSyncExternalStore(stored.subscribe, stored.get);
}
