import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compiledBytecode, installBytecode, storedBytecode } from "../generate/bytecode.ts";
import { digestOf } from "./digest.ts";
import { succeeds, toolScript } from "./process.ts";

const STAMPS = ".cache/steps";

interface Step {
  readonly name: string;
  /** Shown while it runs. */
  readonly doing: string;
  /** Globs of the files that it reads. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly run: () => Promise<void>;
}

/** Runs a step, unless its outputs exist and its inputs are as they were when it last succeeded. */
async function runUnlessFresh(step: Step): Promise<void> {
  const stamp = join(STAMPS, step.name);
  const digest = digestOf(step.inputs);
  if ([stamp, ...step.outputs].every((path) => existsSync(path)) && readFileSync(stamp, "utf8") === digest) return;

  console.error(`▸ ${step.doing}`);
  rmSync(stamp, { force: true });
  await step.run();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}

async function runScript(...command: readonly string[]): Promise<void> {
  if (await succeeds(command)) return;
  console.error(`error: ${command.join(" ")} failed.`);
  process.exit(1);
}

/** Every contract, with the artifacts and types that the tests and Hardhat's scripts need. */
export async function compileContracts(): Promise<void> {
  await runUnlessFresh({
    name: "contracts",
    doing: "Compiling the contracts (a few minutes, the first time)",
    inputs: ["contracts/**", "hardhat.config.ts"],
    outputs: ["artifacts", "typechain"],
    run: () => runScript(toolScript("hardhat"), "build"),
  });
  installBytecode(compiledBytecode());
}

/** Only the code that an arena is deployed with. Unless a contract has been edited, that needs no compiler. */
export async function provideBytecode(): Promise<void> {
  const stored = storedBytecode();
  if (stored) installBytecode(stored);
  else await compileContracts();
}

export function buildPage(): Promise<void> {
  return runUnlessFresh({
    name: "page",
    doing: "Building the page",
    inputs: ["frontend/**", "packages/{rules,art,client}/src/**", "package-lock.json"],
    outputs: ["dist/page/index.html"],
    run: () => runScript(toolScript("vite"), "build", "frontend", "--logLevel", "warn"),
  });
}

/** Node runs TypeScript in a checkout, but not under node_modules, so the package ships JavaScript. */
export function buildLibrary(): Promise<void> {
  return runUnlessFresh({
    name: "library",
    doing: "Compiling the library and the command",
    inputs: ["packages/*/src/**", "tsconfig*.json", "package.json"],
    outputs: ["dist/packages", "dist/package.json"],
    async run() {
      rmSync("dist/packages", { recursive: true, force: true });
      // Types are the linter's job, and checking them here would slow the first `npm start`.
      await runScript(toolScript("typescript", "tsc"), "--project", "tsconfig.build.json", "--noCheck");
      // The nearest package.json resolves `#rules` and its like, so this one points them at the compiled files.
      const { imports } = JSON.parse(readFileSync("package.json", "utf8")) as { imports: Record<string, string> };
      const compiled = Object.entries(imports).map(([name, path]) => [name, path.replace(/\.ts$/, ".js")] as const);
      const manifest = { type: "module", sideEffects: false, imports: Object.fromEntries(compiled) };
      writeFileSync("dist/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
    },
  });
}
