export * from "./bots.ts";
export {
  abilityValue,
  adjustedStat,
  bwa,
  degradeAsBoost,
  lineupStat,
  type RatedBot,
  type RatedCombo,
  standardised,
} from "./formulas.ts";
export * from "./search.ts";
