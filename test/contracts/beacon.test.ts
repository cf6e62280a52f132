import { bls12_381 } from "@noble/curves/bls12-381.js";
import { expect } from "chai";
import { concat, dataSlice, toBeHex, ZeroHash } from "ethers";
import { network } from "hardhat";
import { contractPublicKey, DEVELOPMENT_BEACON, type DrandChain, expandRound, QUICKNET, timeOfRound } from "#client";
import { QUICKNET_ROUNDS, pointOutsideG1 } from "../support/quicknet.ts";
import { beacon as development, freshArena } from "./support/arena.ts";
import { ethers, gasOf } from "./support/chain.ts";
import { range, signedRound } from "./support/play.ts";

const P = bls12_381.fields.Fp.ORDER;

function deployBeacon(chain: DrandChain, key: string = contractPublicKey(chain), on = ethers) {
  return on.deployContract("Beacon", [`0x${chain.chainHash}`, key, chain.genesisTime, chain.period]);
}

function point({ x, y }: { x: bigint; y: bigint }) {
  return concat([toBeHex(x, 48), toBeHex(y, 48)]);
}

describe("The Beacon", () => {
  let beacon: Awaited<ReturnType<typeof deployBeacon>>;

  beforeEach(async () => {
    await freshArena();
    beacon = await deployBeacon(QUICKNET);
  });

  for (const { round, signature: published, randomness } of QUICKNET_ROUNDS) {
    const { signature } = expandRound(round, published);
    const [x, y] = [BigInt(dataSlice(signature, 0, 48)), BigInt(dataSlice(signature, 48))];

    describe(`given quicknet's round ${round}`, () => {
      it("verifies it, and keeps the randomness that drand published", async () => {
        expect(await beacon.randomnessOf(round)).to.equal(ZeroHash);
        await expect(beacon.record(round, signature))
          .to.emit(beacon, "RoundRecorded")
          .withArgs(round, `0x${randomness}`, `0x${published}`);
        expect(await beacon.randomnessOf(round)).to.equal(`0x${randomness}`);
      });

      it("refuses it under any other round number", async () => {
        for (const other of [0, round - 1, round + 1, round + 2 ** 32, 2n ** 64n - 1n]) {
          await expect(beacon.record(other, signature))
            .to.be.revertedWithCustomError(beacon, "WrongSignature")
            .withArgs(other);
        }
      });

      it("refuses it under another key, and another key's signature of it", async () => {
        await expect(development.record(round, signature)).to.be.revertedWithCustomError(beacon, "WrongSignature");
        await expect(beacon.record(round, signedRound(round).signature)).to.be.revertedWithCustomError(
          beacon,
          "WrongSignature",
        );
      });

      it("refuses its negation, which has the same x", async () => {
        await expect(beacon.record(round, point({ x, y: P - y }))).to.be.revertedWithCustomError(
          beacon,
          "WrongSignature",
        );
      });

      // Each of the first three stands for the right point, but would hash to another randomness.
      const malformed = {
        "x written as x + p": point({ x: x + P, y }),
        "y written as y + p": point({ x, y: y + P }),
        "a flag bit in x": point({ x: x | (1n << 383n), y }),
        "a point off the curve": point({ x, y: y + 1n }),
        "a point of the curve outside the subgroup": point(pointOutsideG1()),
        "the point at infinity": point({ x: 0n, y: 0n }),
        "the point at infinity with its flag": point({ x: 1n << 382n, y: 0n }),
        "the compressed form": `0x${published}`,
        "a trailing byte": concat([signature, "0x00"]),
        "no bytes": "0x",
      };
      for (const [name, bytes] of Object.entries(malformed)) {
        it(`refuses ${name}`, async () => {
          await expect(beacon.record(round, bytes))
            .to.be.revertedWithCustomError(beacon, "MalformedSignature")
            .withArgs(round);
        });
      }
    });
  }

  it("compresses points with either y as drand does", async () => {
    const flags = new Set<number>();
    for (const { round, signature, randomness } of range(1, 8).map(signedRound)) {
      expect(await development.record.staticCall(round, signature)).to.equal(randomness);
      flags.add(Number(BigInt(dataSlice(signature, 48)) > P / 2n));
    }
    expect([...flags]).to.have.members([0, 1]);
  });

  it("keeps a round for good, whatever signature comes later", async () => {
    const { round, signature, randomness } = signedRound(1);
    await development.record(round, signature);
    expect(await development.record.staticCall(round, signedRound(2).signature)).to.equal(randomness);
    await expect(development.record(round, "0x")).not.to.emit(development, "RoundRecorded");
  });

  it("spends the gas of a pairing once a round", async () => {
    const { round, signature } = signedRound(1);
    expect(await gasOf(development.record(round, signature))).to.be.within(140_000, 190_000);
    expect(await gasOf(development.record(round, signature))).to.be.below(30_000);
  });

  it("names the first round that is published at or after a time", async () => {
    const due = timeOfRound(QUICKNET, 1000);
    const expected = [
      [0, 1],
      [QUICKNET.genesisTime, 1],
      [QUICKNET.genesisTime + 1, 2],
      [due - 2, 1000],
      [due, 1000],
      [due + 1, 1001],
    ];
    for (const [time, round] of expected) expect(await beacon.roundAt(time), `at ${time}`).to.equal(round);
    await expect(beacon.roundAt(2n ** 70n)).to.be.revertedWithCustomError(beacon, "SafeCastOverflowedUintDowncast");
  });

  it("tells which drand chain it follows", async () => {
    expect(await beacon.chainHash()).to.equal(`0x${QUICKNET.chainHash}`);
    expect(await beacon.publicKey()).to.equal(contractPublicKey(QUICKNET));
    expect(await beacon.genesisTime()).to.equal(QUICKNET.genesisTime);
    expect(await beacon.period()).to.equal(QUICKNET.period);
  });

  it("cannot be deployed with a key at infinity, off the curve or of the wrong length, or with no period", async () => {
    const key = contractPublicKey(DEVELOPMENT_BEACON);
    for (const wrong of [toBeHex(0, 256), toBeHex(BigInt(key) + 1n, 256), `0x${DEVELOPMENT_BEACON.publicKey}`]) {
      await expect(deployBeacon(DEVELOPMENT_BEACON, wrong)).to.be.revertedWithCustomError(beacon, "InvalidPublicKey");
    }
    await expect(deployBeacon({ ...QUICKNET, period: 0 })).to.be.revertedWithCustomError(beacon, "InvalidPeriod");
  });

  it("cannot be deployed on a chain without the BLS precompiles", async () => {
    const older = await network.create({ override: { hardfork: "cancun" } });
    await expect(deployBeacon(QUICKNET, undefined, older.ethers)).to.be.revertedWithCustomError(
      beacon,
      "PrecompileFailed",
    );
  });
});
