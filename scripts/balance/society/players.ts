import type { TicketMode } from "#client";
import * as rules from "#rules";
import { maxBy, shareOf } from "../finding.ts";
import { type Advice, bestModules, commonSense, Notebook } from "./advice.ts";
import type { Arena, Bot, Entry, Owner } from "./arena.ts";

export interface Kind {
  readonly name: string;
  /** How many there are in a society of 500. */
  readonly count: number;
  readonly visitsADay: number;
  /** A visit lasts for so many rounds, or for an evening if that ends first. */
  readonly roundsAVisit: number;
  readonly ticketsARound: number;
  /** The share of visits on which it follows the week's study. Each player has its own, from this range. */
  readonly care: rules.Pair<number>;
  /** Which three it melts, out of its free bots. Both lists come best first. */
  readonly melts?: (spares: readonly Bot[], regulars: readonly Bot[], advice: Advice) => readonly Bot[];
  /** Its best bots, enough for so many squads, are its regulars. The rest are spares. */
  readonly squadsKept: number;
  /** It always enters in this way. */
  readonly mode?: TicketMode;
  readonly joinsOnDay?: number;
  readonly plays: (visit: Visit) => void;
}

export interface Player extends Owner {
  readonly kind: Kind;
  readonly league: rules.League;
  readonly care: number;
  readonly mode: TicketMode;
  readonly notebook: Notebook;
}

export interface Visit {
  readonly arena: Arena;
  readonly player: Player;
  readonly advice: Advice;
  readonly careful: boolean;
  readonly endsAt: number;
  /** How many it has played. */
  rounds: number;
}

const EVENING = 3 * 3600;

/** Above this heat, a careful player lets a bot rest. */
const CAREFUL_HEAT = 1;

/** The best first: by modules for a careful player, since echoes are of the ticket's class, and else by generation. */
function ranked({ advice, careful }: Visit, bots: readonly Bot[]): Bot[] {
  return bots
    .map((bot) => ({ bot, worth: advice.worthOf(bot.modules) }))
    .sort((a, b) => (careful ? 0 : a.bot.generation - b.bot.generation) || b.worth - a.worth)
    .map(({ bot }) => bot);
}

function entriesOf({ player, advice }: Visit, bots: readonly Bot[]): Entry[] {
  const { league, mode, name } = player;
  return Array.from({ length: Math.floor(bots.length / league.squadSize) }, (_, squad) => ({
    league,
    bots: bots.slice(squad * league.squadSize, (squad + 1) * league.squadSize),
    tactics: advice.tactics,
    mode,
    wallet: name,
  }));
}

function isFit({ arena, careful }: Visit, bot: Bot): boolean {
  return arena.isReady(bot) && (!careful || arena.heatOf(bot) <= CAREFUL_HEAT);
}

function readyBots(visit: Visit): Bot[] {
  const fit = visit.player.bots.filter((bot) => isFit(visit, bot));
  return ranked(visit, fit);
}

/** The tickets that it could enter, the best first. It buys starters if it has too few for a visit's first round. */
function choicesOf(visit: Visit): Entry[] {
  const { arena, player, rounds } = visit;
  const ready = readyBots(visit);
  const needed = rounds === 0 ? player.kind.ticketsARound * player.league.squadSize : 0;
  return entriesOf(visit, [...ready, ...arena.buy(player, Math.max(0, needed - ready.length))]);
}

function enterBest(visit: Visit): void {
  const { arena, player } = visit;
  for (const entry of choicesOf(visit).slice(0, player.kind.ticketsARound)) arena.enter(player, entry);
}

const SQUADS_WEIGHED = 8;
const TRIALS_A_VISIT = 16;
/** A player looks no further than so many of its best squads. */
const SQUADS_SEEN = 12;

/** In War, the same bots in the lineups that the page rates best: the best of all, then the best of the rest. */
function lineUp({ warRatings }: Advice, entries: readonly Entry[]): readonly Entry[] {
  if (!warRatings) return entries;
  let left = entries.slice(0, SQUADS_SEEN).flatMap(({ bots }) => bots);
  return entries.slice(0, SQUADS_WEIGHED).map((entry) => {
    const { squad } = rules.lookup(warRatings.bestSquads(left), 0, "squad");
    left = left.filter((bot) => !squad.includes(bot));
    return { ...entry, bots: squad };
  });
}

/** It tries squads against their pools as a visit begins, and picks by its notes. */
function enterByOdds(visit: Visit): void {
  const { arena, player, advice } = visit;
  // Gauntlet has so much luck that a visit's trials say less than the week's study.
  if (rules.isGauntlet(player.league)) return enterBest(visit);
  const choices = lineUp(advice, choicesOf(visit)).slice(0, SQUADS_WEIGHED);
  let left = player.kind.ticketsARound;
  for (const entry of player.notebook.rank(arena, choices, visit.rounds === 0 ? TRIALS_A_VISIT : 0)) {
    if (entry.bots.every((bot) => arena.isReady(bot)) && left-- > 0) arena.enter(player, entry);
  }
}

