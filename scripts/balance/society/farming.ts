import * as rules from "#rules";
import { maxBy, Rate } from "../finding.ts";
import { type Advice, adviceOf, bestModules } from "./advice.ts";
import { Arena, type Bot, DAY, MINUTE, type Owner, TERMS } from "./arena.ts";
import type { Setting } from "./simulate.ts";

// A farmer with an arena to itself, whose pools hold only wild entrants and what it puts there. It starts with nothing.

export interface Plan {
  readonly name: string;
  /** How many squads it keeps. A lone one never meets itself: an echo with one of the ticket's own bots turns wild. */
  readonly squads: number;
  /** How many times it works out the best reply to its pool. */
  readonly builds: number;
  /** A small farm is run many times, so that its figure is not luck. */
  readonly farms: number;
  /** It gets each bot of a design at once, for three starters and a forging, however many it would really take. */
  readonly shortCut?: true;
}

export const PLANS: readonly Plan[] = [
  { name: "one squad", squads: 1, builds: 1, farms: 8 },
  { name: "one squad", squads: 1, builds: 1, farms: 8, shortCut: true },
  { name: "alternating builds", squads: 6, builds: 5, farms: 1 },
  { name: "alternating builds", squads: 3, builds: 3, farms: 1, shortCut: true },
];

/** A bot's heat falls by one in this time. */
const COOLING = rules.variantOf(TERMS).coolingMinutes * TERMS.cooldownMinute;
const RESTED_HEAT = 1;
/** Near the end, heat no longer needs to fall. */
const LAST_HOURS = 3;
const SEARCH_RUNS = 1500;
const TRIALS_A_RUN = 25;
/** Starters follow from their ids, so it waits for the best of about a day's sales in the society. */
const STARTERS_SEEN = 50;
/** Of its newest bots. It has weighed the older ones many times. */
const SPARES_SEEN = 40;
const SPARES_WEIGHED = 6;

interface Design {
  readonly best: rules.Entrant;
  /** For each place in the squad. A module's worth is the share of bouts that it wins there. */
  readonly places: readonly Advice[];
}

/** The best reply to a pool, and what each step towards it is worth, from bouts of bots that are half way there. */
function designOf(arena: Arena, league: rules.League, generation: number, days: number, runs: number): Design {
  const randomModules = (): rules.ModuleId[] => rules.takeRewardModules(arena.rolls);
  const peers = Array.from({ length: league.squadSize }, () =>
    arena.mint({ name: "peer", bots: [], spent: 0n }, { generation, modules: randomModules() }),
  );
  const rivals = Array.from({ length: runs }, () => arena.draw(league, arena.entrantOf(peers, 0)).inputs.entrants[1]);
  const setting = { generation, startedAt: arena.now, days: days / 2, rivals };
  const best = rules.bestBuild(league, setting, { runs, seed: arena.rolls.next() }).entrant;
  const halfWay = (bot: rules.Fighter): rules.Fighter => ({
    ...bot,
    modules: randomModules().map((id, slot) => (arena.happens(0.5) ? id : rules.lookup(bot.modules, slot, "slot"))),
  });
  const wins = best.squad.map(() => rules.MODULES.map(() => new Rate()));
  for (let run = 0; run < runs * TRIALS_A_RUN; run++) {
    const squad = best.squad.map(halfWay);
    const someDay = { ...setting, startedAt: arena.now + arena.rolls.take(Math.ceil(days)) * DAY };
    const won = arena.happens(
      rules.judgeBuild(league, { ...best, squad }, someDay, { runs: 1, seed: arena.rolls.next() }).rate,
    );
    squad.forEach(({ modules }, place) => modules.forEach((id) => wins[place]?.[id]?.add(won)));
  }
  const places = wins.map((byModule) =>
    adviceOf(
      byModule.map(({ value }) => value),
      best.tactics,
    ),
  );
  return { best, places };
}

class Farm {
  readonly arena: Arena;
  readonly farmer: Owner = { name: "farmer", bots: [], spent: 0n };
  readonly #league: rules.League;
  readonly #plan: Plan;
  #squads: Bot[][] = [];
  readonly #forgesAt = new WeakMap<Bot[], number>();

  constructor(arena: Arena, league: rules.League, plan: Plan) {
    this.arena = arena;
    this.#league = league;
    this.#plan = plan;
  }

