import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { SeededRolls } from "#rules";
import { addressOf, GeneratedHistory } from "../../../scripts/bench/indexer/history.ts";
import type { Segment } from "../src/projection/batch.ts";
import { readCheckpoints, rewind } from "../src/store/cursor.ts";
import { type Migration, MIGRATIONS } from "../src/store/migrations.ts";
import type { Store } from "../src/store/store.ts";
import { TABLE_NAMES } from "../src/store/tables.ts";
import {
  describeEachEngine,
  describePostgres,
  dump,
  failureOf,
  onPostgres,
  progressOf,
  useDatabases,
} from "./databases.ts";
import { until } from "../../../test/support/until.ts";
import { deployment, ingestAll, open, segmentsOf, sparseSegmentsOf } from "./generated.ts";

const addNickname: Migration = (db) => db.schema.alterTable("bots").addColumn("nickname", "text").execute();
const OLD_NAMES: Record<string, string> = { battlesOfBots: "botBattles", battlesOfPlayers: "playerBattles" };
const WITHOUT_LATER_COLUMNS = Object.fromEntries(
  "era tacticsCount parents forgedInto formerId mode echo class poolSize origins falseReward"
    .split(" ")
    .map((column) => [column, undefined]),
);
const DERIVED_TABLES = ["tiers", "standings", "rivalries", "moves"];
const NEXT_VERSION = [...MIGRATIONS, addNickname];

