import type { Head } from "../head.ts";
import type { Problem } from "../problems.ts";
import type { Relays } from "../relays.ts";
import type { Intent } from "../sender/flight.ts";
import type { Referees } from "../verdicts.ts";

/** As many transactions as a node keeps for one account, however full its pool. */
export const JOBS_AT_ONCE = 16;

/** One transaction that is worth sending. */
export interface Job extends Intent {
  readonly action: "batch" | "dispute" | "resolve" | "void" | "cancel";
  /** Completes "Would …". */
  readonly summary: string;
  readonly battles: readonly number[];
  readonly foursomes?: readonly (readonly number[])[];
}

export interface Work {
  readonly jobs: readonly Job[];
  readonly problems: readonly Problem[];
  /** The chain time at which there will be more to do, if that is known. */
  readonly nextAt?: number | undefined;
}

export interface Tools {
  readonly relays: Relays;
  readonly referees: Referees;
  /** How much gas a balance pays for at the fees of the moment. A dry run has none: its key needs no ether. */
  readonly affordableGas?: (balance: bigint) => Promise<bigint>;
}

/** Finds what to send, from one block. It sends nothing itself. */
export type Duty = (head: Head, tools: Tools) => Promise<Work>;
