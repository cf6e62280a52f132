import type { Address, Hex } from "viem";
import {
  type ApiBattle,
  type ApiDispute,
  type ApiEchoPart,
  type ApiResult,
  type BattleState,
  centersOf,
  type Deployment,
  type Hidden,
  seedOf,
  stateOf,
} from "#client";
import { championOf, drawLots, type Entrant, type Four, lookup, luckOf, traitsOf, type Verdict } from "#rules";
import { cursorOf } from "../store/cursor.ts";
import { refereeTimeOf, unpackEntrants, unpackOwners } from "../store/entrants.ts";
import { type PartCursors, partCursorsOf } from "../store/parts.ts";
import type { BattleRow, Cursor, Database, Progress } from "../store/tables.ts";

/** One state of the store, and the block at which it stands. */
export interface Snapshot extends Cursor {
  readonly db: Database;
  readonly deployment: Deployment;
  /** Where the parts that trail the game stand. */
  readonly parts: PartCursors;
  /** The nicknames and titles to leave out. */
  readonly hidden?: Hidden | undefined;
}

/** Nothing, while the store has no block. */
export function snapshotOf(db: Database, progress: Progress, deployment: Deployment): Snapshot | undefined {
  const cursor = cursorOf(progress);
  return cursor && { db, deployment, ...cursor, parts: partCursorsOf(progress, deployment) };
}

type JoinedRow = BattleRow & { rules: string; randomness: Hex | null; signature: string | null };

export function stateAt({ status, settledAt }: Pick<BattleRow, "status" | "settledAt">, at: Snapshot): BattleState {
  return stateOf(status, (settledAt ?? Infinity) + at.deployment.parameters.disputeWindow, at.time);
}

type Champion = (verdict: Verdict) => { readonly id: number; readonly owner: Address };

function disputeOf(
  { falseVerdict, falseReward, disputer, slashed }: BattleRow,
  championBy: Champion,
): ApiDispute | null {
  if (!disputer || !slashed || falseVerdict === null || falseReward === null) return null;
  const { id, owner } = championBy(falseVerdict);
  return { falseVerdict, falseChampion: id, falseChampionOwner: owner, falseReward, disputer, slashed };
}

function resultOf(row: BattleRow, tickets: Four<number>, { parameters }: Deployment): ApiResult | null {
  const { seed, verdict, reward, rewardGenes, settler, settledAt } = row;
  if (!seed || !settler || verdict === null || reward === null || rewardGenes === null || settledAt === null) {
    return null;
  }
  const championBy: Champion = (given) => {
    const place = championOf(luckOf(seed).seating, given);
    return { id: tickets[place], owner: unpackOwners(row.owners)[place] };
  };
  const champion = championBy(verdict);
  return {
    verdict,
    champion: champion.id,
    championOwner: champion.owner,
    reward,
    rewardTraits: traitsOf(rewardGenes),
    settler,
    byReferee: row.status === "resolved",
    settledAt,
    finalAt: settledAt + parameters.disputeWindow,
    dispute: disputeOf(row, championBy),
  };
}

function echoPartOf(row: BattleRow, entrants: readonly Entrant[]): ApiEchoPart {
  return {
    ticket: lookup(entrants, 0, "entrant"),
    owner: unpackOwners(row.owners)[0],
    class: row.class,
    poolSize: row.poolSize,
    origins: row.origins === null ? null : (JSON.parse(row.origins) as ApiEchoPart["origins"]),
  };
}

function battleOf(row: JoinedRow, at: Snapshot): ApiBattle {
  const { id, league, rules, status, startedAt, round, signature, randomness } = row;
  const entrants = unpackEntrants(row.entrants);
  const tickets = centersOf(entrants);
  const seed = row.seed ?? (randomness && seedOf(at.deployment, id, randomness));
  const isDrawn = entrants.length > 1;
  const inputs = { startedAt: refereeTimeOf(row), entrants: entrants as unknown as Four<Entrant> };
  return {
    id,
    league,
    rules,
    status,
    state: stateAt(row, at),
    startedAt,
    round,
    signature,
    seed,
    tickets,
    inputs: isDrawn ? (seed ? drawLots(inputs, seed, at.deployment.parameters) : inputs) : null,
    owners: isDrawn ? unpackOwners(row.owners) : null,
    result: resultOf(row, tickets, at.deployment),
    echo: row.echo ? echoPartOf(row, entrants) : null,
  };
}

/** Newest first. */
export async function battlesByIds(at: Snapshot, ids: readonly number[]): Promise<ApiBattle[]> {
  if (ids.length === 0) return [];
  const rows = await at.db
    .selectFrom("battles")
    .innerJoin("leagues", "leagues.id", "battles.league")
    .leftJoin("rounds", "rounds.id", "battles.round")
    .selectAll("battles")
    .select(["rules", "randomness", "signature"])
    .where("battles.id", "in", ids)
    .orderBy("battles.id", "desc")
    .execute();
  return rows.map((row) => battleOf(row, at));
}
