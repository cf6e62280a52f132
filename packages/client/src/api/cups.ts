// A cup as JSON has it: in the API's answers, and in the indexer's store.
import type { Cup } from "../cups/cup.ts";
import type { SeenCup } from "../cups/reads.ts";
import type { CupStageName } from "../cups/stage.ts";
import type { CupAccess, CupState } from "./terms.ts";
import type { ApiCup } from "./types.ts";

export type CupJson = Omit<ApiCup, "seenAt" | "pot" | "access" | "state" | "stage">;

export function accessOf({ linkKey, guests }: Pick<Cup, "linkKey" | "guests">): CupAccess {
  if (linkKey) return "link";
  return guests.length > 0 ? "guests" : "anyone";
}

export function cupStateOf(stage: CupStageName): CupState {
  if (stage === "entering") return "open";
  return stage === "won" || stage === "called-off" ? "past" : "running";
}

export function jsonOfCup(cup: Cup): CupJson {
  return {
    ...cup,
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
  return {
    ...json,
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
export function cupOfApi({
  seenAt,
  pot,
  access,
  state,
  stage,
  bracket,
  ...json
}: ApiCup & { bracket?: unknown }): SeenCup {
  return { ...cupOfJson(json), seenAt };
}
