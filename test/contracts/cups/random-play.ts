import { expect } from "chai";
import type { Address } from "viem";
import * as lib from "#client";
import { NEWEST_LEAGUES, SeededRolls } from "#rules";
import * as chain from "./chain.ts";
import { admin, client, deployment, keeper, now, waitUntil } from "./chain.ts";
import { Table } from "./table.ts";

export const COVERED = "the balance covers all that is owed";
export const ENDS = "every cup ends";
export const ONCE = "each wei leaves once";
export const VIEWS = "events, views and the library tell one story";
export const NAMED = "an action fails only with a named error";

const STEPS = 130;
const MOST_LIVE = 3;
const PEOPLE = [...chain.players.slice(0, 6), keeper];
const connection = { client, deployment };
const sum = (amounts: Iterable<bigint>) => [...amounts].reduce((total, wei) => total + wei, 0n);

function add<Key>(totals: Map<Key, bigint>, key: Key, wei: bigint) {
  totals.set(key, (totals.get(key) ?? 0n) + wei);
}

/** Random acts by hosts, entrants, a keeper and the admin, with books that are kept from transactions and events alone. */
export class Play {
  /** The first breach of each rule. */
  readonly breaches = new Map<string, Error>();
  readonly done = new Set<string>();
  readonly folded = new Map<number, lib.Cup>();
  readonly #seed: number;
  readonly #rolls: SeededRolls;
  readonly #tables: Table[] = [];
  /** What each cup was paid, less what it has refunded and credited. */
  readonly #held = new Map<number, bigint>();
  /** What each account was credited, less what it has withdrawn. */
  readonly #credit = new Map<Address, bigint>();
  #paused = false;

  constructor(seed: number) {
    this.#seed = seed;
    this.#rolls = new SeededRolls(seed);
  }

  #pick<Item>(items: readonly Item[]) {
    return items[this.#rolls.int("pick", 0, items.length - 1)];
  }