describeEachEngine("the store", ({ create, closing }) => {
  const segments = segmentsOf(75);

  async function filled() {
    const database = await create();
    const store = await open(database);
    await ingestAll(store, segments);
    const rows = await dump(store);
    await store.close();
    return { database, rows };
  }

  it("is at version 5, and is the same when it is opened again", async () => {
    const { database, rows } = await filled();
    const store = closing(await open(database));
    expect((await progressOf(store)).version).to.equal(5);
    expect(await dump(store)).to.deep.equal(rows);
  });

  it("refuses another chain and another arena by name, as a writer and as a reader", async () => {
    const { database } = await filled();
    const arena = addressOf(1);
    const ours = `holds arena ${deployment.contracts.arena} on chain 1`;
    for (const role of ["writer", "reader"] as const) {
      const otherChain = await failureOf(open(database, { role, deployment: { ...deployment, chainId: 10 } }));
      expect(otherChain).to.include("StoreRefusedError").and.include(ours).and.include("on chain 10");
      const contracts = { ...deployment.contracts, arena };
      const otherArena = await failureOf(open(database, { role, deployment: { ...deployment, contracts } }));
      expect(otherArena).to.include(`${ours}, not arena ${arena}`);
    }
  });

  it("migrates with its rows, and is then refused by the older version, also while that runs", async () => {
    const { database, rows } = await filled();
    const oldReader = closing(await open(database, { role: "reader" }));
    expect(await failureOf(open(database, { role: "reader", migrations: NEXT_VERSION }))).to.match(
      /^Error: .* upgraded/,
    );

    const store = await open(database, { migrations: NEXT_VERSION });
    const bots = (rows.bots as object[]).map((bot) => ({ ...bot, nickname: null }));
    expect(await dump(store)).to.deep.equal({ ...rows, bots });
    expect(await store.read(readCheckpoints)).to.deep.equal([]);
    await store.close();

    const refusal = /^StoreRefusedError: .* has schema version 6, and this Botarena knows up to 5/;
    expect(await failureOf(open(database))).to.match(refusal);
    expect(await failureOf(progressOf(oldReader))).to.match(refusal);
  });

  it("opens a store of version 1 whole, and writes on", async () => {
    const [history, reference] = [sparseSegmentsOf(225, 1024, { echoes: false }), closing(await open(":memory:"))];
    await ingestAll(reference, history.slice(0, 8));
    await reference.write((db) => db.updateTable("leagues").set({ tacticsCount: null }).execute());
    const rows: any = await dump(reference);
    expect(rows.moves).to.have.length.within(1, rows.battles.length - 25);
    const database = await create();
    const old = await open(database, { migrations: MIGRATIONS.slice(0, 1) });
    await old.write(async (db: any) => {
      for (const table of TABLE_NAMES.filter((name) => !DERIVED_TABLES.includes(name) && rows[name].length > 0)) {
        const oldRows = rows[table].map((row: object) => ({ ...row, ...WITHOUT_LATER_COLUMNS }));
        await db
          .insertInto(OLD_NAMES[table] ?? table)
          .values(oldRows)
          .execute();
      }
      await db.updateTable("botarena").set(rows.cursor).execute();
    });
    await old.close();

    const oldReader = closing(await open(database, { role: "reader", migrations: MIGRATIONS.slice(0, 1) }));
    let store!: Store;
    const overtaken = oldReader.read(async (db: any) => {
      store = closing(await open(database));
      return (await db.selectFrom("botBattles").selectAll().execute()).length;
    });
    // A request that the migration overtakes may fail, but must not find too little.
    expect(await overtaken.catch(() => "failed")).to.be.oneOf(["failed", rows.battlesOfBots.length]);
    expect(await dump(store)).to.deep.equal(rows);
    for (const each of [store, reference]) await ingestAll(each, history.slice(8));
    expect(await dump(store)).to.deep.equal(await dump(reference));
  });

  it("is left as it was by a migration that fails halfway", async () => {
    const { database, rows } = await filled();
    expect(await failureOf(open(database, { migrations: [...NEXT_VERSION, addNickname] }))).to.include("is unchanged");
    expect(await dump(closing(await open(database)))).to.deep.equal(rows);
  });

  it("has one writer at a time, and any number of readers", async () => {
    const database = await create();
    expect(await failureOf(open(database, { role: "reader" }))).to.match(/^Error: No indexer has/);
    const writer = await open(database);
    expect(await failureOf(open(database))).to.match(/^StoreLockedError: Another indexer is writing .*--api-only/);
    const readers = [await open(database, { role: "reader" }), await open(database, { role: "reader" })].map(closing);
    await ingestAll(writer, segments);
    for (const reader of readers) expect(await dump(reader)).to.deep.equal(await dump(writer));
    await writer.close();
    closing(await open(database));
  });

  it("takes no segment twice, and none of a batch that fails", async () => {
    const store = closing(await open(await create()));
    await ingestAll(store, segments.slice(0, 1));
    const rows = await dump(store);
    expect(await failureOf(ingestAll(store, segments.slice(0, 1)))).to.include("moved the cursor");
    expect(await failureOf(ingestAll(store, [segments[1]!, segments[3]!]))).to.include("moved the cursor");
    // Its rows are sound, so this fails only after they have been written.
    const withNoTime = { ...segments[2]!, to: { ...segments[2]!.to, time: {} as number } };
    expect(await failureOf(ingestAll(store, [segments[1]!, withNoTime]))).to.not.equal("no failure");
    expect(await dump(store)).to.deep.equal(rows);
  });

  it("is the same from one transaction as from many, and goes back to any segment of it", async () => {
    // Long enough for dispute windows to close.
    const [history, stepwise] = [segmentsOf(225), closing(await open(":memory:"))];
    const states = [];
    for (const segment of history) states.push(await ingestAll(stepwise, [segment]).then(() => dump(stepwise)));
    const store = closing(await open(await create()));
    await ingestAll(store, history);
    expect(await dump(store)).to.deep.equal(states.at(-1));
    for (const place of [7, 2, 0]) {
      await store.write((db, progress) => rewind(db, progress, history[place]!.to));
      expect(await dump(store)).to.deep.equal(states[place]);
    }
  });

  it("keeps the checkpoints that reach back to its undo depth, and none behind a gap", async () => {
    const store = closing(await open(await create()));
    const history = segmentsOf(150).map((segment) => ({ ...segment }));
    history.forEach((segment, place) => {
      segment.to = { ...segment.to, block: 10 * place, time: 10 * place };
      segment.after = history[place - 1]?.to;
    });
    const keptAfter = async (from: number, to: number, headTime?: number) => {
      await ingestAll(store, history.slice(from, to), { undoSeconds: 15, headTime });
      return (await store.read(readCheckpoints)).map(({ block }) => block);
    };
    expect(await keptAfter(0, 3)).to.deep.equal([0, 10]);
    expect(await keptAfter(3, 4)).to.deep.equal([10, 20]);
    expect(await keptAfter(4, 6, 70)).to.deep.equal([]);
    expect(await keptAfter(6, 7, 70)).to.deep.equal([50]);
  });

  it("counts a batch as a change if any of its segments has events", async () => {
    const store = closing(await open(await create()));
    const [first, second, third] = segments as [Segment, Segment, Segment];
    await ingestAll(store, [first, { ...second, logs: [] }]);
    expect((await progressOf(store)).revision).to.equal(1);
    await ingestAll(store, [{ ...third, logs: [] }]);
    expect((await progressOf(store)).revision).to.equal(1);
  });

  it("lets the server run between the segments of a batch", async () => {
    const store = closing(await open(await create()));
    let turns = 0;
    let next = setImmediate(function count() {
      turns++;
      next = setImmediate(count);
    });
    await ingestAll(store, segments).finally(() => clearImmediate(next));
    expect(turns).to.be.at.least(segments.length);
  });

  it("answers from its last commit while a transaction is open", async () => {
    const { database, rows } = await filled();
    const store = closing(await open(database));
    await store.write(async (db) => {
      await db.deleteFrom("bots").execute();
      expect(await dump(store)).to.deep.equal(rows);
    });
    expect((await dump(store)).bots).to.deep.equal([]);
  });

  it("loses and doubles nothing when its writer is killed, again and again", async () => {
    const [database, battles, rolls] = [await create(), 100_000, new SeededRolls(1)];
    let committed = 0;
    for (let kills = 0; kills < 3; kills++) {
      const script = ["scripts/bench/indexer/load.ts", database, String(battles), "1", "500"];
      const writer = spawn(process.execPath, script, { stdio: ["ignore", "pipe", "inherit"] });
      const blocks = createInterface(writer.stdout).on("line", (block) => (committed = Number(block)));
      await once(blocks, "line");
      await sleep(rolls.int("milliseconds", 0, 100));
      writer.kill("SIGKILL");
      expect(await once(writer, "close")).to.deep.equal([null, "SIGKILL"]);
    }

    const [survivor, undisturbed] = [closing(await open(database)), closing(await open(":memory:"))];
    const { block } = await progressOf(survivor);
    expect(block).to.be.at.least(Math.max(committed, 2));
    for (const segment of new GeneratedHistory().segments(battles, 1)) {
      if (segment.to.block > block!) break;
      await ingestAll(undisturbed, [segment]);
    }
    expect(await dump(survivor)).to.deep.equal(await dump(undisturbed));
  });
});

