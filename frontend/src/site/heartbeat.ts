const listeners = new Set<() => void>();

/** Hears each beat of `startHeartbeat`, until the returned function is called. */
export function onHeartbeat(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A hidden tab's own timers may fire only once a minute. A worker's keep time, so one beats for it while it is hidden. */
export function startHeartbeat(everyMs: number): () => void {
  const worker = new Worker(new URL("heartbeat.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = () => document.hidden && listeners.forEach((listener) => listener());
  worker.postMessage(everyMs);
  return () => worker.terminate();
}
