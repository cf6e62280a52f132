import type { GasFigures } from "./version.ts";

/** What a battle costs with one bot a ticket, and for each more. */
const START = { live: [48_000n, 13_000n], echo: [42_000n, 16_000n] } as const;
const SETTLE = { live: [46_000n, 26_000n], echo: [26_000n, 7000n] } as const;

const NEW_WORD = 22_100n;
/** To read and to emit one more bot of a ticket. */
const GAS_A_BOT = 3250n;
/** To ask for the owners of all six pairs of tickets, as the arena does when their tags are alike. */
const GAS_FOR_ALIKE_TAGS = 26_000n;

function bySquad([first, eachMore]: readonly [bigint, bigint], squadSize: number): bigint {
  return first + eachMore * BigInt(squadSize - 1);
}

/** Measured on version 2. They serve for the live battles of version 1 too. */
export const GAS: GasFigures = {
  round: 150_000n,
  batch: 238_000n,
  // Its first result is then out of order, and its reward and battle ids may each open a word of a set.
  spareOfBatch: 3n * NEW_WORD,
  reward: 55_000n,
  start: (kind, squadSize) => bySquad(START[kind], squadSize),
  settle: (kind, squadSize) => bySquad(SETTLE[kind], squadSize),
  // The same centers may enter in the largest squads, from wallets whose tags are alike. An echo ticket may then be the
  // first of its pool, which takes two new words, and have wings, which take one.
  spareOfStart(kind, squadSize, largestSquad) {
    const moreBots = BigInt(largestSquad - squadSize);
    if (kind === "live") return 4n * moreBots * GAS_A_BOT + GAS_FOR_ALIKE_TAGS;
    return moreBots * GAS_A_BOT + (squadSize === 1 && moreBots > 0n ? 3n : 2n) * NEW_WORD;
  },
};
