import type { Address } from "viem";
import { type BattleInputs, botIdOf, type Entrant, genesOf, isWild } from "#rules";

/** Who met in a battle. */
export interface Lineup {
  readonly inputs: BattleInputs;
  /** In an echo battle, the battle that each rival came from. A wild one has none. */
  readonly origins?: readonly (number | null | undefined)[] | null;
}

/** A battle as the Lens or the indexer tells it. */
interface Account {
  readonly inputs: BattleInputs | null | undefined;
  readonly echo?: Pick<Lineup, "origins"> | null;
}

export function lineupIn({ inputs, echo }: Account): Lineup | undefined {
  return inputs ? { inputs, origins: echo?.origins } : undefined;
}

function textOf({ inputs: { startedAt, entrants }, origins }: Lineup): string {
  const tickets = entrants.map(({ squad, tactics }) => [
    tactics,
    squad.map((bot) => [bot.id, genesOf(bot), bot.bornAt, bot.heat]),
  ]);
  return JSON.stringify([startedAt, tickets, origins ?? null]);
}

/** The account agrees in all that can decide a battle, and in where each echo came from. */
export function describes(account: Account, lineup: Lineup): boolean {
  const told = lineupIn(account);
  return !!told && textOf(told) === textOf(lineup);
}

export interface Seat {
  readonly entrant: Entrant;
  /** Only a ticket has paid, gets a record and can win the reward. */
  readonly role: "ticket" | "echo" | "wild";
  /** The battle that an echo came from. */
  readonly origin?: number;
  /** Who sent it in: to this battle, or an echo to its own. Its bots may have changed hands since. */
  readonly sender?: Address;
  /** Who holds its center now, or the zero address if that is gone. */
  readonly holder?: Address;
}

/** What is known of who fought, from the surest source down. */
export interface Ownership {
  /** The centers, as the chain has them now. */
  readonly bots: readonly { readonly id: number; readonly owner: Address }[];
  /** The tickets' bots cannot have changed hands since they entered. */
  readonly locked: boolean;
  /** A ticket that this browser saw its player fight with. */
  readonly remembered?: { readonly ticket: number; readonly player: Address };
  /** The indexer's word, by place. */
  readonly senders?: readonly Address[];
}

export function seatsOf(
  entrants: readonly Entrant[],
  origins: Lineup["origins"],
  { bots, locked, remembered, senders }: Ownership,
): Seat[] {
  return entrants.map((entrant, place) => {
    const [center] = entrant.squad;
    if (isWild(center)) return { entrant, role: "wild" };
    const holder = bots.find(({ id }) => id === botIdOf(center))?.owner;
    const indexed = senders?.[place];
    const origin = origins?.[place - 1];
    if (origin) return { entrant, role: "echo", origin, sender: indexed, holder };
    const seen = remembered?.ticket === botIdOf(center) ? remembered.player : undefined;
    return { entrant, role: "ticket", sender: (locked ? holder : undefined) ?? indexed ?? seen, holder };
  });
}

/** Where the player fought. Neither an echo of theirs nor a bot that they got afterwards makes a battle theirs. */
export function ownSeat(player: Address | undefined, seats: readonly Seat[]): Seat | undefined {
  return player && seats.find(({ role, sender }) => role === "ticket" && sender === player);
}

/** How a battle ended for a player who fought in it. */
interface Ending {
  /** By the replay. */
  readonly isChampion: boolean;
  /** By the record, which may be false. */
  readonly isCrowned: boolean;
  readonly hasReward: boolean;
}

export function headlineOf({ isChampion, isCrowned, hasReward }: Ending): string {
  if (isChampion && isCrowned) return hasReward ? "The reward is yours!" : "Your bot won.";
  if (isChampion) return "Your bot won, but the record says otherwise.";
  return isCrowned ? "Your bot lost, but a false record crowns it." : "Not this time.";
}
