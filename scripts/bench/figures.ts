import { readFileSync } from "node:fs";

export const rounded = (value: number, digits = 2): number => Number(value.toFixed(digits));
export const secondsSince = (start: number): number => rounded((performance.now() - start) / 1000, 1);

export const cpuSecondsOf = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1e6;

/** The most that this process has held. Linux starts a child's `maxRSS` at its parent's size, so it is no use there. */
export function peakMegabytes(): number {
  const kibibytes =
    process.platform === "linux"
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1])
      : process.resourceUsage().maxRSS;
  return Math.round((kibibytes * 1024) / 1e6);
}
