import type { Address, Hex } from "viem";
import {
  type BattleInputs,
  battleSeed,
  botIdOf,
  classOf,
  type Echo,
  type EchoSetup,
  type Entrant,
  type Four,
  type Rivals,
  type Verdict,
} from "#rules";
import type { Deployment } from "../deployment.ts";
import type { SignedRound } from "../drand/signature.ts";
import type { ArenaParameters } from "../parameters.ts";

/** In the order of the contract's `BattleStatus`, after its `None`. */
export const BATTLE_STATUSES = ["open", "settled", "overturned", "resolved", "voided"] as const;
export type BattleStatus = (typeof BATTLE_STATUSES)[number];

/** A live battle has four paying tickets. An echo battle has one, and its seed draws the rest. */
export type BattleKind = "live" | "echo";

export interface BattleResult {
  readonly verdict: Verdict;
  /** 0 if an echo or a wild entrant is champion. */
  readonly reward: number;
  readonly settledAt: number;
  /** When the dispute window closes. */
  readonly finalAt: number;
}

/** What an echo battle has, and a live one has not. */
export interface EchoPart extends EchoSetup {
  readonly class: number;
  /** Once the seed is known: the battle that each rival came from. A wild one has none. */
  readonly origins: Rivals<number | undefined> | undefined;
}

/** With its seed and the echoes of its pool, this is all that a battle depends on. It is frozen at the start. */
export interface BattleSetup {
  readonly league: number;
  /** The tickets that paid, as they entered. An arena may forget those of a live battle that is final or voided. */
  readonly entrants: readonly Entrant[];
  /** The `startedAt` of its inputs. */
  readonly refereeTime: number;
  readonly echo?: EchoPart;
}

export interface Battle extends BattleSetup {
  readonly id: number;
  readonly status: BattleStatus;
  readonly startedAt: number;
  readonly round: number;
  /** The number of each entrant's center, with those that paid first. It is 0 for a wild or undrawn rival. */
  readonly tickets: Four<number>;
  /** From then on, anyone may have the Referee decide it, if it is still open. */
  readonly resolvableAt: number;
  /** From then on, anyone may call it off with refunds, if it is still open. */
  readonly voidableAt: number;
  /** While it is open: what its result must carry, so that a reorg cannot make a lie of an honest one. */
  readonly fingerprint: Hex;
  /** Who started it while it is open, and who settled it afterwards. */
  readonly worker: Address;
  /** Known once the Beacon has verified the round. */
  readonly seed: Hex | undefined;
  readonly result: BattleResult | undefined;
  /**
   * What its Referee is handed. The ids in it may carry the lots that decide level bouts, so they are not bots' numbers.
   * Until the seed is known it has no lots, and an echo battle has none at all. It is also missing
   * where the arena has forgotten it. `readBattleInputs` then finds it.
   */
  readonly inputs: BattleInputs | undefined;
}

export interface EchoBattle extends Battle {
  readonly echo: EchoPart;
}

/** An echo battle's `echo`, from its ticket and the size of its pool. */
export function echoPartOf(
  ticket: Echo,
  poolSize: number,
  terms: ArenaParameters,
  origins?: readonly number[],
): EchoPart {
  const [a, b, c] = origins?.map((origin) => origin || undefined) ?? [];
  const { poolFloor, version } = terms;
  return { ticket, class: classOf(ticket.squad, terms), poolSize, poolFloor, version, origins: origins && [a, b, c] };
}

/** A battle with its seed. The Beacon need not have that yet. */
export interface Seeded {
  readonly battle: Battle;
  readonly seed: Hex;
}

export function isEchoBattle(battle: Battle): battle is EchoBattle {
  return battle.echo !== undefined;
}

export function kindOf({ echo }: { readonly echo?: object | null }): BattleKind {
  return echo ? "echo" : "live";
}

/** The tickets that paid and fought: all four, or the one that met echoes. */
export function ticketsOf({ tickets, echo }: Pick<Battle, "tickets" | "echo">): readonly number[] {
  return echo ? tickets.slice(0, 1) : tickets;
}

/** A battle's `tickets`, from as many of its entrants as are known. */
export function centersOf(entrants: readonly Entrant[]): Four<number> {
  const [a = 0, b = 0, c = 0, d = 0] = entrants.map(({ squad }) => botIdOf(squad[0]));
  return [a, b, c, d];
}

export function seedOf({ chainId, contracts }: Deployment, battleId: number, randomness: Hex): Hex {
  return battleSeed({ randomness, chainId, arena: contracts.arena, battleId });
}

export class MissingHistoryError extends Error {
  override readonly name = "MissingHistoryError";

  constructor(battleId: number) {
    super(`This node has no log of battle ${battleId}'s start. Use one that keeps old logs.`);
  }
}

/** The tickets of one battle to start: four for a live battle, or one against echoes. */
export type Start = readonly number[];

export function kindOfStart(tickets: readonly unknown[]): BattleKind {
  return tickets.length === 1 ? "echo" : "live";
}

export interface BatchResult {
  readonly battleId: number;
  readonly fingerprint: Hex;
  readonly verdict: Verdict;
}

/** What a keeper settles and starts in one transaction. */
export interface Batch {
  /** Those of the results' rounds that the Beacon lacks. */
  readonly rounds: readonly SignedRound[];
  readonly results: readonly BatchResult[];
  readonly starts?: readonly Start[];
}
