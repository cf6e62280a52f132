import { type Changes, loadRows, writeChanges } from "./rows.ts";
import type { Database, RecordRow } from "./tables.ts";

type PlayerRecord = RecordRow<string>;

/** Players' records during one transaction. The same players fight again and again, so each is read and written once. */
export class HeldPlayers {
  readonly #db: Database;
  readonly #boardsByPlayer = new Map<string, Map<number, PlayerRecord>>();
  readonly #unwritten = new Set<PlayerRecord>();

  constructor(db: Database) {
    this.#db = db;
  }

  async load(players: readonly string[]): Promise<PlayerRecord[]> {
    const wanted = [...new Set(players)];
    const unseen = wanted.filter((id) => !this.#boardsByPlayer.has(id));
    for (const row of await loadRows(this.#db, "playerRecords", unseen)) this.#boardsOf(row.id).set(row.board, row);
    return wanted.flatMap((id) => [...this.#boardsOf(id).values()]);
  }

  /** Keeps the changes to players' records, which no event removes, and gives the others. */
  withhold({ playerRecords, ...others }: Changes): Changes {
    for (const row of (playerRecords?.put ?? []) as readonly PlayerRecord[]) {
      const boards = this.#boardsOf(row.id);
      const outdated = boards.get(row.board);
      if (outdated) this.#unwritten.delete(outdated);
      boards.set(row.board, row);
      this.#unwritten.add(row);
    }
    return others;
  }

  write(): Promise<void> {
    return writeChanges(this.#db, { playerRecords: { put: [...this.#unwritten], putKeepingOwner: [], remove: [] } });
  }

  #boardsOf(player: string): Map<number, PlayerRecord> {
    const boards = this.#boardsByPlayer.get(player) ?? new Map<number, PlayerRecord>();
    this.#boardsByPlayer.set(player, boards);
    return boards;
  }
}
