// A cup as JSON has it: in the API's answers, and in the indexer's store.
import type { Address, Hex } from "viem";
import type { CupRound, Verdict } from "#rules";
import type { Cup, ReplayableFight } from "../cups/cup.ts";
import type { SeenCup } from "../cups/reads.ts";
import type { CupStageName } from "../cups/stage.ts";

/** It takes entries; they have closed and it has not ended; or it is won, called off or short of entries. */
export const CUP_STATES = ["open", "running", "past"] as const;
export type CupState = (typeof CUP_STATES)[number];

/** Who may enter. */
export const CUP_ACCESSES = ["anyone", "link", "guests"] as const;
export type CupAccess = (typeof CUP_ACCESSES)[number];

/** The fields of a `Cup` that JSON cannot hold as they are. */
interface Rewritten {
  /** Wei, in decimal. */
  readonly stake: string;
  readonly prize: string;
  readonly linkKey: Address | null;
  readonly openingEndsAt: number | null;
  readonly seedRound: number | null;
  /** Null until a fight is judged. */
  readonly seed: Hex | null;
  readonly champion: Address | null;
  readonly endedAt: number | null;
}

export type CupJson = Omit<Cup, keyof Rewritten> & Rewritten;

export interface ApiCup extends CupJson {
  /** The chain's time at which it stood so. */
  readonly seenAt: number;
  /** Wei, in decimal. */
  readonly pot: string;
  readonly access: CupAccess;
  readonly state: CupState;
  readonly stage: CupStageName;
}

export interface ApiCupFight extends Omit<ReplayableFight, "verdict" | "winner"> {
  readonly verdict: Verdict | null;
  readonly winner: number | null;
}

export interface ApiCupWithBracket extends ApiCup {
  /** The rounds are known from the draw on. The fights are those whose entrants are known. */
  readonly bracket: { readonly rounds: readonly CupRound[]; readonly fights: readonly ApiCupFight[] };
}

export function accessOf({ linkKey, guests }: Pick<Cup, "linkKey" | "guests">): CupAccess {
  if (linkKey) return "link";
  return guests.length > 0 ? "guests" : "anyone";
}

export function cupStateOf(stage: CupStageName): CupState {
  if (stage === "entering") return "open";
  return stage === "won" || stage === "called-off" ? "past" : "running";
}

/** Its fields are always in one order, so equal cups give equal text. */
export function jsonOfCup(cup: Cup): CupJson {
  const { id, title, host, rules, places, closesAt, format, generation, hostPaysFees, guests } = cup;
  const { status, timelockRound, entries, drawn, verdicts } = cup;
  return {
    ...{ id, title, host, rules, places, closesAt, format, generation, hostPaysFees, guests },
    ...{ status, timelockRound, entries, drawn, verdicts },
    stake: String(cup.stake),
    prize: String(cup.prize),
    linkKey: cup.linkKey ?? null,
    openingEndsAt: cup.openingEndsAt ?? null,
    seedRound: cup.seedRound ?? null,
    seed: cup.seed ?? null,
    champion: cup.champion ?? null,
    endedAt: cup.endedAt ?? null,
  };
}

export function cupOfJson(json: CupJson): Cup {
  const { id, title, host, rules, places, closesAt, format, generation, hostPaysFees, guests } = json;
  const { status, timelockRound, entries, drawn, verdicts } = json;
  return {
    ...{ id, title, host, rules, places, closesAt, format, generation, hostPaysFees, guests },
    ...{ status, timelockRound, entries, drawn, verdicts },
    stake: BigInt(json.stake),
    prize: BigInt(json.prize),
    linkKey: json.linkKey ?? undefined,
    openingEndsAt: json.openingEndsAt ?? undefined,
    seedRound: json.seedRound ?? undefined,
    seed: json.seed ?? undefined,
    champion: json.champion ?? undefined,
    endedAt: json.endedAt ?? undefined,
  };
}

/** The cup as `readCup` would have given it. */
export function cupOfApi(cup: ApiCup): SeenCup {
  return { ...cupOfJson(cup), seenAt: cup.seenAt };
}
