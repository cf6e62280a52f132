import type { Abi, DecodeEventLogReturnType, Hex } from "viem";
import type { BattleInputs } from "#rules";
import type { Connection } from "../connection.ts";
import type { Abilities, Overview, Pulse, PulseQuery } from "../model/arena.ts";
import type { Batch, Battle, BattleKind, Seeded } from "../model/battle.ts";
import type { BotState } from "../model/bot.ts";
import type { ArenaEvent } from "../model/events.ts";
import type { EchoStartTimes, Entry, PoolEcho, PoolKey, QueuedTicket } from "../model/ticket.ts";
import type { PageReader } from "../paging.ts";
import type { ArenaParameters } from "../parameters.ts";

/** An event as a contract with this ABI emitted it. */
export type Emitted<Of extends Abi> = DecodeEventLogReturnType<Of> & {
  readonly block: number;
  readonly transactionHash: Hex | null;
};

/** What the earlier polls of one wait have learnt of a ticket. A reorg may undo it, so each poll checks it again. */
export interface Sighting {
  enteredAt?: number;
  battleId?: number;
}

/** Guesses from measurements. They choose how much to try in a batch, and tell whether that pays. */
export interface GasFigures {
  readonly round: bigint;
  /** What battles that start together share: two transactions, their cold reads, and a round. */
  readonly batch: bigint;
  /** What any batch can cost beyond its estimate, once another keeper's has come between. */
  readonly spareOfBatch: bigint;
  readonly reward: bigint;
  readonly start: (kind: BattleKind, squadSize: number) => bigint;
  /** Without the reward. */
  readonly settle: (kind: BattleKind, squadSize: number) => bigint;
  /** What a start can cost beyond its estimate, if its tickets leave and enter again ahead of it. */
  readonly spareOfStart: (kind: BattleKind, squadSize: number, largestSquad: number) => bigint;
}

/**
 * All that differs between versions of the contracts. A function that has one name and one meaning in every version
 * that has it, such as `dispute` or `creditOf`, is not here: `arenaCall`, `arenaView` and `lensView` reach it.
 */
export interface Version {
  readonly can: Abilities;
  /** What the newest version does better, each in a few words. */
  readonly mendedSince: readonly string[];
  readonly arenaAbi: Abi;
  readonly lensAbi: Abi;

  readonly botOf: (word: bigint, parameters: ArenaParameters) => BotState;
  /**
   * Today's events for those of whole transactions, in their order. Each version types them as the `Emitted` of its own
   * ABI, the token's and the Beacon's.
   */
  readonly eventsOf: (emitted: readonly never[], parameters: ArenaParameters) => ArenaEvent[];

  readonly echoStartTimes: (ticket: QueuedTicket, parameters: ArenaParameters) => EchoStartTimes;
  /** The time whose spreads count for a foursome that a stranger starts now. */
  readonly strangersClock: (now: number, parameters: ArenaParameters) => number;

  readonly readOverview: (connection: Connection) => Promise<Overview>;
  readonly readQueuePage: PageReader<QueuedTicket>;
  /** Up to `BATTLES_A_CALL`. Those that do not exist are left out. */
  readonly readBattles: (connection: Connection, ids: readonly number[]) => Promise<Battle[]>;
  readonly countOpenBattles: (connection: Connection) => Promise<number>;
  readonly readOpenPage: PageReader<Battle>;
  /** The last settled first. */
  readonly readDisputablePage: PageReader<Battle>;
  /** The battle of a bot's latest ticket, unless that still waits or has left. It may throw `NoTicketError`. */
  readonly findBattle: (atBlock: Connection, ticket: number, seen: Sighting) => Promise<Battle | "waiting" | "left">;
  /** The inputs of a battle whose entrants the arena has forgotten. */
  readonly findInputs?: (connection: Connection, battle: Battle) => Promise<BattleInputs>;
  /** What a dispute would find for each battle. It may fail whole if one replay reverts. */
  readonly readVerdicts: (connection: Connection, battles: readonly Seeded[]) => Promise<readonly number[]>;
  /** Up to `ECHOES_A_CALL`. */
  readonly readEchoes: (connection: Connection, pool: PoolKey, places: readonly number[]) => Promise<PoolEcho[]>;
  /** Tells in one call whether anything is new. */
  readonly readPulse?: (connection: Connection, query: PulseQuery) => Promise<Pulse>;

  /** Each gives the data of a call to the arena. */
  readonly encodeEntries: (entries: readonly Required<Entry>[]) => Hex;
  readonly encodeBatch: (batch: Required<Batch>) => Hex;
  readonly gas: GasFigures;
}
