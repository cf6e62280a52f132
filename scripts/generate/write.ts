import { existsSync, readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { writeWhole } from "#node/files";
import type { GeneratedFile } from "./solidity.ts";

async function formatted({ path, text }: GeneratedFile): Promise<string> {
  return path.endsWith(".svg") ? text : format(text, { ...(await resolveConfig(path)), filepath: path });
}

/** The files whose text on disk is not what their source gives. */
async function staleFiles(files: readonly GeneratedFile[]): Promise<GeneratedFile[]> {
  const fresh = await Promise.all(files.map(async (file) => ({ path: file.path, text: await formatted(file) })));
  return fresh.filter(({ path, text }) => !existsSync(path) || readFileSync(path, "utf8") !== text);
}

/** Brings files up to date. With `--check` it writes nothing, and fails for each that is not. */
export async function refresh(files: readonly GeneratedFile[], command: string): Promise<void> {
  for (const file of await staleFiles(files)) {
    if (process.argv.includes("--check")) {
      console.error(`${file.path} is stale. Run \`${command}\` and commit the change.`);
      process.exitCode = 1;
    } else {
      writeWhole(file.path, file.text);
      console.log(`Wrote ${file.path}`);
    }
  }
}
