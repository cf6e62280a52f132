import { fileURLToPath } from "node:url";
import toolbox from "@nomicfoundation/hardhat-toolbox-mocha-ethers";
import { defineConfig } from "hardhat/config";

// Both profiles are alike, so that the bytecode under test is the bytecode that is deployed.
const compiler = {
  version: "0.8.39",
  path: fileURLToPath(import.meta.resolve("solc/soljson.js")),
  settings: {
    viaIR: true,
    evmVersion: "prague",
    optimizer: { enabled: true, runs: 1000 },
    // Clients know a Referee by the hash of its code, which an edited comment must not change.
    metadata: { bytecodeHash: "none" },
    outputSelection: { "*": { "*": ["storageLayout"] } },
  },
};
// Cups is short of room.
const small = { ...compiler, settings: { ...compiler.settings, optimizer: { enabled: true, runs: 200 } } };
const profile = { compilers: [compiler], overrides: { "contracts/Cups.sol": small } };

// Without equal timestamps, a burst of transactions would push the chain's clock ahead by a second each.
const simulated = { type: "edr-simulated", allowBlocksWithSameTimestamp: true } as const;

export default defineConfig({
  plugins: [toolbox],
  solidity: { profiles: { default: profile, production: profile } },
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
