// The events of an arena. Those of an older version of the contracts are turned into these.
import type { Address, DecodeEventLogReturnType, Hex } from "viem";
import type { Entrant, TicketMode, Verdict } from "#rules";
import type { arenaAbi, beaconAbi, botsAbi } from "../generated/abis.ts";
import type { BotState } from "./bot.ts";

interface NewTicket {
  readonly ticket: number;
  readonly league: number;
  readonly tactics: number;
  readonly enteredAt: number;
  readonly wings: readonly number[];
  readonly mode: TicketMode;
}

interface Reward {
  /** 0 if there is none. */
  readonly reward: number;
  readonly rewardGenes: number;
}

interface Joining {
  /** The place that the battle's ticket takes in its pool, if it becomes an echo with this event. A live battle's means nothing. */
  readonly echoPlace?: number;
}

interface GameEvents {
  BotForged: { readonly id: number; readonly parents: readonly number[]; readonly bot: BotState };
  BotBroughtOver: { readonly id: number; readonly formerId: number; readonly bot: BotState };
  Entered: NewTicket;
  SwitchedToNow: {
    readonly ticket: number;
    /** The ticket as it now stands, from an arena whose logs look the same if it left and entered anew at once. */
    readonly anew?: NewTicket;
  };
  /** It was refunded. */
  Left: { readonly ticket: number };
  BattleStarted: Joining & {
    readonly battleId: number;
    readonly league: number;
    readonly round: number;
    readonly startedAt: number;
    readonly refereeTime: number;
    /** Four, or one against echoes. */
    readonly tickets: readonly number[];
    readonly entrants: readonly Entrant[];
    /** The pool that an echo battle draws from. */
    readonly pool?: { readonly class: number; readonly size: number };
  };
  StartSkipped: { readonly tickets: readonly number[]; readonly reason: number };
  BattleSettled: Reward &
    Joining & {
      readonly battleId: number;
      readonly settler: Address;
      readonly seed: Hex;
      readonly verdict: Verdict;
      readonly byReferee: boolean;
      readonly settledAt: number;
    };
  /** It has the battle's reward from now on. That may be left out where a dispute cannot mint or burn one. */
  BattleOverturned: Partial<Reward> & {
    readonly battleId: number;
    readonly keeper: Address;
    readonly disputer: Address;
    readonly verdict: Verdict;
    readonly slashed: bigint;
  };
}

/** These are passed on as the contracts emit them. */
type PlainEventName =
  | "StarterBought"
  | "ResultSkipped"
  | "BattleVoided"
  | "KeeperAdmitted"
  | "KeeperRemoved"
  | "BondPosted"
  | "BondWithdrawn"
  | "LeagueAdded"
  | "LeagueClosed"
  | "Paused"
  | "Unpaused"
  | "PricesAnnounced"
  | "CreditWithdrawn"
  | "EarningsWithdrawn"
  | "Transfer"
  | "RoundRecorded";

type Decoded = DecodeEventLogReturnType<[...typeof arenaAbi, ...typeof botsAbi, ...typeof beaconAbi]>;
type GameEvent = { [Name in keyof GameEvents]: { eventName: Name; args: GameEvents[Name] } }[keyof GameEvents];

/** Something that the arena, its token or its Beacon did. */
export type ArenaEvent = (GameEvent | Extract<Decoded, { eventName: PlainEventName }>) & { readonly block: number };
export type ArgsOf<Name extends ArenaEvent["eventName"]> = Extract<ArenaEvent, { eventName: Name }>["args"];
