import { lookup } from "./lookup.ts";

/** Anything that says which version of the contracts it is for, such as a deployment's `parameters`. */
export interface Versioned {
  /** The newest, unless given. */
  readonly version?: number | undefined;
}

/** The rules that differ between versions of the contracts, as the first has them. A deployed arena keeps its own for ever. */
const FIRST = {
  /** A cooldown counts from the end of the dispute window, and not from the settle. */
  restsAfterWindow: true,
  /** The rest that takes one from a bot's heat, in minutes of the ladder. */
  coolingMinutes: 24 * 60,
  /** A forged bot rests until the last of its parents would have been ready. */
  forgeKeepsRest: false,
  /** The range of average Power that one class of squads spans, unless the next generation comes first. */
  classWidth: Infinity,
  /** A lot decides a level bout, and not the bots' ids. */
  drawsLots: false,
  /** The Referee is handed the latest entry time among a battle's tickets, and not the time of its start. */
  timedByEntry: false,
  /** On a ladder, a high rating moves only against listed rivals. */
  needsListedRivals: false,
  /** On a ladder, a bout with an echo counts half, and a lead over one player's echoes is limited. */
  discountsEchoes: false,
};
export type Variant = Readonly<typeof FIRST>;

const THIRD: Variant = {
  restsAfterWindow: false,
  coolingMinutes: 3 * 60,
  forgeKeepsRest: true,
  classWidth: 4,
  drawsLots: true,
  timedByEntry: true,
  needsListedRivals: true,
  discountsEchoes: true,
};

const VARIANTS = [FIRST, FIRST, THIRD];

export const NEWEST_VERSION = VARIANTS.length;

export function variantOf({ version = NEWEST_VERSION }: Versioned = {}): Variant {
  return lookup(VARIANTS, version - 1, "version");
}

/** The time that a battle's Referee is handed. It sets Gauntlet's week and the bots' ages. */
export function refereeTimeOf(startedAt: number, entryTimes: readonly number[], terms?: Versioned): number {
  return variantOf(terms).timedByEntry ? Math.max(...entryTimes) : startedAt;
}
