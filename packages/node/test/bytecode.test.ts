import { appendFileSync, cpSync, globSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "chai";
import { DEPLOYED_CONTRACTS } from "../../../scripts/generate/artifacts.ts";
import {
  bytecodeToStore,
  COMPILER_INPUTS,
  STORED_BYTECODE,
  storedBytecode,
} from "../../../scripts/generate/bytecode.ts";
import { scratchFolder } from "../../../test/support/operator.ts";

const BYTECODE = Object.fromEntries(DEPLOYED_CONTRACTS.map((name) => [name, "0x00"]));

describe("The committed bytecode", () => {
  const checkout = scratchFolder();
  const store = (bytecode: typeof BYTECODE) =>
    writeFileSync(checkout.file(STORED_BYTECODE), bytecodeToStore(bytecode).text);

  beforeEach(() => {
    rmSync(checkout.path, { recursive: true });
    for (const path of ["contracts", ...globSync(COMPILER_INPUTS)])
      cpSync(path, checkout.file(path), { recursive: true });
    mkdirSync(dirname(checkout.file(STORED_BYTECODE)), { recursive: true });
    store(BYTECODE);
  });

  it("stands in for the compiler in another checkout, whatever the tests' contracts are", () => {
    writeFileSync(checkout.file("contracts/test/Another.sol"), "contract Another {}");
    expect(storedBytecode(checkout.path)).to.deep.equal(BYTECODE);
  });

  for (const path of [
    "contracts/Arena.sol",
    "contracts/leagues/Referee.sol",
    "contracts/Another.sol",
    "hardhat.config.ts",
    "node_modules/solc/package.json",
    "node_modules/@openzeppelin/contracts/package.json",
  ]) {
    it(`is not used after a change to ${path}`, () => {
      appendFileSync(checkout.file(path), "\n");
      expect(storedBytecode(checkout.path)).to.equal(undefined);
    });
  }

  it("is not used if it lacks a contract", () => {
    const { Arena, ...others } = BYTECODE;
    store(others);
    expect(storedBytecode(checkout.path)).to.equal(undefined);
  });
});
