import { zeroAddress } from "viem";
import { type Prices, PUBLIC_PARAMETERS, type TicketMode } from "#client";
import * as rules from "#rules";

export const TERMS = PUBLIC_PARAMETERS;
export const MINUTE = 60;
export const DAY = rules.DAY_SECONDS;
/** The 90 days from here are three whole seasons. */
export const OPENING = Date.UTC(2027, 0) / 1000;

export interface Bot extends rules.Traits {
  readonly id: number;
  readonly bornAt: number;
  weight: number;
  cooldown: rules.Cooldown;
  /** Until then it cannot move or be melted: it is entered, or its last battle or its birth can be disputed. */
  lockedUntil: number;
  /** Until then it cannot fight, however rested: it is entered, or it is a reward that can be disputed. */
  heldUntil: number;
}

/** One person, who moves bots freely among any wallets that it has. */
export interface Owner {
  readonly name: string;
  bots: Bot[];
  spent: bigint;
}

export interface Entry {
  readonly league: rules.League;
  readonly bots: readonly Bot[];
  readonly tactics: number;
  readonly mode: TicketMode;
  readonly wallet: string;
}

export interface Ticket<Person = Owner> extends rules.Ticket, rules.Entrant {
  readonly person: Person;
  readonly entry: Entry;
}

export interface Battle<Person = Owner> extends rules.Bracket {
  readonly league: rules.League;
  readonly startedAt: number;
  /** Those that paid, in the order of the entrants: four, or one against echoes. */
  readonly tickets: readonly Ticket<Person>[];
  /** Who entered each ticket or echo. A wild entrant has the zero address. */
  readonly wallets: rules.Four<string>;
}

type Echo = Ticket & rules.Echo;

/**
 * An arena of the newest version, with a public network's times and an honest keeper. It keeps the books, and leaves
 * every rule to `#rules`.
 */
export class Arena<Person extends Owner = Owner> {
  now = OPENING;
  queue: Ticket<Person>[] = [];
  readonly battles: Battle<Person>[] = [];
  readonly counts = { bought: 0, won: 0, forged: 0 };
  readonly rolls: rules.SeededRolls;
  readonly prices: Prices;
  readonly leagues: readonly rules.League[];
  readonly #pools = new Map<string, Echo[]>();
  #lastId = 0;

  constructor(leagues: readonly rules.League[], prices: Prices, seed: number) {
    this.leagues = leagues;
    this.prices = prices;
    this.rolls = new rules.SeededRolls(seed);
  }

  happens(chance: number): boolean {
    return this.rolls.next() < chance * 2 ** 32;
  }

  /** Gauntlet's line changes with it. */
  get week(): number {
    return Math.floor((this.now + rules.WEEK_OFFSET) / rules.WEEK_SECONDS);
  }

  isFree({ lockedUntil }: Bot): boolean {
    return lockedUntil <= this.now;
  }

  isReady(bot: Bot): boolean {
    return this.readyAt(bot) <= this.now;
  }

  readyAt({ heldUntil, cooldown }: Bot): number {
    return Math.max(heldUntil, cooldown.readyAt);
  }

  heatOf({ cooldown }: Bot): number {
    return rules.heatAt(cooldown, this.now, TERMS);
  }

  /** What these bots would enter as. */
  entrantOf(bots: readonly Bot[], tactics: number): rules.Echo {
    const fighters = bots.map((bot): rules.Fighter => {
      const { id, generation, modules, bornAt } = bot;
      return { id, generation, modules, bornAt, heat: this.heatOf(bot) };
    });
    return { squad: rules.squadOf(fighters), tactics, startedAt: this.now };
  }

  /** Adds a bot to the owner's, with no payment. */
  mint(owner: Owner, { generation, modules }: rules.Traits): Bot {
    const cooldown = { heat: 0, readyAt: this.now };
    const id = ++this.#lastId;
    const bot = { id, generation, modules, bornAt: this.now, weight: 0, cooldown, lockedUntil: 0, heldUntil: 0 };
    owner.bots.push(bot);
    return bot;
  }

