import type { Hex } from "viem";
import { luckOf, pairingsOf, type Versioned } from "#rules";
import {
  BATTLES_TO_BE_LISTED,
  type Ladder,
  type LadderRecord,
  NEWCOMER,
  type RatedBattle,
  rateBattle,
  rivalryOf,
  seasonAt,
} from "../seasons.ts";
import { unpackOwners } from "../store/entrants.ts";
import { loadRows, writeChanges } from "../store/rows.ts";
import { type Database, ladderOf, type Move, UNRANKED } from "../store/tables.ts";
import { changesTo, type Draft, emptyDraft } from "./draft.ts";

/** About this many results of a whole history are rated at once, which bounds memory. */
const RESULTS_A_STEP = 5000;

interface Result extends RatedBattle {
  readonly id: number;
  readonly board: number;
}

/** A span of the times at which results were settled. */
interface Settled {
  readonly after: number;
  readonly upTo: number;
}

/** In the order of rating, which follows from the rows alone, so it is the same however the blocks were fetched. */
async function resultsIn(db: Database, { after, upTo }: Settled): Promise<Result[]> {
  const rows = await db
    .selectFrom("battles")
    .select(["id", "league", "echo", "startedAt", "owners", "seed", "verdict"])
    .where("settledAt", ">", after)
    .where("settledAt", "<=", upTo)
    .orderBy("settledAt")
    .orderBy("id")
    .$narrowType<{ seed: Hex; verdict: number }>()
    .execute();
  return rows.map(({ id, league, echo, startedAt, owners, seed, verdict }) => ({
    id,
    board: ladderOf(seasonAt(startedAt), league),
    players: unpackOwners(owners.toLowerCase()),
    echo: echo === 1,
    bouts: pairingsOf(luckOf(seed).seating, verdict),
  }));
}

function rivalriesIn(result: Result, terms: Versioned): string[] {
  return result.bouts.flatMap((bout) => rivalryOf(result, bout, terms) ?? []).map(({ id }) => `${result.board}${id}`);
}

function ladderIn({ standings, rivalries }: Draft, board: number): Ladder {
  return {
    standings: {
      get: (id) => standings.find(id, board),
      set(id, { mu, sigma, battles, battlesWon }) {
        const sortKey = battles < BATTLES_TO_BE_LISTED ? UNRANKED : 0 - mu;
        standings.put({ id, board, sortKey, mu, sigma, battles, battlesWon });
      },
    },
    leads: {
      get: (rivalry) => rivalries.find(`${board}${rivalry}`)?.lead,
      set: (rivalry, lead) => rivalries.put({ id: `${board}${rivalry}`, lead }),
    },
  };
}

function rate(draft: Draft, result: Result, terms: Versioned): void {
  const ladder = ladderIn(draft, result.board);
  const standingOf = (player: string): LadderRecord => ladder.standings.get(player) ?? NEWCOMER;
  const rated = result.players.slice(0, result.echo ? 1 : undefined).map((id) => ({ id, before: standingOf(id).mu }));
  rateBattle(ladder, result, terms);
  const moves = rated.map(({ id, before }): Move => [before, standingOf(id).mu, standingOf(id).battles]);
  draft.moves.put({ id: result.id, moves: JSON.stringify(moves) });
}

/**
 * Rates the results of a span whose dispute windows have all closed, so no rating is ever taken back but by a reorg.
 * A Referee's result waits as long, since the store does not hold the time of a dispute. Gives what it wrote.
 */
export async function rateResults(db: Database, settled: Settled, terms: Versioned): Promise<Draft> {
  const draft = emptyDraft();
  const results = await resultsIn(db, settled);
  const players = results.flatMap((result) => result.players);
  draft.standings.load(await loadRows(db, "standings", players));
  const rivalries = results.flatMap((result) => rivalriesIn(result, terms));
  draft.rivalries.load(await loadRows(db, "rivalries", rivalries));
  for (const result of results) rate(draft, result, terms);
  await writeChanges(db, changesTo(draft, "after"));
  return draft;
}

/** Fills the ladders of a store that had none, with every result that was settled up to this time. */
export async function rateHistory(
  db: Database,
  end: number,
  terms: Versioned,
  resultsAStep = RESULTS_A_STEP,
): Promise<void> {
  for (let after = 0; after < end;) {
    const later = db.selectFrom("battles").select("settledAt").where("settledAt", ">", after).orderBy("settledAt");
    const last = await later.limit(1).offset(resultsAStep).executeTakeFirst();
    const upTo = Math.min(last?.settledAt ?? end, end);
    await rateResults(db, { after, upTo }, terms);
    after = upTo;
  }
}
