import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { sql } from "kysely";
import { until } from "../../../test/support/until.ts";
import { startDoor } from "../../site/test/serving.ts";
import type { Engine } from "../src/store/engine.ts";
import { placeOf, type PostgresPlace } from "../src/store/place.ts";
import { openPostgres } from "../src/store/postgres.ts";
import type { Database } from "../src/store/tables.ts";
import { describePostgres, failureOf } from "./databases.ts";

const TIMEOUTS = { readMs: 1000, writeMs: 600_000, leaseMs: 2000 };

describePostgres("connections that go bad", ({ create, closing }) => {
  const open = (url: string) => openPostgres(placeOf(url) as PostgresPlace, "writer", TIMEOUTS).then(closing);
  const sessionOf = async (db: Database) => (await sql<any>`select pg_backend_pid() as pid`.execute(db)).rows[0].pid;
  const writerOf = ({ writer }: Engine) => writer!.transaction().execute(sessionOf);

  async function behindDoor() {
    const url = await create();
    const door = await startDoor(url);
    door.open();
    const engine = await open(door.database);
    return { url, engine, door: closing(door) };
  }

  it("keeps the lock of a writer that is idle, or in a long statement", async () => {
    const engine = await open(await create());
    const session = await writerOf(engine);
    await sleep(1.2 * TIMEOUTS.leaseMs);
    await engine.writer!.transaction().execute((db) => sql`select pg_sleep(2.2)`.execute(db));
    expect(await writerOf(engine)).to.equal(session);
  });

  it("frees the lock of a writer whose machine has vanished", async () => {
    const { url, door } = await behindDoor();
    expect(await failureOf(open(url))).to.match(/^StoreLockedError/);
    door.silence();
    door.refuseMore();
    await until(() => open(url).catch(() => false));
  });

  it("reads and writes again after every connection has gone silent", async () => {
    const { engine, door } = await behindDoor();
    await Promise.all(Array.from({ length: 8 }, () => engine.snapshot(sessionOf)));
    const before = await writerOf(engine);
    door.silence();
    await until(() => engine.snapshot(sessionOf).catch(() => false));
    expect(await until(() => writerOf(engine).catch(() => false))).to.not.equal(before);
  });

  it("replaces the writer's connection when its server has become read-only", async () => {
    const engine = await open(await create());
    const write = () => engine.writer!.transaction().execute((db) => sql`create table notes ()`.execute(db));
    await sql`set default_transaction_read_only = on; commit; begin`.execute(engine.writer!);
    expect(await failureOf(write())).to.include("read-only");
    await write();
  });
});
