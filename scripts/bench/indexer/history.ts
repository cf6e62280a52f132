import { type Address, getAbiItem, type Hex, toEventSelector, zeroAddress } from "viem";
import {
  beaconAbi,
  botsAbi,
  type Deployment,
  DEVELOPMENT_BEACON,
  PUBLIC_PARAMETERS,
  TICKET_MODES,
  type TicketMode,
} from "#client";
import { championOf, leagueByRules, NEWEST_LEAGUES, lookup, luckOf, SeededRolls, STARTER_CLASS } from "#rules";
import { arena2Abi } from "../../../packages/client/src/generated/released-abis.ts";
import type { RawLog } from "../../../packages/indexer/src/logs.ts";
import { ledgerPart } from "../../../packages/indexer/src/parts/ledger.ts";
import { type ChainFacts, feedPart } from "../../../packages/indexer/src/parts/part.ts";
import type { LeagueReader, Segment } from "../../../packages/indexer/src/projection/batch.ts";
import type { Cursor } from "../../../packages/indexer/src/store/tables.ts";
import type { Store } from "../../../packages/indexer/src/store/store.ts";

const STARTERS_A_PLAYER = 6;
const BATTLES_A_PLAYER = 20;
const BATTLES_A_BATCH = 25;
const FIRST_TIME = 1_800_000_000;
const BLOCK_SECONDS = 600;
const WAITING_AT_THE_END = 120;
/** A block is one transaction. */
const ONE_HASH: Hex = `0x${"1".repeat(64)}`;

type Word = number | bigint | string;

function hexOf(word: Word): string {
  return (typeof word === "string" ? word.slice(2) : word.toString(16)).padStart(64, "0");
}

export function addressOf(player: number): Address {
  return `0x${(Math.imul(player + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0").repeat(5)}`;
}

const ELSEWHERE = "0x1111111111111111111111111111111111111111";

export const GENERATED_ARENA: Deployment = {
  version: 1,
  chainId: 1,
  firstBlock: 0,
  deployer: ELSEWHERE,
  contracts: { arena: ELSEWHERE, bots: ELSEWHERE, beacon: ELSEWHERE, artwork: ELSEWHERE, lens: ELSEWHERE },
  referees: {},
  parameters: { ...PUBLIC_PARAMETERS, version: 2 },
  drand: DEVELOPMENT_BEACON,
  relays: [],
};

/** Its Referees have no code to check. */
export const readGeneratedLeague: LeagueReader = ({ rules }) =>
  Promise.resolve({ rules, tacticsCount: leagueByRules(rules)?.tacticsCount ?? null });

const GENERATED_FACTS: ChainFacts = {
  timeOf: (block) => Promise.resolve(FIRST_TIME + block * BLOCK_SECONDS),
  chargeOf: () => Promise.resolve({ from: ELSEWHERE, to: ELSEWHERE, cost: 10n ** 15n }),
};
const LEDGER = ledgerPart(GENERATED_ARENA);

/** Adds a segment to the ledger of a store whose game has it. */
export function bookGenerated(store: Store, { after, to, logs }: Segment): Promise<void> {
  return feedPart(store.write, LEDGER, { from: (after?.block ?? -1) + 1, to, logs }, GENERATED_FACTS);
}

const ABI = [...arena2Abi, ...botsAbi, ...beaconAbi];
type EventName = Extract<(typeof ABI)[number], { type: "event" }>["name"];

interface Ticket {
  readonly player: number;
  readonly league: number;
  readonly squad: readonly number[];
}

/**
 * Logs in version 2's format, as an arena with many players would emit them, but with made-up seeds, verdicts and
 * cooldowns: a chain would need hours for this many. Player 0 is a collector with 500 starters. Every other battle
 * is an echo battle.
 */
export class GeneratedHistory {
  readonly #rolls = new SeededRolls(1);
  readonly #selectors = new Map<EventName, Hex>();
  /** Each player's bots that are not entered. */
  readonly #free: number[][] = [];
  readonly #poolSizes = NEWEST_LEAGUES.map(() => 0);
  readonly #hasEchoes: boolean;
  #logs: RawLog[] = [];
  #block = 0;
  #bots = 0;
  #battles = 0;

  constructor({ echoes = true } = {}) {
    this.#hasEchoes = echoes;
  }

