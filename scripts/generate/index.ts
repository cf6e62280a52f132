import { isGauntlet, isWar, NEWEST_LEAGUES } from "#rules";
import { compileContracts } from "../tasks/build.ts";
import { clientAbis, clientCupsAbi } from "./artifacts.ts";
import { artworkTables } from "./artwork.ts";
import { bytecodeToStore } from "./bytecode.ts";
import { gauntletPage } from "./gauntlet-page.ts";
import { gauntletTables } from "./gauntlet-tables.ts";
import { knownCode, knownReferees } from "./known-code.ts";
import { releasedAbis } from "./released-abis.ts";
import { rulePages, warPage } from "./rule-pages.ts";
import { coreTables } from "./tables.ts";
import { warTables } from "./war-tables.ts";
import { refresh } from "./write.ts";

const COMMAND = "npm run generate";

// These come from the TypeScript source alone, and so are written before the contracts are compiled.
const leagueTables = [
  ...NEWEST_LEAGUES.filter(isGauntlet).map(gauntletTables),
  ...NEWEST_LEAGUES.filter(isWar).map(warTables),
];
await refresh([coreTables(), artworkTables(), ...leagueTables], COMMAND);
await refresh([rulePages(), ...gauntletPage(), warPage()], COMMAND);
await compileContracts();
await refresh(
  [clientAbis(), clientCupsAbi(), releasedAbis(), knownReferees(), knownCode(), bytecodeToStore()],
  COMMAND,
);
