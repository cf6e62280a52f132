import { type Address, type Hex, toHex } from "viem";
import * as lib from "#client";
import * as kit from "#local";
import { hashWords } from "#rules";
import { entryWithoutTimelock, seededOpening } from "../../../scripts/bench/gas/cups.ts";
import { client, DAY, deployment as newest, host, keeper, local, now, send, signedRound, waitUntil } from "./chain.ts";

/** What a test changes of an entry: its opening, or what is sent. */
type Twist = Partial<lib.Opening & lib.SealedEntry>;

export function buy(owner: Address, count: number, deployment = newest) {
  return kit.buy(kit.arenaOn(local, deployment, local.admin), owner, count);
}

export function squadOf([center = 0, left = 0, right = 0]: readonly number[]) {
  return [center, left, right] as const;
}

/** One cup as a test drives it. It knows every entrant's secret, so no seal needs the timelock. */
export class Table {
  readonly deployment: lib.Deployment;
  readonly connection: lib.Connection;
  readonly terms: lib.CupTerms;
  readonly secrets = new Map<Address, Hex>();
  id = 0;
  /** Of all its transactions. */
  readonly gas: number[] = [];

  constructor(plan: Partial<lib.CupPlan> = {}, deployment = newest) {
    this.deployment = deployment;
    this.connection = { client, deployment };
    this.terms = lib.cupTermsOf(deployment, { league: "classic", closesAt: now() + DAY, ...plan });
  }

  /** A cup with these entrants in it. */
  static async of(plan: Partial<lib.CupPlan> = {}, entrants: readonly Address[] = [], deployment = newest) {
    const table = new Table(plan, deployment);
    await table.host();
    for (const entrant of entrants) await table.enter(entrant);
    return table;
  }

  async send(from: Address, call: lib.Call) {
    const receipt = await send(from, call);
    this.gas.push(Number(receipt.gasUsed));
    return receipt;
  }

  /** With the rules of its terms, even where a test's own Referee plays them. */
  async read() {
    return { ...(await lib.readCup(this.connection, this.id)), rules: this.terms.rules };
  }

  async stage() {
    return lib.cupStageOf(this.deployment, await this.read(), now());
  }

  async states() {
    return (await this.read()).entries.map((entry) => (entry.state === "illegal" ? entry.fault : entry.state));
  }

  creditOf(account: Address) {
    return lib.readCupCredit(this.connection, account);
  }

  async seal(entrant: Address, twist: Twist = {}) {
    const { terms, deployment, id } = this;
    const league = lib.leagueOfCup(terms);
    const opening = { ...seededOpening(league, terms.generation, hashWords(id, entrant, this.gas.length)), ...twist };
    if (terms.format === "own-bots" && !twist.squad)
      opening.squad = squadOf(await buy(entrant, league.squadSize, deployment));
    const pass = terms.guests.includes(entrant) ? toHex(terms.guests.indexOf(entrant), { size: 1 }) : "0x";
    return {
      ...entryWithoutTimelock(deployment, { ...terms, id }, entrant, opening),
      pass,
      ...twist,
    } as lib.SealedEntry;
  }

  async host(from = host, own?: lib.SealedEntry) {
    const receipt = await this.send(from, lib.hostCupCall(this.deployment, this.terms, own));
    this.id = lib.hostedCupId(this.deployment, receipt);
    if (own) this.secrets.set(from, own.secret);
  }

  async enter(entrant: Address, twist?: Twist) {
    const entry = await this.seal(entrant, twist);
    await this.send(entrant, lib.enterCupCall(this.deployment, { ...this.terms, id: this.id } as lib.Cup, entry));
    this.secrets.set(entrant, entry.secret);
    return entry;
  }

  async change(entrant: Address, twist?: Twist) {
    const entry = await this.seal(entrant, twist);
    await this.send(entrant, lib.changeEntryCall(this.deployment, this, entry));
    this.secrets.set(entrant, entry.secret);
    return entry;
  }

  leave(entrant: Address, to = entrant) {
    return this.send(entrant, lib.leaveCupCall(this.deployment, this, to));
  }

  get timelockRound() {
    return lib.timelockRoundOf(this.deployment, this.terms);
  }

  get unlocksAt() {
    return lib.timeOfRound(this.deployment.drand, this.timelockRound);
  }

  /** Opens these entrants' entries, or all. */
  async open(entrants?: readonly Address[], { from = keeper, withRound = false } = {}) {
    const listed = (await this.read()).entries.map(({ entrant }) => entrant);
    const openings = (entrants ?? listed).map((entrant) => ({
      entry: listed.indexOf(entrant),
      ...lib.openingOf(this.secrets.get(entrant)!),
    }));
    const signature = withRound ? signedRound(this.timelockRound).signature : "0x";
    return this.send(from, lib.cupsCall(this.deployment, "open", [this.id, signature, openings]));
  }

  /** Opens only these entries once the timelock's round is out, and waits until opening has ended. */
  async openOnly(entrants?: readonly Address[]) {
    await waitUntil(this.unlocksAt);
    await this.open(entrants, { withRound: entrants !== undefined });
    await waitUntil((await this.read()).openingEndsAt!);
  }

  draw(from = keeper) {
    return this.send(from, lib.cupsCall(this.deployment, "draw", [this.id]));
  }

  async judge(upTo = 255, from = keeper) {
    const round = (await this.read()).seedRound!;
    await waitUntil(lib.timeOfRound(this.deployment.drand, round));
    return this.send(from, lib.cupsCall(this.deployment, "judge", [this.id, signedRound(round).signature, upTo]));
  }

  callOff(from: Address) {
    return this.send(from, lib.callOffCupCall(this.deployment, this));
  }

  /** From the end of opening on, with the library's calls, each of which must pay what it says. */
  async finish(from = keeper) {
    const role = from === keeper ? "keeper" : "anyone";
    const roundOf = (round: number) => Promise.resolve(signedRound(round));
    for (let { step } = await this.stage(); step; { step } = await this.stage()) {
      await waitUntil(lib.stepDueAt(step, role));
      const { call, pay } = (await lib.nextCupWork(this.connection, await this.read(), { role, roundOf }))!;
      const events = lib.cupEventsIn(this.deployment, (await this.send(from, call)).logs);
      const paid = events.find((event) => event.eventName === "CupCredited")?.args.amount;
      if (pay !== 0n && paid !== pay) throw new Error(`A ${step.kind} paid ${paid}, not ${pay}.`);
    }
    return this.read();
  }

  async play(opened?: readonly Address[]) {
    await this.openOnly(opened);
    return this.finish();
  }
}
