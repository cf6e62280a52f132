import { succeeds, toolScript } from "./tasks/process.ts";

const fix = process.argv.includes("--fix");
const CHECKS: readonly (readonly [string, string, ...string[]])[] = [
  ["Format", toolScript("prettier"), fix ? "--write" : "--check", ".", "--log-level=warn"],
  ["Types", toolScript("typescript", "tsc")],
  ["Types of the page", toolScript("typescript", "tsc"), "--project", "frontend"],
  ["Types of play.ts", toolScript("typescript", "tsc"), "--project", "tsconfig.play.json"],
  ["ESLint", toolScript("eslint"), ".", "--max-warnings=0", ...(fix ? ["--fix"] : [])],
  ["solhint", toolScript("solhint"), "--disc", "--noPoster", "--max-warnings=0", "contracts/**/*.sol"],
];

for (const [name, ...command] of CHECKS) {
  console.error(`▸ ${name}`);
  if (await succeeds(command)) continue;
  console.error(`error: ${name} found problems.`);
  process.exitCode = 1;
}