function oddsAgainst({ arena }: Visit, entry: Entry, waiting: readonly rules.Entrant[], runs: number): number {
  const rival = (place: number): rules.Entrant => rules.lookup(waiting, place, "rival");
  const entrants = [arena.entrantOf(entry.bots, entry.tactics), rival(0), rival(1), rival(2)] as const;
  const inputs = { startedAt: arena.now, entrants };
  return shareOf(runs, () => arena.play(entry.league, arena.withLots(inputs)).champion === 0);
}

const READERS_RUNS = 24;
/** Against squads that are meant to lose, few are enough. */
const FEEDERS_RUNS = 4;
const WORTH_POUNCING = 0.4;

/** It completes a waiting bracket if the odds are good, with the squad that has the best. */
export function pounce(visit: Visit): void {
  const { arena, player } = visit;
  const queue = arena.liveQueue.filter(({ entry }) => entry.league === player.league);
  if (queue.length < rules.FOURSOME - 1) return;
  const [best] = entriesOf(visit, readyBots(visit))
    .slice(0, SQUADS_SEEN)
    .flatMap((entry) => {
      const waiting = rules.foursomeWith(arena.ticketOf(player, entry), queue, arena.clock)?.slice(1);
      return waiting ? [{ entry, waiting }] : [];
    })
    .slice(0, SQUADS_WEIGHED)
    .map(({ entry, waiting }) => ({ entry, odds: oddsAgainst(visit, entry, waiting, READERS_RUNS) }))
    .sort((a, b) => b.odds - a.odds);
  if (best && best.odds >= WORTH_POUNCING) arena.enter(player, best.entry);
}

/** Four wallets enter at once, in a group where no stranger waits. The three weakest squads are to lose to the first. */
function fillBracket(visit: Visit, batchOfWallets = 0): void {
  const { arena, player } = visit;
  const { league } = player;
  const isPrivate = (group: number): boolean =>
    arena.liveQueue.every((ticket) => {
      const { low, high } = rules.spreadOf(ticket, arena.clock);
      return ticket.entry.league !== league || group < low || group > high;
    });
  // A bot that changes wallets must be out of its window.
  const movable = readyBots(visit).filter((bot) => arena.isFree(bot));
  const strongestFirst = movable.sort((a, b) => a.generation - b.generation);
  const groups = Map.groupBy(strongestFirst, ({ weight }) => rules.groupOf([weight]));
  const needed = rules.FOURSOME * league.squadSize;
  const bots = [...groups].find(([group, { length }]) => length >= needed && isPrivate(group))?.[1];
  if (!bots) {
    // New starters are of group 0.
    if (visit.rounds === 0) arena.buy(player, Math.max(0, needed - (groups.get(0)?.length ?? 0)));
    return;
  }
  const entries = entriesOf(visit, bots);
  const tactics = rules.isGauntlet(league) ? rules.encodeTactics({ fleeBelow: 100, defendBelow: 0 }) : 0;
  const losers = entries
    .splice(1 - rules.FOURSOME)
    .map((entry, place) => ({ ...entry, tactics, wallet: `${player.name}/${batchOfWallets}/${place}` }));
  const waiting = losers.map(({ bots, tactics }) => arena.entrantOf(bots, tactics));
  const winner = maxBy(entries.slice(0, SQUADS_WEIGHED), (entry) => oddsAgainst(visit, entry, waiting, FEEDERS_RUNS));
  for (const entry of [winner, ...losers]) arena.enter(player, entry);
}

/** Three of the worst generation that has three, which make a better one. */
function upwards(spares: readonly Bot[]): readonly Bot[] {
  const generations = [...Map.groupBy(spares, ({ generation }) => generation)].sort(([a], [b]) => b - a);
  return generations.find(([, { length }]) => length >= 3)?.[1] ?? [];
}

const SPARES_WEIGHED = 7;

/**
 * Two spares go into whichever regular gains most by their modules, whatever that does to its generation.
 * A bot with two unique modules is never a donor, as another week may want it.
 */
function forModules(spares: readonly Bot[], regulars: readonly Bot[], advice: Advice): readonly Bot[] {
  const donors = spares
    .filter(({ modules }) => rules.uniqueCount(modules) < rules.MAX_UNIQUE_MODULES)
    .slice(-SPARES_WEIGHED);
  const triples = regulars.flatMap((regular) =>
    donors.flatMap((a, first) => donors.slice(0, first).map((b) => [regular, a, b] as const)),
  );
  if (triples.length === 0) return [];
  return maxBy(triples, (parents) => advice.worthOf(bestModules(parents, advice)) - advice.worthOf(parents[0].modules));
}

