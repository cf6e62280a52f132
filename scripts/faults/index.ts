import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { wholeNumber } from "../../packages/cli/src/flags.ts";
import { breachesOf, FAULT_NAMES, type FaultRun, NODES, runFaults } from "./run.ts";

const run = new Command("npm run faults --")
  .description("run the keeper through every kind of fault, and check the chain afterwards")
  .addOption(new Option("--node <name>", "the node").choices(Object.keys(NODES)).default("hardhat"))
  .option("--battles <count>", "how many battles", wholeNumber(FAULT_NAMES.length, 10_000), 1000)
  .option("--seed <number>", "decides the order and the size of the faults", wholeNumber(0, 2 ** 32 - 1), 1)
  .option("--log <file>", "keep the keeper's output there (default: a temporary file, if the run fails)")
  .parse()
  .opts<FaultRun & { log?: string }>();

const report = await runFaults({ ...run, progress: console.error });
const { output, failures, ...figures } = report;
const broken = breachesOf(run, report);
for (const failure of failures) console.error(failure);
if (run.log || broken.length > 0) {
  const log = run.log ?? join(mkdtempSync(join(tmpdir(), "botarena-faults-")), "keeper.log");
  writeFileSync(log, output);
  console.error(`The keeper's output is in ${log}`);
}
console.log(JSON.stringify({ ...figures, broken }, null, 2));
process.exitCode = broken.length === 0 ? 0 : 1;
