import { fileURLToPath } from "node:url";
import toolbox from "@nomicfoundation/hardhat-toolbox-mocha-ethers";
import { defineConfig } from "hardhat/config";
import type { SolcUserConfig } from "hardhat/types/config";

function compiler(runs: number, details?: object): SolcUserConfig {
  return {
    version: "0.8.39",
    path: fileURLToPath(import.meta.resolve("solc/soljson.js")),
    settings: {
      viaIR: true,
      evmVersion: "prague",
      optimizer: { enabled: true, runs, ...(details && { details }) },
      // Clients know a Referee by the hash of its code, which an edited comment must not change.
      metadata: { bytecodeHash: "none" },
      outputSelection: { "*": { "*": ["storageLayout"] } },
    },
  };
}

// Tests and production share it, so that the bytecode under test is the bytecode that is deployed.
const profile = {
  compilers: [compiler(1000)],
  overrides: {
    // Cups is short of room. The two libraries have plenty, and every battle runs them.
    "contracts/Cups.sol": compiler(200),
    "contracts/arena/Starting.sol": compiler(1_000_000),
    "contracts/arena/Settling.sol": compiler(1_000_000),
  },
};

// Once instrumented, `start` overflows the stack if its callees are inlined. So it only has its unused code pruned.
const pruneOnly = { yulDetails: { optimizerSteps: "u" } };
const coverage = {
  ...profile,
  overrides: { ...profile.overrides, "contracts/arena/Starting.sol": compiler(200, pruneOnly) },
};

// Without equal timestamps, a burst of transactions would push the chain's clock ahead by a second each.
const simulated = { type: "edr-simulated", allowBlocksWithSameTimestamp: true } as const;

export default defineConfig({
  plugins: [toolbox],
  solidity: { profiles: { default: profile, production: profile, coverage } },
  paths: { tests: { mocha: "test/contracts" } },
  typechain: { outDir: "typechain" },
  coverage: { skipFiles: ["contracts/test/**"] },
  networks: {
    default: simulated,
    node: simulated,
    localhost: { type: "http", url: process.env.LOCALHOST_URL || "http://127.0.0.1:8545" },
  },
  test: { mocha: { timeout: 300_000 } },
});
