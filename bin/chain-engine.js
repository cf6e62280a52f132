// Hardhat's chain is an optional binary package that asks for Node 22, so npm on Node 20 leaves it out without a word.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cacheFolder, installInto } from "./node-version.js";

const SCOPE = "@nomicfoundation";

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function binaryIn(folder) {
  const scope = join(folder, "node_modules", SCOPE);
  const name = existsSync(scope) ? readdirSync(scope).find((entry) => entry.startsWith("edr-")) : undefined;
  return name && join(scope, name);
}

/** Loads the chain's engine, from the cache folder if the installation lacks it. */
export function loadChainEngine() {
  const require = createRequire(import.meta.resolve("hardhat"));
  const engine = require.resolve(`${SCOPE}/edr`);
  try {
    require(engine);
    return;
  } catch {
    // Its binary is missing.
  }

  const { version } = JSON.parse(readFileSync(join(dirname(engine), "package.json"), "utf8"));
  const folder = join(cacheFolder, `edr-${version}`);
  if (!binaryIn(folder)) {
    console.error(`npm left out the local chain's engine. Fetching it into ${folder}`);
    installInto(folder, `${SCOPE}/edr@${version}`);
  }
  const binary = binaryIn(folder);
  if (!binary) {
    console.error("Could not fetch the local chain's engine. Install Botarena again, on Node 22.18 or later.");
    process.exit(1);
  }
  // Every other binary module would obey this variable too, so it is set for this one alone.
  process.env.NAPI_RS_NATIVE_LIBRARY_PATH = binary;
  require(engine);
  delete process.env.NAPI_RS_NATIVE_LIBRARY_PATH;
}
