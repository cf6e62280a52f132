import { readFileSync } from "node:fs";

/** The most that this process has held. Linux starts a child's `maxRSS` at its parent's size, so it is no use there. */
export function peakMegabytes(): number {
  const kibibytes =
    process.platform === "linux"
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1])
      : process.resourceUsage().maxRSS;
  return Math.round((kibibytes * 1024) / 1e6);
}
