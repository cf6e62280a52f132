// Compiling takes minutes, so the contracts' bytecode is committed, with a digest of all that it was compiled from.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LEAGUES } from "#rules";
import { refereeNameOf } from "../../packages/client/src/deployment.ts";
import { digestOf } from "../tasks/digest.ts";
import { artifactOf, creationCodeOf, DEPLOYED_CONTRACTS, HEADER, refereeOf } from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";

/** Creation code by the contract's name. */
type Bytecode = Readonly<Record<string, string>>;

/** What decides the compiler's output, besides the contracts. */
export const COMPILER_INPUTS = ["hardhat.config.ts", "node_modules/{solc,@openzeppelin/contracts}/package.json"];
const SOURCES = ["contracts/*.sol", "contracts/!(test)/**/*.sol", ...COMPILER_INPUTS];
export const STORED_BYTECODE = "packages/node/bytecode.json";
/** Not committed, so that building an edited contract changes no tracked file. */
export const BYTECODE_MODULE = "packages/node/src/generated/bytecode.ts";

export function compiledBytecode(): Bytecode {
  return Object.fromEntries([
    ...DEPLOYED_CONTRACTS.map((name) => [name, creationCodeOf(artifactOf(name))] as const),
    // An admin can add any version of a league.
    ...LEAGUES.map((league) => [refereeNameOf(league), refereeOf(league).bytecode] as const),
  ]);
}

export function bytecodeToStore(bytecode = compiledBytecode()): GeneratedFile {
  return { path: STORED_BYTECODE, text: JSON.stringify({ sources: digestOf(SOURCES), bytecode }) };
}

/** Nothing, if the sources have changed since it was stored. */
export function storedBytecode(root = "."): Bytecode | undefined {
  const text = readFileSync(join(root, STORED_BYTECODE), "utf8");
  const { sources, bytecode } = JSON.parse(text) as { sources: string; bytecode: Bytecode };
  const isComplete = DEPLOYED_CONTRACTS.every((name) => name in bytecode);
  return isComplete && sources === digestOf(SOURCES, root) ? bytecode : undefined;
}

/** Makes this the code that the demo, `arena deploy` and the package deploy. */
export function installBytecode(bytecode: Bytecode): void {
  const table = JSON.stringify(bytecode, null, 2);
  const text = `${HEADER}\nexport const BYTECODE: Readonly<Record<string, string>> = ${table};\n`;
  // Another command may be loading the file.
  if (existsSync(BYTECODE_MODULE) && readFileSync(BYTECODE_MODULE, "utf8") === text) return;
  mkdirSync(dirname(BYTECODE_MODULE), { recursive: true });
  writeFileSync(BYTECODE_MODULE, text);
}
