import { fork } from "node:child_process";
import { once } from "node:events";
import { Argument, Option, program } from "commander";

const BENCHMARKS: Readonly<Record<string, () => Promise<object>>> = {
  gas: async () => (await import("./gas/snapshots.ts")).gasBenchmark(),
  profile: async () => (await import("./gas/profile.ts")).profileBenchmark(),
  rules: async () => (await import("./rules.ts")).rulesBenchmark(),
  previews: async () => (await import("./previews.ts")).previewsBenchmark(),
  demo: async () => (await import("./demo.ts")).demoBenchmark(),
  "first-start": async () => (await import("./first-start.ts")).firstStartBenchmark(values.against),
  kit: async () => (await import("./kit.ts")).kitBenchmark(),
  keeper: async () => (await import("./keeper.ts")).keeperBenchmark(),
  racing: async () => (await import("./racing.ts")).racingBenchmark(),
  indexer: async () => (await import("./indexer.ts")).indexerBenchmark(values),
  idle: async () => (await import("./idle.ts")).idleBenchmark(),
};
const BY_DEFAULT = ["gas", "rules", "demo", "kit", "keeper", "indexer", "idle"];

/** Each has a process of its own, so that none inherits another's heap or warm code. */
async function runApart(name: string): Promise<unknown> {
  console.error(`▸ ${name}`);
  const child = fork(import.meta.filename, [...process.argv.slice(2), "--worker", name], {
    stdio: ["ignore", 2, 2, "ipc"],
  });
  let figures: unknown;
  child.on("message", (message) => (figures = message));
  const [code] = (await once(child, "close")) as [number | null];
  return code === 0 ? figures : program.error(`error: The ${name} benchmark failed.`);
}

function print(figures: unknown, indent = ""): void {
  for (const [name, value] of Object.entries(figures as Record<string, unknown>)) {
    const nested = typeof value === "object" && value !== null;
    const text = typeof value === "number" ? value.toLocaleString("en-US") : String(value);
    console.log(nested ? `${indent}${name}` : `${`${indent}${name}`.padEnd(56)} ${text.padStart(12)}`);
    if (nested) print(value, `${indent}  `);
  }
}

const { args: positionals } = program
  .name("npm run bench --")
  .addArgument(new Argument("[benchmarks...]").choices(Object.keys(BENCHMARKS)))
  .option("--json", "print JSON")
  .option("--against <commit>", "measure the indexer or the first start beside this commit")
  .option("--battles <count>", "a shorter history for the indexer")
  .addOption(new Option("--worker <name>").hideHelp())
  .parse();
const values = program.opts<{ json?: true; against?: string; battles?: string; worker?: string }>();

if (values.worker) {
  process.send?.((await BENCHMARKS[values.worker]?.()) ?? {}, () => process.exit());
} else {
  const all: Record<string, unknown> = {};
  for (const name of positionals.length > 0 ? positionals : BY_DEFAULT) all[name] = await runApart(name);
  const figures = positionals.length === 1 ? Object.values(all)[0] : all;
  if (values.json) console.log(JSON.stringify(figures, null, 2));
  else print(figures);
}
