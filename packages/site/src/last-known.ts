import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";

const LONGEST_WAIT_MS = 2000;

/**
 * Something of the chain's that an answer should have, but must not hang on. It is read again once it is `keptMs` old,
 * and while the node is down or slow the last value stands, which at first is `initial`.
 */
export function lastKnown<Value>(read: () => Promise<Value>, initial: Value, keptMs: number): () => Promise<Value> {
  let known = initial;
  const learn = async (): Promise<void> => {
    const reading = read().then((value) => (known = value));
    await Promise.race([reading.catch(() => undefined), sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
  };
  const learning = new LRUCache({ max: 1, ttl: keptMs, memoMethod: learn });
  return () => learning.memo("value").then(() => known);
}
