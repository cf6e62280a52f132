import { fileURLToPath } from "node:url";
import toolbox from "@nomicfoundation/hardhat-toolbox-mocha-ethers";
import { defineConfig } from "hardhat/config";

// Both profiles are alike, so that the code hash under test is the one that is deployed.
const compiler = {
  version: "0.8.39",
  // With the compiler from the solc package, Hardhat downloads nothing.
  path: fileURLToPath(import.meta.resolve("solc/soljson.js")),
  // A Referee is trusted by the hash of its code, which an edited comment must not change.
  settings: { optimizer: { enabled: true }, metadata: { bytecodeHash: "none" } },
};

export default defineConfig({
  plugins: [toolbox],
  solidity: { profiles: { default: compiler, production: compiler } },
  networks: { localhost: { type: "http", url: process.env.LOCALHOST_URL || "http://127.0.0.1:8545" } },
});
