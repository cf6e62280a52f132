import type { Address } from "viem";
import { type ApiBattle, type Battle, type BattleKind, type BattleQuery, kindOf } from "#client";
import { botIdOf, type Entrant, luckOf, recordOf } from "#rules";

/** What the chain and the indexer both tell of any battle. */
export type BattleSummary = Pick<
  Battle | ApiBattle,
  "id" | "league" | "startedAt" | "status" | "echo" | "seed" | "result"
>;

export interface BattleFilter {
  readonly league?: number;
  readonly kind?: BattleKind;
}

export function passes(
  battle: BattleSummary,
  { league = battle.league, kind = kindOf(battle) }: BattleFilter,
): boolean {
  return battle.league === league && kindOf(battle) === kind;
}

export function isFiltered({ league, kind }: Pick<BattleQuery, "league" | "kind">): boolean {
  return league !== undefined || kind !== undefined;
}

/** Where among the entrants a player fought. Having an echo in a battle is not fighting it. */
export function placeOf({ echo, owners }: ApiBattle, player: Address | undefined): number | undefined {
  const place = (echo ? [echo.owner] : (owners ?? [])).findIndex((owner) => owner === player);
  return place < 0 ? undefined : place;
}

export function entrantsOf({ inputs, echo }: ApiBattle): readonly Entrant[] {
  return inputs?.entrants ?? (echo ? [echo.ticket] : []);
}

/** Where a bot fought, or else its echo. A bot can meet its own echo. */
export function placeOfBot(battle: ApiBattle, bot: number, asEcho: boolean): number | undefined {
  const hasIt = ({ squad }: Entrant): boolean => squad.some((fighter) => botIdOf(fighter) === bot);
  const place = entrantsOf(battle).findIndex((entrant, at) => hasIt(entrant) && (at > 0 || !asEcho));
  return place < 0 ? undefined : place;
}

export type Finish = "Lost" | "Lost the final" | "Won";

/** How far the entrant in a place got, by the record. */
export function finishOf({ seed, result }: BattleSummary, place: number): Finish | undefined {
  if (!seed || !result) return undefined;
  return (["Lost", "Lost the final", "Won"] as const)[recordOf(luckOf(seed).seating, result.verdict, place).wins];
}

/** Until its window closes, a battle's bots cannot change hands. So whoever holds them is who fought. */
export function locksItsBots({ status, result }: Pick<Battle, "status" | "result">, time: number): boolean {
  return status === "open" || time < (result?.finalAt ?? 0);
}
