import { fileURLToPath } from "node:url";
import toolbox from "@nomicfoundation/hardhat-toolbox-mocha-ethers";
import { defineConfig } from "hardhat/config";

// With the compiler from the solc package, Hardhat downloads nothing.
const compiler = { version: "0.8.39", path: fileURLToPath(import.meta.resolve("solc/soljson.js")) };

export default defineConfig({
  plugins: [toolbox],
  solidity: { profiles: { default: compiler, production: compiler } },
});
