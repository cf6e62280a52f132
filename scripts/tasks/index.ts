import { pathToFileURL } from "node:url";
import { buildLibrary, buildPage, compileContracts, provideBytecode } from "./build.ts";
import { TOOL_ENVIRONMENT, toolScript } from "./process.ts";

interface Task {
  /** Run one after another. */
  readonly needs: readonly (() => Promise<void>)[];
  /** The page waits for no other step, so it is built beside them. */
  readonly needsPage?: boolean;
  /** The script that then runs in this process, with the command line that follows the task's name. */
  readonly script?: string;
}

const ARENA = "packages/cli/src/main.ts";
const TASKS: Readonly<Record<string, Task>> = {
  // With the library, so that a program in the checkout can import `botarena/client` and play against the demo.
  start: { needs: [provideBytecode, buildLibrary], needsPage: true, script: ARENA },
  arena: { needs: [provideBytecode], needsPage: true, script: ARENA },
  "play-example": { needs: [provideBytecode, buildLibrary], script: "examples/play.ts" },
  test: { needs: [compileContracts, buildLibrary], needsPage: true, script: "scripts/test.ts" },
  hardhat: { needs: [compileContracts], script: toolScript("hardhat") },
  build: { needs: [provideBytecode, buildLibrary], needsPage: true },
  lint: { needs: [compileContracts], script: "scripts/lint.ts" },
  generate: { needs: [], script: "scripts/generate/index.ts" },
  snapshot: { needs: [compileContracts], script: "scripts/snapshot.ts" },
  bench: { needs: [compileContracts], script: "scripts/bench/index.ts" },
  balance: { needs: [], script: "scripts/balance/index.ts" },
  coverage: { needs: [compileContracts], script: "scripts/coverage.ts" },
  mutants: { needs: [compileContracts], script: "scripts/mutants.ts" },
  faults: { needs: [provideBytecode], script: "scripts/faults/index.ts" },
  verify: { needs: [compileContracts], script: "scripts/verify.ts" },
  screenshots: { needs: [provideBytecode], needsPage: true, script: "scripts/screenshots.ts" },
  "try-package": { needs: [], script: "scripts/try-package.ts" },
};

const [name = ""] = process.argv.splice(2, 1);
const task = TASKS[name];
if (!task) throw new Error(`There is no task "${name}".`);

const page = task.needsPage ? buildPage() : undefined;
for (const step of task.needs) await step();
await page;
if (task.script) {
  const script = pathToFileURL(task.script).href;
  // npm moves to the package's root, but paths on a command line are relative to where it was typed.
  if (task.script === ARENA && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  Object.assign(process.env, TOOL_ENVIRONMENT);
  await import(script);
}