  get generation(): number {
    const generations = Map.groupBy(this.#squads.flat(), ({ generation }) => generation);
    return maxBy([...generations], ([, { length }]) => length)[0];
  }

  /** Each squad fights whenever it has rested, and once a day is first forged closer to the design where that pays. */
  work(design: Design, days: number, isLast: boolean): void {
    const { arena, farmer } = this;
    const { squads, shortCut } = this.#plan;
    if (shortCut || this.#squads.length === 0)
      this.#squads = Array.from({ length: squads }, () => this.#newSquad(design));
    const endsAt = arena.now + days * DAY;
    for (let left = days * DAY; left > 0; left = endsAt - arena.now) {
      const heat = isLast && left < LAST_HOURS * 60 * MINUTE ? rules.MAX_HEAT : RESTED_HEAT;
      const isRested = (bot: Bot): boolean => arena.isReady(bot) && arena.heatOf(bot) <= heat;
      for (const squad of this.#squads.filter((bots) => bots.every(isRested))) {
        const forges = !shortCut && (this.#forgesAt.get(squad) ?? 0) <= arena.now;
        if (forges) this.#forgesAt.set(squad, arena.now + DAY);
        (forges ? design.places : []).forEach(
          (advice, place) =>
            (squad[place] = this.#improved(rules.lookup(squad, place, "place"), advice, left / COOLING)),
        );
        if (!squad.every(isRested)) continue;
        const { tactics } = design.best;
        arena.enter(farmer, { league: this.#league, bots: [...squad], tactics, mode: "now", wallet: farmer.name });
      }
      arena.pass(MINUTE);
      const restedAt = (bot: Bot): number => arena.readyAt(bot) + Math.max(0, bot.cooldown.heat - heat) * COOLING;
      const nextAt = Math.min(endsAt, ...this.#squads.map((bots) => Math.max(...bots.map(restedAt))));
      arena.pass(Math.max(0, nextAt - arena.now));
    }
  }

  #newSquad({ best, places }: Design): Bot[] {
    const { arena, farmer } = this;
    if (!this.#plan.shortCut) return places.map(({ worthOf }) => arena.buyOne(farmer, this.#bestStarter(worthOf)));
    farmer.spent += BigInt(best.squad.length) * (3n * arena.prices.starterPrice + arena.prices.forgePrice);
    return best.squad.map((traits) => arena.mint(farmer, traits));
  }

  #bestStarter(worthOf: Advice["worthOf"]): rules.Traits {
    const starters = Array.from({ length: STARTERS_SEEN }, () => rules.takeCommonModules(this.arena.rolls));
    return { generation: rules.STARTER_GENERATION, modules: maxBy(starters, worthOf) };
  }

  /** Melts the bot with two spares, or with one and a new starter, if the titles that this adds are worth its price. */
  #improved(bot: Bot, advice: Advice, battlesLeft: number): Bot {
    const { arena, farmer } = this;
    if (!arena.isFree(bot)) return bot;
    const gainOf = (a: rules.Traits, b: rules.Traits): number =>
      advice.worthOf(bestModules([bot, a, b], advice)) - advice.worthOf(bot.modules);
    const inUse = new Set([bot, ...this.#squads.flat()]);
    const spares = farmer.bots
      .slice(-SPARES_SEEN)
      .filter((spare) => !inUse.has(spare) && arena.isFree(spare) && arena.isReady(spare))
      .map((spare) => ({ spare, gain: gainOf(spare, spare) }))
      .sort((a, b) => b.gain - a.gain)
      .slice(0, SPARES_WEIGHED)
      .map(({ spare }) => spare);
    const starter = this.#bestStarter((modules) => gainOf(bot, { generation: 0, modules }));
    const forgePrice = Number(arena.prices.forgePrice) / Number(arena.prices.starterPrice);
    const options = spares
      .flatMap((a, at) => [undefined, ...spares.slice(0, at)].map((b) => ({ a, b })))
      // Squads that fill a pool for each other must stay in its class.
      .filter(
        ({ a, b }) => this.#squads.length === 1 || rules.forgedGeneration([bot, a, b ?? starter]) <= bot.generation,
      )
      .map(({ a, b }) => ({ a, b, profit: gainOf(a, b ?? starter) * battlesLeft - forgePrice - (b ? 0 : 1) }));
    const best = options.length > 0 ? maxBy(options, ({ profit }) => profit) : undefined;
    if (!best || best.profit <= 0) return bot;
    const parents = [bot, best.a, best.b ?? arena.buyOne(farmer, starter)] as const;
    return this.#improved(arena.forge(farmer, parents, bestModules(parents, advice)), advice, battlesLeft);
  }
}

export interface Harvest {
  readonly strategy: string;
  readonly league: rules.League;
  /** On starters, entries and forging. */
  readonly spent: bigint;
  /** Those that it melted count too. */
  readonly rewards: number;
}

export function harvestOf(league: rules.League, plan: Plan, { prices, days, scale, seed }: Setting): Harvest {
  const { builds, farms } = plan;
  const [runs, lifetime] = [Math.ceil(SEARCH_RUNS * scale), days / builds];
  const seeds = new rules.SeededRolls(seed);
  const newArena = (): Arena => new Arena([league], prices, seeds.next());
  const againstWild = designOf(newArena(), league, rules.STARTER_GENERATION - 1, lifetime, runs);
  const harvest = { strategy: plan.name, league, spent: 0n, rewards: 0 };
  for (let count = 0; count < farms * scale; count++) {
    const farm = new Farm(newArena(), league, plan);
    for (let build = 0; build < builds; build++) {
      const design = build === 0 ? againstWild : designOf(farm.arena, league, farm.generation, lifetime, runs);
      farm.work(design, lifetime, build === builds - 1);
    }
    harvest.spent += farm.farmer.spent;
    harvest.rewards += farm.arena.counts.won;
  }
  return harvest;
}
