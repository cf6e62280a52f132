/** Tells whoever listens that something has happened. */
export class Signal {
  readonly #listeners = new Set<() => void>();

  /** Listens until the returned function is called. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  send(): void {
    for (const listener of this.#listeners) listener();
  }
}
