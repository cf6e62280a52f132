import {
  type BattleInputs,
  type BotRecord,
  type Cooldown,
  cooldownAfter,
  type CooldownTimes,
  type Entrant,
  type Fighter,
  lookup,
  type Traits,
  traitsOf,
} from "#rules";

/** Whom a ticket will fight, in the order of the contract's `Mode`. */
export const TICKET_MODES = ["live", "patient", "now"] as const;
export type TicketMode = (typeof TICKET_MODES)[number];

/** A bot's storage word, unpacked. `contracts/types/Bot.sol` gives the layout. */
export interface BotWord extends Traits, BotRecord {
  readonly bornAt: number;
  readonly finalAt: number;
  readonly rung: number;
  readonly entered: boolean;
  readonly league: number;
  readonly tactics: number;
  readonly enteredAt: number;
  readonly heat: number;
  readonly link: number;
}

export function unpackBot(word: bigint): BotWord {
  let rest = word;
  const take = (bits: number): number => {
    const field = Number(BigInt.asUintN(bits, rest));
    rest >>= BigInt(bits);
    return field;
  };
  const { generation, modules } = traitsOf(take(32));
  return {
    generation,
    modules,
    bornAt: take(36),
    wins: take(20),
    losses: take(20),
    finalAt: take(36),
    rung: take(4),
    entered: take(1) === 1,
    league: take(8),
    tactics: take(16),
    enteredAt: take(36),
    heat: take(4),
    link: take(32),
  };
}

/** From the word of a ticket's center, in a release-2 arena. Release 1 uses these bits otherwise. */
export function modeOf(word: bigint): TicketMode {
  return lookup(TICKET_MODES, Number(word >> 254n), "mode");
}

export function cooldownOf({ rung, finalAt }: BotWord, times: CooldownTimes): Cooldown {
  return rung === 0 ? { heat: 0, readyAt: finalAt } : cooldownAfter(rung - 1, finalAt - times.disputeWindow, times);
}

/** A ticket from its squad's words. Each word holds the id of the next. */
export function entrantOf(ticket: number, squad: readonly BotWord[]): Entrant {
  const fighter = (place: number): Fighter => {
    const { generation, modules, bornAt, heat } = lookup(squad, place, "fighter");
    return { id: squad[place - 1]?.link ?? ticket, generation, modules, bornAt, heat };
  };
  const wings = squad.slice(1).map((_, wing) => fighter(wing + 1));
  return { squad: [fighter(0), ...wings], tactics: lookup(squad, 0, "fighter").tactics };
}

/** An `Entrant` as the contracts take and give it. */
export interface EntrantView {
  readonly squad: readonly { id: number; genes: number; bornAt: number; heat: number }[];
  readonly tactics: number;
}

export function entrantOfView({ squad, tactics }: EntrantView): Entrant {
  const fighters = squad.map(({ id, genes, bornAt, heat }) => ({ id, ...traitsOf(genes), bornAt, heat }));
  return { squad: [lookup(fighters, 0, "fighter"), ...fighters.slice(1)], tactics };
}

/** A battle's league and inputs, from the fields of a `BattleStarted` event. */
export function startOf(started: {
  readonly startedAt: number;
  readonly tickets: readonly number[];
  readonly fighters: readonly bigint[];
}): { readonly league: number; readonly inputs: BattleInputs } {
  const words = started.fighters.map(unpackBot);
  const size = words.length / 4;
  const entrant = (place: number): Entrant =>
    entrantOf(lookup(started.tickets, place, "ticket"), words.slice(place * size, (place + 1) * size));
  return {
    league: lookup(words, 0, "fighter").league,
    inputs: { startedAt: started.startedAt, entrants: [entrant(0), entrant(1), entrant(2), entrant(3)] },
  };
}
