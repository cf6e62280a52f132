import { type Address, zeroAddress } from "viem";
import { botIdOf, type Echo, type Entrant, squadOf, type Ticket, type TicketMode, traitsOf } from "#rules";

export { TICKET_MODES, type TicketMode } from "#rules";

export interface Entry {
  readonly league: number;
  /** The center comes first. */
  readonly squad: readonly number[];
  /** Left out, they are the league's `defaultTactics`. */
  readonly tactics?: number;
  /** "live" unless it is named. */
  readonly mode?: TicketMode;
}

export interface QueuedTicket extends Ticket, Entrant {
  readonly owner: Address;
  readonly mode: TicketMode;
  /** The keepers' grace period counts from no earlier: its switch to now, or the end of a pause. Else its entry. */
  readonly graceFrom?: number;
}

/** From when a ticket can be started against echoes. Both are `Infinity` for a live ticket. */
export interface EchoStartTimes {
  readonly byKeeper: number;
  readonly byAnyone: number;
}

/** Which pool: a league's id, and a class as `classOf` gives it. */
export interface PoolKey {
  readonly league: number;
  readonly class: number;
}

export interface PoolEcho extends Echo {
  readonly place: number;
  /** The battle that its ticket fought. */
  readonly battle: number;
  /** Who holds its center now. Nobody, if that bot is gone. */
  readonly owner: Address | undefined;
}

/** An `Entrant` as the Referees take it. */
export interface EntrantView {
  readonly squad: readonly { id: number; genes: number; bornAt: number; heat: number }[];
  readonly tactics: number;
}

export function entrantOfView({ squad, tactics }: EntrantView): Entrant {
  const fighters = squad.map(({ id, genes, bornAt, heat }) => ({ id, ...traitsOf(genes), bornAt, heat }));
  return { squad: squadOf(fighters), tactics };
}

/** An entrant that a Referee was handed, with its bots' own numbers. */
export function withRealIds({ squad: [center, ...wings], tactics }: Entrant): Entrant {
  return { squad: [{ ...center, id: botIdOf(center) }, ...wings], tactics };
}

interface EchoView {
  readonly battleId: number;
  readonly startedAt: number;
  readonly owner: Address;
  readonly ticket: EntrantView;
}

export function poolEchoOf({ battleId, startedAt, owner, ticket }: EchoView, place: number): PoolEcho {
  return {
    ...entrantOfView(ticket),
    startedAt,
    place,
    battle: battleId,
    owner: owner === zeroAddress ? undefined : owner,
  };
}

export class NoTicketError extends RangeError {
  constructor(ticket: number, problem: string) {
    super(`ticket must be a bot that was entered, or the center of a squad, but bot #${ticket} ${problem}.`);
  }
}
