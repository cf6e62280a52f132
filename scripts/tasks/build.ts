import { clientBytecode } from "../generate/artifacts.ts";
import { runScript, toolScript } from "./process.ts";
import { runUnlessFresh } from "./step.ts";

export function compileContracts(): Promise<void> {
  return runUnlessFresh({
    name: "contracts",
    doing: "Compiling the contracts (about a minute, the first time)",
    inputs: ["contracts/**", "hardhat.config.ts"],
    outputs: ["artifacts", "typechain", "packages/client/src/generated/bytecode.ts"],
    async run() {
      await runScript(toolScript("hardhat"), ["build"]);
      const { writeFile } = await import("../generate/write.ts");
      writeFile(clientBytecode());
    },
  });
}

export function buildPage(): Promise<void> {
  return runUnlessFresh({
    name: "page",
    doing: "Building the page",
    inputs: ["frontend/**", "packages/{rules,art,client}/src/**", "package-lock.json"],
    outputs: ["dist/page/index.html"],
    run: () => runScript(toolScript("vite"), ["build", "frontend", "--logLevel", "warn"]),
  });
}
