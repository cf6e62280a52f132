import { resolve } from "node:path";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { succeeds, toolScript } from "./tasks/process.ts";

/** The longest come first, so that both lanes end at about the same time. */
const SUITES: Readonly<Record<string, readonly string[]>> = {
  browser: [toolScript("mocha"), "test/browser/**/*.test.ts"],
  e2e: [toolScript("mocha"), "test/e2e/**/*.test.ts"],
  contracts: [toolScript("hardhat"), "test", "mocha", "--no-compile"],
  unit: [toolScript("mocha"), "packages/*/test/**/*.test.ts", "frontend/test/**/*.test.ts"],
  smoke: [
    toolScript("mocha"),
    "test/e2e/demo.test.ts",
    "test/e2e/trust.test.ts",
    "test/e2e/play.test.ts",
    "test/browser/journey.test.ts",
  ],
  releases: [toolScript("mocha"), "test/releases/*.test.ts"],
};
/** They take ten minutes by themselves, so they run when they are named, or with `--all`, as in CI. */
const LONG_SUITES = ["browser", "e2e"];
/** It is part of the long suites, and stands in for them when they are left out. */
const SAMPLE = "smoke";
const LANES = 2;
/** Many tests start `arena`, which then need not compile its modules again. */
const NODE_COMPILE_CACHE = resolve(".cache/node");

const totals = { passing: 0, failing: 0, pending: 0 };
const summaries: string[] = [];
const failures: string[] = [];

async function runSuite(name: string, command: readonly string[]): Promise<void> {
  const began = performance.now();
  const counts = new Map<keyof typeof totals, number>();
  const report: string[] = [];
  const passed = await succeeds(command, {
    env: { NODE_COMPILE_CACHE, NO_COLOR: "1", FORCE_COLOR: undefined },
    onLine(line) {
      const [, count, kind] = /^\s*(\d+) (passing|failing|pending)\b/.exec(line) ?? [];
      if (kind) counts.set(kind as keyof typeof totals, Number(count));
      if (counts.has("failing")) report.push(line);
      else if (line.trim()) console.log(`${name.padEnd(9)} │ ${line}`);
    },
  });

  // A suite that crashes before its summary has failed too.
  if (!passed && !counts.has("failing")) counts.set("failing", 1);
  if (!passed) failures.push(`The ${name} suite failed:`, ...report);
  for (const [kind, count] of counts) totals[kind] += count;
  const told = [...counts].map(([kind, count]) => `${count} ${kind === "pending" ? "SKIPPED" : kind}`).join(", ");
  summaries.push(`${name.padEnd(9)} ${told} (${Math.round((performance.now() - began) / 1000)} s)`);
}

const { values, positionals: asked } = parseArgs({
  options: { all: { type: "boolean" }, grep: { type: "string" } },
  allowPositionals: true,
});
const filter = values.grep === undefined ? [] : ["--grep", values.grep];
const unknown = asked.find((name) => !Object.hasOwn(SUITES, name));
if (unknown !== undefined) {
  console.error(`error: There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(", ")}.`);
  process.exit(1);
}

const leftOut = values.all ? [SAMPLE] : LONG_SUITES;
const waiting = Object.entries(SUITES).filter(([name]) =>
  asked.length === 0 ? !leftOut.includes(name) : asked.includes(name),
);
await pLimit(LANES).map(waiting, ([name, command]) => runSuite(name, [...command, ...filter]));

console.log(["", ...failures, ...summaries].join("\n"));
console.log(`${totals.passing} passed, ${totals.failing} failed, ${totals.pending} skipped`);
process.exitCode = failures.length > 0 ? 1 : 0;
