import { bls12_381 } from "@noble/curves/bls12-381.js";

/** Two rounds that the League of Entropy published on quicknet. */
export const QUICKNET_ROUNDS = [
  {
    round: 1000,
    signature: "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39",
    randomness: "fe290beca10872ef2fb164d2aa4442de4566183ec51c56ff3cd603d930e54fdd",
  },
  {
    round: 33_187_201,
    signature: "943614203a936e3d4ac466aa2b475e9c1e614f4759fe45b7f4bedeb0316d172e6cacadb08a46b39c67c09555dc6db3a5",
    randomness: "7d60b137db3783fcff13fae9d8a4e2fcf129a101261c21b7461e7c708300f02f",
  },
];

/** A point of y² = x³ + 4 that is not in the subgroup of prime order, where signatures lie. */
export function pointOutsideG1() {
  const { Fp } = bls12_381.fields;
  const point = { x: 4n, y: Fp.sqrt(4n ** 3n + 4n) };
  if (bls12_381.G1.Point.fromAffine(point).isTorsionFree()) throw new Error("This point is in the subgroup.");
  return point;
}
