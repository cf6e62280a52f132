import { setTimeout as sleep } from "node:timers/promises";

/** Waits for a condition. It gives up before mocha would, so that nothing polls on after a failed test. */
export async function until<Value>(condition: () => Value | Promise<Value>) {
  for (const end = Date.now() + 90_000; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`This never held: ${String(condition)}`);
}
