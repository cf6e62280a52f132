import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import {
  atPrices,
  DeploymentFormatError,
  NEWEST_VERSION,
  parseDeployment,
  QUICKNET,
  stringifyDeployment,
} from "#client";
import { writeRecord } from "#node";

/** A record as version 1 stores it. Every later release must go on reading this. */
const STORED = {
  version: 1,
  chainId: 8453,
  firstBlock: 12,
  deployer: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266",
  contracts: {
    arena: `0x${"1".repeat(40)}`,
    bots: `0x${"2".repeat(40)}`,
    beacon: `0x${"3".repeat(40)}`,
    artwork: `0x${"4".repeat(40)}`,
    lens: `0x${"5".repeat(40)}`,
  },
  referees: { "classic/1": `0x${"6".repeat(40)}` },
  parameters: {
    entryFee: "500000000000001",
    starterPrice: "0",
    keeperShare: "400000000000000",
    bond: "79228162514264337593543950335",
    slash: "10000000000000000",
    spreadStep: 3600,
    margin: 30,
    disputeWindow: 3600,
    gracePeriod: 900,
    cooldownMinute: 60,
  },
  drand: QUICKNET,
  relays: ["https://relay.example"],
};

function storedWith(path: string, value: unknown) {
  const record: any = structuredClone(STORED);
  const keys = path.split(".");
  keys.slice(0, -1).reduce((part, key) => part[key], record)[keys.at(-1)!] = value;
  return record;
}

describe("A deployment record", () => {
  it("is read with exact amounts, and written back as it was", () => {
    const deployment = parseDeployment(STORED);
    expect(deployment.parameters).to.include({ entryFee: 500_000_000_000_001n, bond: 2n ** 96n - 1n });
    expect(JSON.parse(stringifyDeployment(deployment))).to.deep.equal(STORED);
  });

  it("gives every term and the version in its parameters, and keeps its extras", () => {
    expect(parseDeployment(STORED).parameters).to.include({ version: 1, forgePrice: 0n, patience: 0 });
    expect(parseDeployment(STORED)).not.to.have.property("extras");
    const stored = storedWith("extras", { forgePrice: "7", patience: 300, poolFloor: 256, priceNotice: 60 });
    const deployment = parseDeployment(stored);
    expect(deployment.parameters).to.include({ version: 2, forgePrice: 7n, patience: 300, poolFloor: 256 });
    expect(JSON.parse(stringifyDeployment(deployment))).to.deep.equal(stored);
    const dearer = atPrices(deployment, { ...deployment.parameters, forgePrice: 8n });
    expect([dearer.parameters.forgePrice, dearer.extras!.forgePrice]).to.deep.equal([8n, 8n]);
  });

  it("cannot claim a version with echoes and lack their terms", () => {
    expect(() => parseDeployment(storedWith("parameters.version", 2))).to.throw("extras must be an object");
  });

  it("has its addresses checksummed, so that they compare with the chain's", () => {
    expect(parseDeployment(storedWith("deployer", STORED.deployer.toLowerCase())).deployer).to.equal(STORED.deployer);
  });

  it("may carry fields that this version does not know", () => {
    expect(parseDeployment(storedWith("note", "hello"))).to.deep.equal(parseDeployment(STORED));
  });

  it("of a later version asks for a newer Botarena, whatever else has changed", () => {
    expect(() => parseDeployment({ version: 2, chain: "base" })).to.throw(
      DeploymentFormatError,
      "version must be 1; a higher version needs a newer Botarena",
    );
  });

  for (const [path, value, needed] of [
    ["version", undefined, "1"],
    ["chainId", "8453", "a whole number"],
    ["firstBlock", -1, "a whole number"],
    ["contracts", null, "an object"],
    ["contracts.lens", undefined, "an address"],
    ["referees.classic/1", "0x66", "an address"],
    ["parameters.entryFee", 5e14, "wei, in quotes"],
    ["parameters.version", NEWEST_VERSION + 1, `from 1 to ${NEWEST_VERSION}; a higher version needs a newer Botarena`],
    ["parameters.bond", "0.25", "wei, in quotes"],
    ["parameters.margin", 1.5, "a whole number"],
    ["drand.publicKey", `0x${QUICKNET.publicKey}`, "192 hex digits"],
    ["relays.0", "relay.example", "a URL"],
  ] as const) {
    it(`names a wrong ${path}, and what it must be`, () => {
      expect(() => parseDeployment(storedWith(path, value))).to.throw(
        DeploymentFormatError,
        `${path} must be ${needed}`,
      );
    });
  }

  it("must be an object", () => {
    for (const json of [null, [], "text"]) expect(() => parseDeployment(json)).to.throw("the whole must be an object");
  });

  it("is never overwritten unless that is asked for", () => {
    const folder = mkdtempSync(join(tmpdir(), "botarena-record-"));
    const path = join(folder, "deployments", "chain.json");
    const later = { ...parseDeployment(STORED), firstBlock: 99 };
    try {
      writeRecord(path, parseDeployment(STORED));
      expect(() => writeRecord(path, later)).to.throw(path);
      expect(JSON.parse(readFileSync(path, "utf8"))).to.deep.equal(STORED);
      writeRecord(path, later, { replace: true });
      expect(JSON.parse(readFileSync(path, "utf8"))).to.deep.equal({ ...STORED, firstBlock: 99 });
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
