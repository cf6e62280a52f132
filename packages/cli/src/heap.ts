import { setFlagsFromString } from "node:v8";

/**
 * V8 sizes its heap by the machine, and on a large one lets a backlog's garbage pile up to several hundred megabytes
 * around some 40 that are live. This acts on the whole process.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
}