describe("a SQLite store", () => {
  const { create } = useDatabases("SQLite");

  it("is whole in its one file once it is closed", async () => {
    const path = await create();
    const store = await open(path);
    await ingestAll(store, segmentsOf(25));
    await store.close();
    expect(existsSync(`${path}-wal`)).to.equal(false);
  });
});

describe("a place that is no store", () => {
  const { create } = useDatabases("SQLite");

  it("is refused and left alone", async () => {
    const [path, text] = [await create(), "These are somebody's notes, and no database.\n".repeat(20)];
    writeFileSync(path, text);
    expect(await failureOf(open(path))).to.include(`StoreRefusedError: ${path} cannot be used as a store`);
    expect(readFileSync(path, "utf8")).to.equal(text);
    expect(await failureOf(open(`${path}/below`))).to.include("StoreRefusedError");
  });

  it("is named without its password", async () => {
    for (const url of ["mysql://me:hunter2@127.0.0.1/arena", "postgres://me:hunter2@[broken/arena"]) {
      expect(await failureOf(open(url)))
        .to.include("StoreRefusedError")
        .and.not.include("hunter2");
    }
  });
});

describePostgres("a server's troubles", ({ create, closing }) => {
  it("refuses a wrong database at once", async () => {
    const url = new URL(await create());
    url.pathname = "/no_such_database";
    expect(await failureOf(open(url.href))).to.match(/^StoreRefusedError: .*no_such_database.*Check DATABASE_URL/);
  });

  it("writes on after a dropped connection, unless another writer has taken over", async () => {
    const url = new URL(await create());
    const name = url.searchParams.get("options")!.split("=")[1]!;
    url.searchParams.set("application_name", name);
    const others = `from pg_stat_activity where application_name = '${name}'`;
    const drop = async () => {
      await onPostgres(`select pg_terminate_backend(pid) ${others}`);
      await until(async () => (await onPostgres(`select 1 ${others}`)).rowCount === 0);
    };
    const store = closing(await open(url.href));
    const segments = segmentsOf(50);
    await drop();
    await until(async () => (await failureOf(ingestAll(store, segments.slice(0, 1)))) === "no failure");

    await drop();
    const successor = closing(await open(url.href));
    await until(async () => (await failureOf(ingestAll(store, segments.slice(1)))).includes("lock timeout"));
    expect((await progressOf(successor)).block).to.equal(segments[0]!.to.block);
  });
});
