import { bls12_381 } from "@noble/curves/bls12-381.js";
import { expect } from "chai";
import {
  BadSignatureError,
  DEVELOPMENT_BEACON,
  drandRound,
  latestRound,
  QUICKNET,
  signDevelopmentRound,
  timeOfRound,
  verifyRound,
} from "#client";
import { pointOutsideG1, QUICKNET_ROUNDS } from "../../../test/support/quicknet.ts";

const COMPRESSED = 1n << 383n;
const LARGER_Y = 1n << 381n;

const hex = (value: bigint) => value.toString(16).padStart(96, "0");

describe("A drand signature", () => {
  for (const { round, signature, randomness } of QUICKNET_ROUNDS) {
    describe(`of quicknet's round ${round}`, () => {
      it("verifies, with the randomness that drand published", () => {
        const verified = verifyRound(QUICKNET, round, signature);
        expect(verified.randomness).to.equal(`0x${randomness}`);
        expect(verified.signature).to.match(/^0x[0-9a-f]{192}$/);
        expect(drandRound(verified)).to.deep.equal({ round, randomness, signature });
      });

      it("is taken only in drand's own form, whose hash is the randomness", () => {
        const uncompressed = verifyRound(QUICKNET, round, signature).signature.slice(2);
        expect(() => verifyRound(QUICKNET, round, uncompressed)).to.throw(BadSignatureError);
      });

      it("fails under another round number or another key", () => {
        for (const other of [round - 1, round + 1, round + 2 ** 32]) {
          expect(() => verifyRound(QUICKNET, other, signature)).to.throw(BadSignatureError, `round ${other} `);
        }
        expect(() => verifyRound(DEVELOPMENT_BEACON, round, signature)).to.throw(BadSignatureError);
      });
    });
  }

  const [{ round, signature }] = QUICKNET_ROUNDS;
  const wrong = {
    "the negated point": hex(BigInt(`0x${signature}`) ^ LARGER_Y),
    "an x that is not on the curve": hex(COMPRESSED | 1n),
    "a point outside the subgroup": hex(COMPRESSED | pointOutsideG1().x),
    "the point at infinity": `c0${"00".repeat(47)}`,
    "a point without its flag": hex(BigInt(`0x${signature}`) ^ COMPRESSED),
    "a byte too few": signature.slice(0, -2),
    "text that is not hex": "z".repeat(96),
    nothing: "",
  };
  for (const [name, text] of Object.entries(wrong)) {
    it(`is not ${name}`, () => {
      expect(() => verifyRound(QUICKNET, round, text)).to.throw(BadSignatureError);
    });
  }

  it("is not the right point with x written as x + p", () => {
    // Only an x in the lowest quarter or so of the field leaves room for that below the flags.
    const { ORDER } = bls12_381.fields.Fp;
    const signed = (number: number) => BigInt(`0x${signDevelopmentRound(number)}`);
    let roomy = 1;
    while ((signed(roomy) % LARGER_Y) + ORDER >= LARGER_Y) roomy++;
    expect(verifyRound(DEVELOPMENT_BEACON, roomy, hex(signed(roomy))).round).to.equal(roomy);
    expect(() => verifyRound(DEVELOPMENT_BEACON, roomy, hex(signed(roomy) + ORDER))).to.throw(BadSignatureError);
  });

  it("of the development key never passes for quicknet's", () => {
    expect(() => verifyRound(QUICKNET, 7, signDevelopmentRound(7))).to.throw(BadSignatureError);
  });
});

describe("drand's timetable", () => {
  it("has round 1 at the genesis time, and another every period", () => {
    expect(timeOfRound(QUICKNET, 1)).to.equal(1_692_803_367);
    expect(timeOfRound(QUICKNET, 1000)).to.equal(1_692_806_364);
    const latest = [-1, 0, 2, 3].map((offset) => latestRound(QUICKNET, 1_692_806_364 + offset));
    expect(latest).to.deep.equal([999, 1000, 1000, 1001]);
  });
});
