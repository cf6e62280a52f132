import type { Address, Hex } from "viem";
import {
  type BattleInputs,
  cupBracket,
  type CupField,
  cupFieldOf,
  type CupFight,
  cupFightInputs,
  type CupLineup,
  type Verdict,
} from "#rules";
import type { Deployment } from "../deployment.ts";
import { cupsOf, type CupTerms } from "./terms.ts";

export const CUP_STATUSES = ["open", "drawn", "won", "called-off"] as const;
/** As the contract has it. `cupStageOf` also goes by the time. */
export type CupStatus = (typeof CUP_STATUSES)[number];

/** Why an opened entry is out, each with its words. They are in the order of `Fault` in `Lineup.sol`. */
export const CUP_FAULTS = {
  tactics: "The league has no such tactics.",
  build: "The Forge could not make this build, or it is of another generation than the cup's.",
  "unborn-bot": "A bot did not exist when the last entry was sealed.",
  "not-owner": "A bot was not the entrant's when the entry was opened.",
  "disputable-bot": "A bot was a reward that could still be disputed.",
  "repeated-bot": "A bot is named twice, or already fights for another entrant.",
} as const;
export type CupFault = keyof typeof CUP_FAULTS;

export type CupEntryState =
  | { readonly state: "sealed"; readonly seal: Hex }
  | { readonly state: "legal"; readonly lineup: CupLineup }
  | {
      readonly state: "illegal";
      readonly fault: CupFault;
      /** The bots that it named. Empty in open design. */
      readonly bots: readonly number[];
    };

export type CupEntry = CupEntryState & {
  readonly entrant: Address;
  /** The block whose logs have its ciphertext. */
  readonly sealedIn: number;
};

/** All that is known of a cup, from its view or from its events. A challenge is a cup of two places. */
export interface Cup extends CupTerms {
  readonly id: number;
  readonly host: Address;
  readonly status: CupStatus;
  readonly timelockRound: number;
  /** Their order is fixed once entries close, and fights name them by it. */
  readonly entries: readonly CupEntry[];
  /** Set once the timelock's round is found recorded, or all are open. */
  readonly openingEndsAt: number | undefined;
  /** The draw was made, though it may have found fewer than two legal entries. */
  readonly drawn: boolean;
  readonly seedRound: number | undefined;
  /** A view has it once the Beacon has the round, and events once a fight is judged. */
  readonly seed: Hex | undefined;
  /** Of the fights that are judged, in their order. */
  readonly verdicts: readonly Verdict[];
  readonly champion: Address | undefined;
  readonly endedAt: number | undefined;
}

/** The place of an account's entry, if it has one. */
export function entryIndexOf({ entries }: Pick<Cup, "entries">, account: Address): number | undefined {
  const index = entries.findIndex(({ entrant }) => entrant.toLowerCase() === account.toLowerCase());
  return index < 0 ? undefined : index;
}

export function entryOf(cup: Pick<Cup, "entries">, account: Address): CupEntry | undefined {
  return cup.entries[entryIndexOf(cup, account) ?? -1];
}

/** The stakes of entries that are out stay in it. */
export function potOf({ prize, stake, entries }: Pick<Cup, "prize" | "stake" | "entries">): bigint {
  return prize + stake * BigInt(entries.length);
}

export function fieldOfCup({ closesAt, entries }: Cup): CupField {
  return { closesAt, lineups: entries.map((entry) => (entry.state === "legal" ? entry.lineup : undefined)) };
}

export interface ReplayableFight extends CupFight {
  /** For `playBracket`, with `luckOf(seed)`. `cupEntryAt` tells whose each place is. */
  readonly inputs: BattleInputs;
}

/** Every fight whose entrants are known. There are none until the cup has its seed. */
export function fightsOf(cup: Cup): ReplayableFight[] {
  if (!cup.seed) return [];
  const field = fieldOfCup(cup);
  const fights = cupBracket(cup.seed, cupFieldOf(field), ({ index }) => cup.verdicts[index]);
  return fights.map((fight) => ({ ...fight, inputs: cupFightInputs(field, fight) }));
}

/** What each step earns of one running fee. */
export function feeSharesOf(deployment: Pick<Deployment, "cups">): Record<"open" | "draw" | "judge", bigint> {
  const { runningFee } = cupsOf(deployment);
  const eighth = runningFee / 8n;
  return { open: eighth, draw: eighth, judge: runningFee - 2n * eighth };
}

export interface CupPayout {
  readonly account: Address;
  readonly pot: bigint;
  /** Stakes and the prize of a cup that is called off, and fees that were not spent. */
  readonly refund: bigint;
}

/**
 * What a cup's end credited to its host and entrants. For a cup that has not ended, what calling it off would. Whether
 * that has been withdrawn is not kept by cup: `readCupCredit` gives an account's total.
 */
export function payoutsOf(deployment: Pick<Deployment, "cups">, cup: Cup): CupPayout[] {
  const { runningFee } = cupsOf(deployment);
  const shares = feeSharesOf(deployment);
  const refunds = new Map<Address, bigint>();
  const add = (account: Address, wei: bigint): unknown => refunds.set(account, (refunds.get(account) ?? 0n) + wei);

  for (const { entrant, state } of cup.entries) {
    const opening = state === "sealed" ? 0n : shares.open;
    const judging = state === "legal" && cup.verdicts.length > 0 ? shares.judge : 0n;
    add(cup.hostPaysFees ? cup.host : entrant, runningFee - opening - (cup.drawn ? shares.draw : 0n) - judging);
    add(entrant, cup.champion ? 0n : cup.stake);
  }
  if (cup.hostPaysFees) add(cup.host, BigInt(cup.places - cup.entries.length) * runningFee);
  if (!cup.champion) add(cup.host, cup.prize);
  return [...refunds]
    .map(([account, refund]) => ({ account, pot: account === cup.champion ? potOf(cup) : 0n, refund }))
    .filter(({ pot, refund }) => pot + refund > 0n);
}
