import { useSyncExternalStore } from "react";

/** Raise it when the shape of any stored value changes: older values are then left behind, not misread. */
const PREFIX = "botarena/1/";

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
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#value));
    } catch {
      // Blocked or full: the value lasts until the page is closed.
    }
  }

  #load(): Value | undefined {
    try {
      return (JSON.parse(localStorage.getItem(this.#key) ?? "null") as Value | null) ?? undefined;
    } catch {
      return undefined;
    }
  }

  #publish(value: Value): void {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }
}

export function useStored<Value>(stored: Stored<Value>): Value {
  return useSyncExternalStore(stored.subscribe, stored.get);
}
