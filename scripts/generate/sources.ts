import { artworkTables } from "./artwork.ts";
import { gauntletPage } from "./gauntlet-page.ts";
import { gauntletTables } from "./gauntlet-tables.ts";
import { rulePages } from "./rule-pages.ts";
import type { GeneratedFile } from "./solidity.ts";
import { coreTables } from "./tables.ts";
import { warPage } from "./war-page.ts";
import { warTables } from "./war-tables.ts";

/** What is derived from the TypeScript source alone, and so can be written before the contracts are compiled. */
export const SOURCE_GENERATORS: readonly (() => GeneratedFile[])[] = [
  coreTables,
  artworkTables,
  rulePages,
  gauntletTables,
  gauntletPage,
  warTables,
  warPage,
];
