import * as rules from "#rules";
import { maxBy, mean } from "../finding.ts";
import { type Arena, DAY, type Entry } from "./arena.ts";

/** What a player believes about one league. */
export interface Advice {
  /** What these modules are worth, in any unit. */
  readonly worthOf: (modules: readonly rules.ModuleId[]) => number;
  readonly tactics: number;
  readonly warRatings?: rules.WarRatings;
}

/** What anyone can see: unique modules are good, and the default tactics will do. */
export function commonSense(league: rules.League): Advice {
  return { worthOf: rules.uniqueCount, tactics: rules.defaultTactics(league) };
}

/** From how often each module won. One that was never tried is worth nothing. */
export function adviceOf(byModule: readonly number[], tactics: number): Advice {
  const worths = byModule.map((value) => value || 0);
  return { worthOf: (modules) => modules.reduce((sum, id) => sum + (worths[id] ?? 0), 0), tactics };
}

const TACTICS = [0, 30, 60].flatMap((fleeBelow) =>
  [0, 100].map((defendBelow) => rules.encodeTactics({ fleeBelow, defendBelow })),
);
const MODULES_BY_SLOT = rules.SLOTS.map((_, slot) => rules.modulesOf(slot));
const RECENT_BATTLES = 6000;
const BOUTS_A_TRIAL = 8;

/** What the Lab teaches this week: the best tactics, and then how each module does with them, against recent tickets. */
export function study(arena: Arena, league: rules.League, trials: number): Advice {
  const recent = arena.battles.slice(-RECENT_BATTLES).flatMap((it) => (it.league === league ? it.tickets : []));
  if (recent.length === 0) return commonSense(league);
  const shareWon = (modules: readonly rules.ModuleId[], tactics: number): number => {
    const rival = arena.rolls.oneOf(recent);
    const { generation, bornAt } = rival.squad[0];
    const squad = rival.squad.map(() => ({ modules }));
    const setting = { generation, startedAt: arena.now, days: Math.floor((arena.now - bornAt) / DAY), rivals: [rival] };
    return rules.judgeBuild(league, { squad, tactics }, setting, { runs: BOUTS_A_TRIAL, seed: arena.rolls.next() })
      .rate;
  };
  // Each slot is drawn by itself: among rewards, which have one each, a unique module would seem to add nothing.
  const builds = Array.from({ length: trials }, () => MODULES_BY_SLOT.map((modules) => arena.rolls.oneOf(modules).id));
  const sample = builds.slice(0, trials / TACTICS.length / 2);
  const tactics = rules.isGauntlet(league)
    ? maxBy(TACTICS, (tried) => mean(sample.map((modules) => shareWon(modules, tried))))
    : 0;
  const results = builds.map((modules) => ({ modules, share: shareWon(modules, tactics) }));
  const worths = rules.MODULES.map(({ id, slot }) =>
    mean(results.flatMap(({ modules, share }) => (modules[slot] === id ? share : []))),
  );
  return { ...adviceOf(worths, tactics), ...(rules.isWar(league) && { warRatings: rules.warRatingsOf(league) }) };
}

/** The best that the Forge can make of these parents. */
export function bestModules(parents: rules.Parents, { worthOf }: Advice): rules.ModuleId[] {
  const valueOf = (id: rules.ModuleId | undefined): number => (id === undefined ? -Infinity : worthOf([id]));
  const modules: rules.ModuleId[] = [];
  const uniques: { slot: number; id: rules.ModuleId; gain: number }[] = [];
  rules.SLOTS.forEach((_, slot) => {
    let common: rules.ModuleId | undefined, unique: rules.ModuleId | undefined;
    for (const parent of parents) {
      const id = rules.lookup(parent.modules, slot, "slot");
      if (rules.moduleOf(id).unique) unique = id;
      else if (valueOf(id) > valueOf(common)) common = id;
    }
    if (common !== undefined) modules[slot] = common;
    if (unique !== undefined) uniques.push({ slot, id: unique, gain: valueOf(unique) - valueOf(common) });
  });
  uniques.sort((a, b) => b.gain - a.gain);
  uniques.slice(0, rules.MAX_UNIQUE_MODULES).forEach(({ slot, id, gain }, rank) => {
    // One unique module must be kept, even at a loss.
    if (rank === 0 || gain > 0) modules[slot] = id;
  });
  return modules;
}

function winsAgainstPool(arena: Arena, { league, bots, tactics }: Entry): boolean {
  return arena.play(league, arena.draw(league, arena.entrantOf(bots, tactics)).inputs).champion === 0;
}

const RUNS_A_TRIAL = 20;

/** A player's trials of its entries against their pools, with the dice of the Lab and never those of a real battle. */
export class Notebook {
  readonly #notes = new Map<string, { titles: number; runs: number }>();

  /** The best odds first. Each trial goes to the entry that might be the best. */
  rank(arena: Arena, entries: readonly Entry[], trials: number): Entry[] {
    if (entries.length === 0) return [];
    const { week } = arena;
    const pages = entries.map((entry) => {
      const key = [week, entry.tactics, ...entry.bots.map(({ id }) => id)].join();
      // Until it is tried, an entry counts as having a fair share.
      const note = this.#notes.get(key) ?? { titles: RUNS_A_TRIAL / rules.FOURSOME, runs: RUNS_A_TRIAL };
      this.#notes.set(key, note);
      return { entry, note };
    });
    const hopeOf = ({ note }: (typeof pages)[number]): number => note.titles / note.runs + 1 / Math.sqrt(note.runs);
    for (let trial = 0; trial < trials; trial++) {
      const { entry, note } = maxBy(pages, hopeOf);
      for (let run = 0; run < RUNS_A_TRIAL; run++) note.titles += Number(winsAgainstPool(arena, entry));
      note.runs += RUNS_A_TRIAL;
    }
    return pages.sort((a, b) => b.note.titles / b.note.runs - a.note.titles / a.note.runs).map(({ entry }) => entry);
  }
}