  #oneIn(count: number) {
    return this.#rolls.int("chance", 1, count) === 1;
  }

  async #check(rule: string, check: () => unknown) {
    try {
      await check();
    } catch (cause) {
      const error = new Error(`Broken: ${rule}. Replay with SEED=${this.#seed} RUNS=1.`, { cause });
      if (!this.breaches.has(rule)) this.breaches.set(rule, error);
    }
  }

  readonly #send = async (from: Address, call: lib.Call) => {
    const receipt = await chain.send(from, call);
    const events = lib.cupEventsIn(deployment, receipt.logs);
    for (const event of events) {
      if (event.eventName === "CupCreditWithdrawn") {
        add(this.#credit, event.args.account, -event.args.amount);
        continue;
      }
      const { cupId } = event.args;
      if (event === events[0]) add(this.#held, cupId, call.value);
      if (event.eventName === "CupLeft") add(this.#held, cupId, -event.args.refund);
      if (event.eventName === "CupCredited") {
        add(this.#held, cupId, -event.args.amount);
        add(this.#credit, event.args.account, event.args.amount);
      }
      this.folded.set(cupId, lib.applyCupEvent(deployment, this.folded.get(cupId), event, now()));
    }

    const end = events.findIndex(({ eventName }) => eventName === "CupWon" || eventName === "CupCalledOff");
    if (end >= 0) await this.#check(VIEWS, () => this.#checkPayouts(events.slice(end)));
    return receipt;
  };

  #checkPayouts(events: readonly any[]) {
    const credited = new Map<Address, bigint>();
    for (const { args } of events.slice(1)) add(credited, args.account, args.amount);
    const payouts = lib.payoutsOf(deployment, this.folded.get(events[0].args.cupId)!);
    expect(new Map(payouts.map(({ account, pot, refund }) => [account, pot + refund]))).to.deep.equal(credited);
  }

  #live() {
    return this.#tables.filter(({ id }) => this.folded.get(id)!.endedAt === undefined);
  }

  async #host() {
    const table = new Table({
      league: this.#pick(NEWEST_LEAGUES).key,
      format: this.#pick(lib.CUP_FORMATS),
      places: this.#pick([2, 3, 5, 7]),
      closesAt: now() + this.#pick([600, chain.DAY]),
      stake: this.#pick([0n, 1001n, 10n ** 16n]),
      prize: this.#pick([0n, 777n]),
      hostPaysFees: this.#oneIn(3),
    });
    table.send = this.#send;
    const host = this.#pick(PEOPLE);
    await table.host(host, this.#oneIn(2) ? await table.seal(host) : undefined);
    this.#tables.push(table);
  }

  #acts(table: Table): Record<string, () => Promise<unknown>> {
    const cup = this.folded.get(table.id)!;
    const inside = cup.entries.map(({ entrant }) => entrant);
    const [anyone, entrant] = [this.#pick(PEOPLE), this.#pick(inside) ?? keeper];
    const outsider = this.#pick(PEOPLE.filter((person) => !inside.includes(person))) ?? anyone;
    const twist = this.#oneIn(5) ? { tactics: 60_000 } : {};
    const { step, until, giveUpAt } = lib.cupStageOf(deployment, cup, now());
    const some = inside.filter(() => !this.#oneIn(4));
    return {
      enter: () => table.enter(outsider, twist),
      change: () => table.change(entrant, twist),
      leave: () => table.leave(entrant),
      open: () => table.open(some, { from: anyone, withRound: now() >= table.unlocksAt && !this.#oneIn(3) }),
      draw: () => table.draw(this.#pick([keeper, anyone])),
      judge: () => (cup.seedRound ? table.judge(cup.verdicts.length + this.#pick([1, 1, 9]), anyone) : table.draw()),
      callOff: () => table.callOff(this.#pick([cup.host, anyone])),
      wait: () => waitUntil(until ?? step?.anyoneFrom ?? now()),
      giveUp: () => waitUntil(giveUpAt ?? now()).then(() => table.callOff(anyone)),
      withdraw: () => this.#send(anyone, lib.withdrawCupCreditCall(deployment, anyone)),
      pause: () => this.#setPaused(!this.#paused),
    };
  }

  async #setPaused(paused: boolean) {
    if (paused !== this.#paused) await chain.send(admin, lib.arenaCall(deployment, paused ? "pause" : "unpause", []));
    this.#paused = paused;
  }

  /** Mostly what the stage allows, and now and then anything. */
  #chooseAct(table: Table, names: readonly string[]) {
    if (this.#paused && this.#oneIn(3)) return "pause";
    if (this.#oneIn(5)) return this.#pick(names);
    const timely = {
      entering: [...Array<string>(9).fill("enter"), "change", "leave", "wait"],
      sealed: ["open", "wait"],
      opening: ["open", "open", "wait"],
      drawing: ["draw"],
      judging: ["judge"],
      won: ["withdraw"],
      "called-off": ["callOff"],
    };
    return this.#pick(timely[lib.cupStageOf(deployment, this.folded.get(table.id)!, now()).name]);
  }

  async #step() {
    const live = this.#live();
    const table = live.length < MOST_LIVE && this.#oneIn(8) ? undefined : live.at(this.#oneIn(4) ? -1 : 0);
    const acts = table ? this.#acts(table) : { host: () => this.#setPaused(false).then(() => this.#host()) };
    const name = table ? this.#chooseAct(table, Object.keys(acts)) : "host";
    await this.#check(NAMED, () =>
      acts[name]().then(
        () => this.done.add(name),
        (error: unknown) => {
          if (["Panic", "Error", undefined].includes(lib.contractErrorOf(error)?.errorName)) throw error;
        },
      ),
    );
  }

  async #checkBooks() {
    const balance = await chain.balanceOf(deployment.cups!.address);
    const cups = [...this.folded.values()];
    await this.#check(COVERED, () => {
      const payouts = cups.filter(({ endedAt }) => !endedAt).flatMap((cup) => lib.payoutsOf(deployment, cup));
      expect(balance).to.be.at.least(sum(this.#credit.values()) + sum(payouts.map(({ refund }) => refund)));
    });
    await this.#check(ONCE, () => {
      for (const { id, endedAt } of cups) if (endedAt) expect(this.#held.get(id), `cup ${id}`).to.equal(0n);
      for (const [account, wei] of this.#credit) expect(wei, account).to.be.at.least(0n);
      expect(balance).to.equal(sum(this.#held.values()) + sum(this.#credit.values()));
    });
  }

  async #checkViews() {
    const seen = await lib.readCups(connection, [...this.folded.keys()]);
    // Another cup may have recorded the seed's round, which only a view can tell.
    const told = seen.map(({ seenAt: _, ...cup }) => ({
      ...cup,
      seed: cup.verdicts.length > 0 ? cup.seed : undefined,
    }));
    expect(told).to.deep.equal([...this.folded.values()]);
    const running = told.filter(({ entries, endedAt }) => entries.length >= 2 && !endedAt);
    const listed = await lib.readRunningCups(connection);
    expect(listed.map(({ id }) => id)).to.have.members(running.map(({ id }) => id));
    for (const { id, dueAt } of listed)
      expect(dueAt).to.be.at.most(lib.cupStageOf(deployment, this.folded.get(id)!, now()).step!.keeperFrom!);
    for (const person of PEOPLE)
      expect(await lib.readCupCredit(connection, person)).to.equal(this.#credit.get(person) ?? 0n);
  }

  /** A stranger ends every cup, in a paused arena with no keeper. */
  async #endAll() {
    await this.#setPaused(true);
    for (const table of this.#live()) {
      await waitUntil(table.unlocksAt);
      if ((await table.stage()).name === "opening") await table.openOnly(this.#oneIn(2) ? [] : undefined);
      expect((await table.finish(chain.stranger)).endedAt).not.to.equal(undefined);
    }
  }

  async #withdrawAll() {
    for (const account of this.#credit.keys()) {
      const withdraw = () => this.#send(account, lib.withdrawCupCreditCall(deployment, account));
      if (this.#credit.get(account)! > 0n) await withdraw();
      await expect(withdraw()).to.be.rejectedWith(Error);
    }
    if (this.#live().length === 0) expect(await chain.balanceOf(deployment.cups!.address)).to.equal(0n);
  }

  async run() {
    await chain.freshChain();
    for (let step = 1; step <= STEPS; step++) {
      await this.#step();
      await this.#checkBooks();
      if (step % 26 === 0) await this.#check(VIEWS, () => this.#checkViews());
    }
    await this.#check(ENDS, () => this.#endAll());
    await this.#checkBooks();
    await this.#check(ONCE, () => this.#withdrawAll());
  }
}
