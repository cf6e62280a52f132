import { Signal } from "./Signal.ts";

export const heartbeat = new Signal();

/** A hidden tab's own timers may fire only once a minute. A worker's keep time, so one beats for it while it is hidden. */
export function startHeartbeat(everyMs: number): () => void {
  const worker = new Worker(new URL("heartbeat.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = () => document.hidden && heartbeat.send();
  worker.postMessage(everyMs);
  return () => worker.terminate();
}
