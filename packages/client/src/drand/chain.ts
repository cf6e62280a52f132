/** A drand chain of the scheme `bls-unchained-g1-rfc9380`. Hashes and keys are hex with no prefix, as drand gives them. */
export interface DrandChain {
  readonly chainHash: string;
  /** A compressed point of G2. */
  readonly publicKey: string;
  readonly genesisTime: number;
  readonly period: number;
}

/** The League of Entropy's three-second chain. */
export const QUICKNET: DrandChain = {
  chainHash: "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
  publicKey:
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
  genesisTime: 1692803367,
  period: 3,
};

export const QUICKNET_RELAYS: readonly string[] = [
  "https://api.drand.sh",
  "https://api2.drand.sh",
  "https://api3.drand.sh",
  "https://drand.cloudflare.com",
];

/** The beacon of local chains. Its secret key is in this package, so anyone can foresee every round. */
export const DEVELOPMENT_BEACON: DrandChain = {
  chainHash: "649aac4817330e8f0e882350ccfa4ba1216b7423e1221a807893c43be2cbc7ac",
  publicKey:
    "a8d679081ebd7abf83762597957b11a8f4dac4ad36d76d5784b378ec0ed29c79869a6c6a4c0d1251703f187e29f79a41152ab02b1e63c6e7a3ef746b76684d849079e5c00b764dcd01941b2ebb17d65cac2871e29c1ffec19172bffa83ad05e6",
  genesisTime: 1_600_000_000,
  period: 1,
};

/** When a round is published, in Unix seconds. */
export function timeOfRound(chain: DrandChain, round: number): number {
  return chain.genesisTime + (round - 1) * chain.period;
}

/** The newest round that is out at this time. */
export function latestRound(chain: DrandChain, time: number): number {
  return Math.floor((time - chain.genesisTime) / chain.period) + 1;
}

/** The first round that is published at this time or later. */
export function firstRoundFrom(chain: DrandChain, time: number): number {
  return latestRound(chain, time - 1) + 1;
}
