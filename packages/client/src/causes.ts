// It imports nothing, so that a command which must start quickly can use it without loading viem.
const MAX_NESTING = 12;

interface Layer {
  readonly name?: unknown;
  readonly code?: unknown;
  readonly message?: unknown;
}

/** An error and everything that it wraps, outermost first. Nodes, wallets, wagmi and viem each wrap in their own way. */
export function* layersOf(error: unknown, depth = 0): Generator<Layer> {
  if (error === undefined || error === null) return;
  yield error;
  if (typeof error !== "object" || depth > MAX_NESTING) return;
  for (const key of ["raw", "cause", "data", "originalError", "error"]) {
    yield* layersOf((error as Record<string, unknown>)[key], depth + 1);
  }
}

/** The outermost of those that is of one of these classes. */
export function causeOf<Found>(error: unknown, ...classes: (new (...args: never[]) => Found)[]): Found | undefined {
  return [...layersOf(error)].find((layer) => classes.some((kind) => layer instanceof kind)) as Found | undefined;
}
