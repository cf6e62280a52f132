import type { BattleKind } from "../model/battle.ts";
import type { GasFigures } from "./version.ts";

const NEW_WORD = 22_100n;
/** To read and to emit one more bot of a ticket. */
const GAS_A_BOT = 3250n;
/** To ask for the owners of all six pairs of tickets, as the arena does when their tags are alike. */
const GAS_FOR_ALIKE_TAGS = 26_000n;

/** From what a battle of each kind costs with one bot a ticket, and for each more. */
function bySquad(costs: Readonly<Record<BattleKind, readonly [bigint, bigint]>>): GasFigures["start"] {
  return (kind, squadSize) => costs[kind][0] + costs[kind][1] * BigInt(squadSize - 1);
}

/** Measured on version 2. They serve for the live battles of version 1 too. */
export const GAS_2: GasFigures = {
  round: 150_000n,
  batch: 238_000n,
  // Its first result is then out of order, and its reward and battle ids may each open a word of a set.
  spareOfBatch: 3n * NEW_WORD,
  reward: 55_000n,
  start: bySquad({ live: [48_000n, 13_000n], echo: [42_000n, 16_000n] }),
  settle: bySquad({ live: [46_000n, 26_000n], echo: [26_000n, 7000n] }),
  // The same centers may enter in the largest squads, from wallets whose tags are alike. An echo ticket may then be the
  // first of its pool, which takes two new words, and have wings, which take one.
  spareOfStart(kind, squadSize, largestSquad) {
    const moreBots = BigInt(largestSquad - squadSize);
    if (kind === "live") return 4n * moreBots * GAS_A_BOT + GAS_FOR_ALIKE_TAGS;
    return moreBots * GAS_A_BOT + (squadSize === 1 && moreBots > 0n ? 3n : 2n) * NEW_WORD;
  },
};

/** To read, to store and to emit one more bot of a ticket, in version 3, but for the word that it is stored in. */
const GAS_A_WING = 5000n;
const WINGS_A_WORD = 7;

/** Measured on version 3, in Classic and War. A live Gauntlet battle stores one more word, which is within the spare. */
export const GAS_3: GasFigures = {
  round: 150_000n,
  batch: 250_000n,
  spareOfBatch: 3n * NEW_WORD,
  reward: 34_000n,
  start: bySquad({ live: [82_000n, 37_000n], echo: [44_000n, 15_000n] }),
  settle: bySquad({ live: [42_000n, 32_000n], echo: [26_000n, 9000n] }),
  // The same centers may enter in the largest squads, or with tactics. Each needs words that the estimate had not.
  spareOfStart(kind, squadSize, largestSquad) {
    const tickets = kind === "live" ? 4 : 1;
    const wordsFor = (size: number): number => Math.ceil((tickets * (size - 1)) / WINGS_A_WORD);
    const moreWords = wordsFor(largestSquad) - wordsFor(squadSize) + (kind === "live" ? 1 : 0);
    return BigInt(tickets * (largestSquad - squadSize)) * GAS_A_WING + BigInt(moreWords) * NEW_WORD;
  },
};
