import type { GeneratedFile } from "./solidity.ts";
import { coreTables } from "./tables.ts";

/** What is derived from the TypeScript source alone, and so can be written before the contracts are compiled. */
export const SOURCE_GENERATORS: readonly (() => GeneratedFile[])[] = [coreTables];