function forgeSpares(visit: Visit): void {
  const { arena, player, advice } = visit;
  const { melts, squadsKept } = player.kind;
  if (!melts) return;
  const regulars = ranked(visit, player.bots);
  const spares = regulars.splice(squadsKept * player.league.squadSize);
  const free = (bots: readonly Bot[]): Bot[] => bots.filter((bot) => arena.isFree(bot));
  const [a, b, c] = melts(free(spares), free(regulars), advice);
  if (a && b && c) arena.forge(player, [a, b, c], bestModules([a, b, c], advice));
}

export function visitOf(arena: Arena, player: Player, studied: Advice): Visit {
  const careful = arena.happens(player.care);
  const advice = careful ? studied : commonSense(player.league);
  return { arena, player, careful, advice, endsAt: arena.now + EVENING, rounds: 0 };
}

export function isOver({ arena, player, endsAt, rounds }: Visit): boolean {
  return rounds >= player.kind.roundsAVisit || arena.now >= endsAt;
}

/** It comes back as soon as its tickets have fought and it has a squad that is fit. */
function canPlayOn(visit: Visit): boolean {
  const { arena, player } = visit;
  if (arena.queue.some(({ person }) => person === player)) return false;
  let missing = player.league.squadSize;
  return player.bots.some((bot) => isFit(visit, bot) && --missing === 0);
}

/** Plays the visit's next round, if it can. */
export function play(visit: Visit): void {
  if (visit.rounds > 0 && !canPlayOn(visit)) return;
  forgeSpares(visit);
  visit.player.kind.plays(visit);
  visit.rounds++;
}

const CASUAL = {
  visitsADay: 0.25,
  roundsAVisit: 4,
  ticketsARound: 1,
  squadsKept: 1,
  care: [0, 0.5],
  plays: enterBest,
} as const;
/** Seven rounds are all that one bot can fight in an evening. */
const HEAVY = { ...CASUAL, visitsADay: 0.4, roundsAVisit: 7, ticketsARound: 2, squadsKept: 4, care: [0, 0.8] } as const;
const EXPERT = { ...HEAVY, care: [1, 1], plays: enterByOdds, melts: forModules, squadsKept: 12 } as const;
const FEEDER = { ...HEAVY, count: 3, care: [1, 1], visitsADay: 2, roundsAVisit: 4, mode: "live" } as const;

export const KINDS = {
  casual: { ...CASUAL, name: "casual, never forges", count: 207 },
  casualForger: { ...CASUAL, name: "casual, forges", count: 140, melts: upwards },
  heavy: { ...HEAVY, name: "heavy, never forges", count: 39 },
  heavyForger: { ...HEAVY, name: "heavy, forges", count: 66, melts: upwards },
  /** Between visits it also watches the queue, and pounces. */
  reader: { ...HEAVY, name: "queue reader", count: 15, ticketsARound: 1, melts: upwards, mode: "patient" },
  skilled: { ...EXPERT, name: "skilled", count: 21, mode: "now" },
  /** The society's mean is under three tickets a day, and its mean care about 0.3. */
  tireless: {
    ...HEAVY,
    name: "average, ten times the entries",
    count: 3,
    visitsADay: 2,
    squadsKept: 18,
    care: [0.3, 0.3],
    melts: upwards,
    mode: "patient",
  },
  echoFarmer: { ...EXPERT, name: "echo farmer", count: 3, visitsADay: 2, squadsKept: 30, mode: "now" },
  fourWallets: { ...FEEDER, name: "four-wallet farmer", plays: fillBracket },
  /** Its three losing wallets are new in every battle, so no rival ever has a history with its own. */
  freshWallets: { ...FEEDER, name: "fresh-wallet farmer", plays: (visit) => fillBracket(visit, visit.arena.now) },
  newcomer: { ...CASUAL, name: "newcomer", count: 50, roundsAVisit: 6, ticketsARound: 3, joinsOnDay: 60 },
} as const satisfies Record<string, Kind>;

/** Most press the page's Start, which enters with patience. */
const MODES: readonly TicketMode[] = [...Array<TicketMode>(7).fill("patient"), "now", "now", "live"];

/** Each kind is spread evenly over the leagues, and has at least one player in each. */
export function populate(arena: Arena, leagues: readonly rules.League[], scale: number): Player[] {
  return Object.values<Kind>(KINDS).flatMap((kind) =>
    Array.from({ length: Math.max(leagues.length, Math.round(kind.count * scale)) }, (_, number) => ({
      name: `${kind.name} ${number + 1}`,
      kind,
      league: rules.lookup(leagues, number % leagues.length, "league"),
      care: kind.care[0] + ((kind.care[1] - kind.care[0]) * arena.rolls.take(101)) / 100,
      mode: kind.mode ?? arena.rolls.oneOf(MODES),
      notebook: new Notebook(),
      bots: [],
      spent: 0n,
    })),
  );
}
