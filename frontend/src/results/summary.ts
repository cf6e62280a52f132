import type { Address } from "viem";
import { type ApiBattle, type Battle, type BattleKind, kindOf } from "#client";

/** What the chain and the indexer both tell of any battle. */
export type BattleSummary = Pick<Battle | ApiBattle, "id" | "league" | "startedAt" | "status" | "echo" | "result">;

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

/** Having an echo in a battle is not fighting it. */
export function foughtIn(battle: ApiBattle, player: Address | undefined): boolean {
  return battle.echo ? battle.echo.owner === player : !!battle.owners?.some((owner) => owner === player);
}

/** Until its window closes, a battle's bots cannot change hands. So whoever holds them is who fought. */
export function locksItsBots({ status, result }: Pick<Battle, "status" | "result">, time: number): boolean {
  return status === "open" || time < (result?.finalAt ?? 0);
}
