import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { inCopy, testCopy } from "./tasks/process.ts";

const REPORT = "coverage";
/**
 * By title. Instrumented code is larger and costs more, so tests of gas and size would say nothing true. Random play
 * is left out so that every line is reached by a test that means to.
 */
const LEFT_OUT = String.raw`\b(gas|fits|larger|random play)\b`;
/** Instrumented fights are slow, so the differential tests take a smaller sample. */
const SAMPLE = { BATTLES: "150" };

/** Each line of an lcov report, as "file:line", with whether it ran. */
function linesOf(lcov: string): { place: string; ran: boolean }[] {
  return lcov.split("end_of_record").flatMap((record) => {
    const file = /^SF:(.+)$/m.exec(record)?.[1];
    return [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, runs]) => ({
      place: `${file}:${line}`,
      ran: runs !== "0",
    }));
  });
}

/** What keeps the coverage from being complete, if anything. */
async function measure(folder: string): Promise<string | undefined> {
  const args = ["--coverage", "--build-profile", "coverage", "--grep-exclude", LEFT_OUT];
  const { passed } = await testCopy(folder, args, { env: SAMPLE, echo: true });
  if (!passed) return "The contract tests failed under instrumentation.";

  rmSync(REPORT, { recursive: true, force: true });
  cpSync(join(folder, REPORT), REPORT, { recursive: true });
  const lines = linesOf(readFileSync(join(REPORT, "lcov.info"), "utf8"));
  const missed = lines.filter(({ ran }) => !ran).map(({ place }) => place);
  console.log(`${lines.length - missed.length} of ${lines.length} lines ran. See ${REPORT}/html/index.html.`);
  if (lines.length === 0) return "No line was instrumented.";
  return missed.length > 0 ? `No test reaches these lines:\n${missed.join("\n")}` : undefined;
}

console.error("▸ Compiling instrumented contracts in a temporary copy (a few minutes)");
const problem = await inCopy(measure);
if (problem) {
  console.error(problem);
  process.exitCode = 1;
}