  /** Buys the next starter, or one that it has waited for. */
  buyOne(owner: Owner, starter = rules.starterTraits(this.#lastId + 1)): Bot {
    owner.spent += this.prices.starterPrice;
    this.counts.bought++;
    return this.mint(owner, starter);
  }

  buy(owner: Owner, count: number): Bot[] {
    return Array.from({ length: count }, () => this.buyOne(owner));
  }

  forge(owner: Owner, parents: rules.Parents<Bot>, modules: readonly rules.ModuleId[]): Bot {
    const traits = rules.forgeTraits(parents, modules);
    const kept = owner.bots.filter((bot) => !parents.includes(bot) || !this.isFree(bot));
    if (kept.length !== owner.bots.length - parents.length) throw new Error(`${owner.name} cannot melt these bots.`);
    owner.bots = kept;
    owner.spent += this.prices.forgePrice;
    const [a, b, c] = parents;
    const forged = this.mint(owner, traits);
    forged.cooldown = rules.forgedCooldown([a.cooldown, b.cooldown, c.cooldown], this.now, TERMS);
    this.counts.forged++;
    return forged;
  }

  /** The ticket that this entry would be. */
  ticketOf(person: Person, entry: Entry): Ticket<Person> {
    const { squad, tactics } = this.entrantOf(entry.bots, entry.tactics);
    const league = this.leagues.indexOf(entry.league);
    const group = rules.groupOf(entry.bots.map(({ weight }) => weight));
    return { id: squad[0].id, league, owner: entry.wallet, group, enteredAt: this.now, squad, tactics, person, entry };
  }

  enter(person: Person, entry: Entry): void {
    for (const bot of entry.bots) {
      if (!this.isReady(bot)) throw new Error(`${person.name} cannot enter bot ${bot.id}, which is not ready.`);
      bot.lockedUntil = bot.heldUntil = Infinity;
    }
    person.spent += this.prices.entryFee;
    this.queue.push(this.ticketOf(person, entry));
  }

  get clock(): rules.QueueClock {
    return { now: this.now, spreadStep: TERMS.spreadStep };
  }

  get liveQueue(): Ticket<Person>[] {
    return this.queue.filter(({ entry }) => entry.mode !== "now");
  }

  /** The rivals that this ticket might get from its pool as it stands. */
  draw(league: rules.League, ticket: rules.Echo): rules.EchoDraw<Echo> {
    const pool = this.#poolOf(league, ticket);
    const setup = { ticket, poolSize: pool.length, poolFloor: TERMS.poolFloor, version: TERMS.version };
    const echoAt = (place: number): Echo => rules.lookup(pool, place, "place");
    return rules.drawBattle(league, setup, () => this.rolls, echoAt);
  }

  play(league: rules.League, inputs: rules.BattleInputs): rules.Bracket {
    return rules.playBracket(league, inputs, rules.simulatedLuck(this.rolls));
  }

  withLots(inputs: rules.BattleInputs): rules.BattleInputs {
    return rules.takeLots(inputs, this.rolls, TERMS);
  }

  /** Time passes. The keeper starts all that it can, live battles first, and has settled them a margin later. */
  pass(seconds: number): void {
    this.now += seconds;
    if (this.queue.length === 0) return;
    const foursomes = rules.matchTickets(this.liveQueue, this.clock);
    for (const tickets of foursomes) {
      const [a, b, c, d] = tickets;
      const inputs = this.withLots({ startedAt: this.#refereeTimeOf(tickets), entrants: tickets });
      this.#settle(inputs, { league: a.entry.league, tickets, wallets: [a.owner, b.owner, c.owner, d.owner] });
    }
    const matched = new Set(foursomes.flat());
    const unmatched = this.queue.filter((ticket) => !matched.has(ticket));
    const isDue = ({ entry: { mode }, enteredAt }: Ticket): boolean =>
      mode === "now" || (mode === "patient" && enteredAt + TERMS.patience <= this.now);
    const echoes = unmatched.filter(isDue).map((ticket) => this.#fightEchoes(ticket));
    // A ticket joins its pool with its result, so those that start together never meet.
    for (const echo of echoes) this.#poolOf(echo.entry.league, echo).push(echo);
    this.queue = unmatched.filter((ticket) => !isDue(ticket));
  }

  #refereeTimeOf(tickets: readonly Ticket[]): number {
    const entryTimes = tickets.map(({ enteredAt }) => enteredAt);
    return rules.refereeTimeOf(this.now, entryTimes, TERMS);
  }

  #poolOf(league: rules.League, { squad }: rules.Entrant): Echo[] {
    const key = `${league.rules} ${rules.classOf(squad, TERMS)}`;
    const pool = this.#pools.get(key) ?? [];
    this.#pools.set(key, pool);
    return pool;
  }

  /** Returns the echo that the ticket leaves. */
  #fightEchoes(ticket: Ticket<Person>): Echo {
    const { league } = ticket.entry;
    const echo = { ...ticket, startedAt: this.#refereeTimeOf([ticket]) };
    const { inputs, echoes } = this.draw(league, echo);
    const [a, b, c] = echoes;
    const wallets = [ticket.owner, a?.owner ?? zeroAddress, b?.owner ?? zeroAddress, c?.owner ?? zeroAddress] as const;
    this.#settle(inputs, { league, tickets: [ticket], wallets });
    return echo;
  }

  #settle(inputs: rules.BattleInputs, battle: Omit<Battle<Person>, keyof rules.Bracket | "startedAt">): void {
    const { league, tickets, wallets } = battle;
    const luck = rules.simulatedLuck(this.rolls);
    const { verdict, champion, bouts } = rules.playBracket(league, inputs, luck);
    const settledAt = this.now + TERMS.margin;
    const finalAt = settledAt + TERMS.disputeWindow;
    tickets.forEach(({ entry, squad }, entrant) => {
      entry.bots.forEach((bot, place) => {
        bot.weight += rules.weightOf(rules.recordOf(luck.seating, verdict, entrant));
        bot.cooldown = rules.cooldownAfter(rules.lookup(squad, place, "place").heat, settledAt, TERMS);
        bot.heldUntil = settledAt;
        bot.lockedUntil = finalAt;
      });
    });
    const winner = tickets[champion];
    if (winner) {
      const fighters = tickets.flatMap(({ squad }) => squad);
      const reward = this.mint(winner.person, rules.rollReward(`0x${this.rolls.next().toString(16)}`, fighters));
      reward.lockedUntil = reward.heldUntil = finalAt;
      this.counts.won++;
    }
    this.battles.push({ league, tickets, wallets, verdict, champion, bouts, startedAt: this.now });
  }
}
