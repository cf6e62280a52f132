import type { Address } from "viem";
import type { ApiAnyBattle, Battle, Kind } from "#client";

/** What the chain and the indexer can both tell of any battle. */
export interface BattleSummary {
  readonly id: number;
  readonly league: number;
  readonly startedAt: number;
  readonly kind: Exclude<Kind, "all">;
  readonly stage: "open" | "decided" | "voided";
}

export function summaryOf(battle: Battle | ApiAnyBattle): BattleSummary {
  const { id, league, startedAt, echo } = battle;
  const state = "status" in battle ? battle.status : battle.state;
  const stage = state === "open" || state === "voided" ? state : "decided";
  return { id, league, startedAt, kind: echo ? "echo" : "live", stage };
}

export interface BattleFilter {
  readonly league?: number;
  readonly kind?: BattleSummary["kind"];
}

export function passes(battle: BattleSummary, { league = battle.league, kind = battle.kind }: BattleFilter): boolean {
  return battle.league === league && battle.kind === kind;
}

/** Having an echo in a battle is not fighting it. */
export function foughtIn(battle: ApiAnyBattle, player: Address | undefined): boolean {
  return battle.echo ? battle.echo.owner === player : !!battle.owners?.some((owner) => owner === player);
}

/** Until its window closes, a battle's bots cannot change hands. So whoever holds them is who fought. */
export function locksItsBots({ status, result }: Pick<Battle, "status" | "result">, time: number): boolean {
  return status === "open" || time < (result?.finalAt ?? 0);
}