  get botCount(): number {
    return this.#bots;
  }

  get playerCount(): number {
    return this.#free.length;
  }

  /** The history, in segments of whole blocks that each have at least this many logs. */
  *segments(battles: number, logsAStep: number): Generator<Segment> {
    let after: Cursor | undefined;
    const cut = (): Segment => {
      const to = { block: this.#block, hash: `0x${hexOf(this.#block)}`, time: this.#time } as const;
      const segment = { after, to, logs: this.#logs };
      [after, this.#logs] = [to, []];
      this.#block++;
      return segment;
    };
    NEWEST_LEAGUES.forEach(({ rules, squadSize }, league) => {
      const name = `0x${Buffer.from(rules).toString("hex").padEnd(64, "0")}`;
      this.#emit("LeagueAdded", [league], [ELSEWHERE, 96, squadSize, rules.length, name]);
    });
    this.#emit("KeeperAdmitted", [ELSEWHERE], []);
    this.#join(500);
    while (this.#battles < battles) {
      this.#playBatch(Math.min(BATTLES_A_BATCH, battles - this.#battles));
      if (this.#logs.length >= logsAStep) yield cut();
      else this.#block++;
    }
    for (let waiting = 0; waiting < WAITING_AT_THE_END; waiting++) this.#enter(waiting % NEWEST_LEAGUES.length, []);
    yield cut();
  }

  get #time(): number {
    return FIRST_TIME + this.#block * BLOCK_SECONDS;
  }

  #below(count: number): number {
    return this.#rolls.int("pick", 0, count - 1);
  }

  #emit(name: EventName, indexed: readonly Word[], data: readonly Word[]): void {
    const selector = this.#selectors.get(name) ?? toEventSelector(getAbiItem({ abi: ABI, name }));
    this.#selectors.set(name, selector);
    this.#logs.push({
      address: ELSEWHERE,
      topics: [selector, ...indexed.map((word): Hex => `0x${hexOf(word)}`)],
      data: `0x${data.map(hexOf).join("")}`,
      blockNumber: `0x${this.#block.toString(16)}`,
      blockHash: `0x${hexOf(this.#block)}`,
      transactionHash: ONE_HASH,
      logIndex: `0x${this.#logs.length.toString(16)}`,
    });
  }

  #give(bot: number, from: number | undefined, to: number | undefined): void {
    const addresses = [from, to].map((player) => (player === undefined ? zeroAddress : addressOf(player)));
    this.#emit("Transfer", [...addresses, bot], []);
  }

  #botsOf(player: number): number[] {
    return lookup(this.#free, player, "player");
  }

  #join(starters: number): number {
    const player = this.#free.push([]) - 1;
    for (let bought = 0; bought < starters; bought++) {
      this.#emit("StarterBought", [++this.#bots], [genesOf(this.#bots), this.#time]);
      this.#give(this.#bots, undefined, player);
      this.#botsOf(player).push(this.#bots);
    }
    return player;
  }

  #enter(league: number, rivals: readonly Ticket[], mode: TicketMode = "live"): Ticket {
    const { squadSize } = lookup(NEWEST_LEAGUES, league, "league");
    // The lower of two picks, so that early players play much more than late ones.
    let player = Math.min(this.#below(this.playerCount), this.#below(this.playerCount));
    const cannot = this.#botsOf(player).length < squadSize || rivals.some((rival) => rival.player === player);
    if (cannot) player = this.#join(STARTERS_A_PLAYER);
    const free = this.#botsOf(player);
    const squad = Array.from({ length: squadSize }).flatMap(() => free.splice(this.#below(free.length), 1));
    const wings = squad.slice(1);
    const center = squad.slice(0, 1);
    this.#emit(mode === "now" ? "EnteredNow" : "Entered", center, [league, 0, this.#time, 128, wings.length, ...wings]);
    if (mode === "patient") this.#emit("PatienceSet", center, []);
    return { player, league, squad };
  }

  #release({ player, squad }: Ticket): void {
    this.#botsOf(player).push(...squad);
  }

  #playBatch(battles: number): void {
    while (this.playerCount < this.#battles / BATTLES_A_PLAYER) this.#join(STARTERS_A_PLAYER);
    const leaver = this.#enter(0, []);
    this.#emit("Left", leaver.squad, []);
    const heir = this.#below(this.playerCount);
    for (const bot of leaver.squad) this.#give(bot, leaver.player, heir);
    this.#release({ ...leaver, player: heir });

    const round = this.#block + 1;
    const started = Array.from({ length: battles }, () =>
      this.#hasEchoes && this.#battles % 2 === 1 ? this.#startAgainstEchoes(round) : this.#start(round),
    );
    this.#emit("RoundRecorded", [round], [this.#hash(), 64, 48, this.#hash(), this.#hash()]);
    for (const [id, tickets] of started) this.#end(id, tickets);
  }

  #start(round: number): readonly [number, Ticket[]] {
    const league = this.#below(NEWEST_LEAGUES.length);
    const tickets: Ticket[] = [];
    while (tickets.length < 4) tickets.push(this.#enter(league, tickets));
    const words = tickets.flatMap((ticket) => wordsOf(ticket, "live"));
    const centers = tickets.flatMap(({ squad }) => squad.slice(0, 1));
    this.#emit("BattleStarted", [++this.#battles], [round, this.#time, ...centers, 224, words.length, ...words]);
    return [this.#battles, tickets];
  }

  #startAgainstEchoes(round: number): readonly [number, Ticket[]] {
    const [league, mode] = [this.#below(NEWEST_LEAGUES.length), this.#below(4) === 0 ? "patient" : "now"] as const;
    const ticket = this.#enter(league, [], mode);
    const [center, words] = [ticket.squad.slice(0, 1), wordsOf(ticket, mode)];
    const poolSize = lookup(this.#poolSizes, league, "league");
    this.#poolSizes[league] = poolSize + 1;
    if (mode === "patient") this.#emit("Left", center, []);
    const fields = [round, this.#time, ...center, STARTER_CLASS, poolSize, 192, words.length, ...words];
    this.#emit("EchoBattleStarted", [++this.#battles], fields);
    return [this.#battles, [ticket]];
  }

  #end(battle: number, tickets: readonly Ticket[]): void {
    const kind = tickets.length === 1 ? "EchoBattle" : "Battle";
    tickets.forEach((ticket) => this.#release(ticket));
    if (this.#below(500) === 0) return this.#emit(`${kind}Voided`, [battle], []);
    const [seed, verdict] = [this.#hash(), this.#below(8)];
    const winnerBy = (given: number): number | undefined => tickets[championOf(luckOf(seed).seating, given)]?.player;
    const rewarded = winnerBy(verdict);
    let reward = rewarded === undefined ? 0 : ++this.#bots;
    this.#emit(`${kind}Settled`, [battle, ELSEWHERE], [seed, verdict, 0, reward, genesOf(reward), this.#time]);
    if (rewarded !== undefined) this.#give(reward, undefined, rewarded);
    const truth = this.#below(100) === 0 ? verdict ^ 4 : verdict;
    const winner = winnerBy(truth);
    if (truth !== verdict) {
      if (winner === undefined && reward !== 0) this.#give(reward, rewarded, undefined);
      reward = winner === undefined ? 0 : reward || ++this.#bots;
      const fields = [truth, PUBLIC_PARAMETERS.slash, ...(kind === "Battle" ? [] : [reward, genesOf(reward)])];
      this.#emit(`${kind}Overturned`, [battle, ELSEWHERE, ELSEWHERE], fields);
      if (winner !== undefined) this.#give(reward, rewarded, winner);
    }
    if (winner !== undefined) this.#botsOf(winner).push(reward);
  }

  #hash(): Hex {
    return `0x${Array.from({ length: 8 }, () => (this.#rolls.next() >>> 0).toString(16).padStart(8, "0")).join("")}`;
  }
}

/** Generation 3, with the id's digits in base 5 for modules. */
function genesOf(id: number): number {
  return parseInt(`${(id % 5 ** 7).toString(5)}3`, 16);
}

/** The fields of the bots' words that a start needs. `contracts/types/Bot.sol` gives the layout. */
function wordsOf({ squad, league }: Ticket, mode: TicketMode): bigint[] {
  const shared = (BigInt(FIRST_TIME) << 32n) | (BigInt(league) << 149n) | (BigInt(TICKET_MODES.indexOf(mode)) << 254n);
  return squad.map((id, place) => BigInt(genesOf(id)) | shared | (BigInt(squad[place + 1] ?? 0) << 213n));
}
