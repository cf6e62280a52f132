import { parseArgs } from "node:util";
import { compileContracts } from "../tasks/build.ts";
import { clientAbis } from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";
import { SOURCE_GENERATORS } from "./sources.ts";
import { staleFiles, writeFile } from "./write.ts";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });

async function refresh(files: readonly GeneratedFile[]): Promise<void> {
  for (const file of await staleFiles(files)) {
    if (values.check) {
      console.error(`${file.path} is stale. Run \`npm run generate\`.`);
      process.exitCode = 1;
    } else {
      writeFile(file);
      console.log(`Wrote ${file.path}`);
    }
  }
}

await refresh(SOURCE_GENERATORS.flatMap((generate) => generate()));
await compileContracts();
await refresh([clientAbis()]);
