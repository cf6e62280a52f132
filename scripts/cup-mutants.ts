const CUPS = { file: "contracts/Cups.sol", test: "test/contracts/cups/random-play.test.ts" };

/** Faults put into Cups on purpose, each with the invariant that must notice it. */
export const CUP_MUTANTS = [
  {
    ...CUPS,
    fault: "a cup's pot counts the stakes of its empty places",
    invariant: "the balance covers all that is owed",
    sound: "uint256(cup.terms.stake) * cup.progress.entryCount",
    broken: "uint256(cup.terms.stake) * cup.terms.places",
  },
  {
    ...CUPS,
    fault: "a pause stops a cup's draw",
    invariant: "every cup ends",
    sound: "require(cup.hasOpeningEnded(), OpeningNotEnded(cupId));",
    broken: "require(cup.hasOpeningEnded() && !arena.paused(), OpeningNotEnded(cupId));",
  },
  {
    ...CUPS,
    fault: "a cup's credit can be withdrawn again",
    invariant: "each wei leaves once",
    sound: "creditOf[msg.sender] = 0;",
    broken: "",
  },
] as const;
