import { pino } from "pino";
import { RpcRequestError } from "viem";
import type { Clock } from "#node";

/** A clock that moves only by being slept on. */
export function fakeClock(onSleep: (now: number) => void = () => undefined): Clock {
  let now = 0;
  return { now: () => now, sleep: (ms) => Promise.resolve(onSleep((now += ms))) };
}

export function recordingLog() {
  const lines: any[] = [];
  return { lines, log: pino({ level: "info" }, { write: (line) => void lines.push(JSON.parse(line)) }) };
}

export function nodeSays(message: string) {
  return new RpcRequestError({ body: {}, url: "https://node.example/SECRET", error: { code: -32000, message } });
}
