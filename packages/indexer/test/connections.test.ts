import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TLSSocket } from "node:tls";
import { expect } from "chai";
import { sql } from "kysely";
import { createClient, custom } from "viem";
import { scratchFolder } from "../../../test/support/operator.ts";
import { until } from "../../../test/support/until.ts";
import { startDoor } from "../../site/test/serving.ts";
import { startIndexer } from "../src/indexer.ts";
import type { Engine } from "../src/store/engine.ts";
import { placeOf, type PostgresPlace } from "../src/store/place.ts";
import { openPostgres } from "../src/store/postgres.ts";
import type { Database } from "../src/store/tables.ts";
import { describePostgres, failureOf, POSTGRES_URL, progressOf, quiet } from "./databases.ts";
import { deployment, open as openStoreAt } from "./generated.ts";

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

  it("starts beside a dead writer's lock, serves its store meanwhile, and writes once the lock is free", async () => {
    const url = await create();
    const door = closing(await startDoor(url));
    door.open();
    closing(await openStoreAt(door.database));
    door.silence();
    let isFollowing = false;
    const request = () => ((isFollowing = true), Promise.reject(new Error("There is no chain.")));
    const connection = { deployment, client: createClient({ transport: custom({ request }, { retryCount: 0 }) }) };
    const indexer = closing(await startIndexer({ connection, database: url, log: quiet }));
    expect(await indexer.read((_, { arena }) => Promise.resolve(arena))).to.equal(deployment.contracts.arena);
    expect(isFollowing).to.equal(false);
    door.shut();
    await until(() => isFollowing);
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

describePostgres("what psql opens", ({ create, closing }) => {
  const folder = scratchFolder();

  function passOn(guest: Socket) {
    const { hostname, port } = new URL(POSTGRES_URL!);
    const host = connect(Number(port || 5432), hostname);
    for (const socket of [guest, host]) socket.on("error", () => [guest, host].forEach((each) => each.destroy()));
    guest.pipe(host).pipe(guest);
  }

  it("is opened through a Unix socket", async () => {
    const socket = folder.file(".s.PGSQL.5432");
    await once(closing(createServer(passOn).listen(socket)), "listening");
    const { username, password, pathname, search } = new URL(await create());
    const url = `postgresql://${username}:${password}@${pathname}${search}&host=${dirname(socket)}`;
    expect(await progressOf(closing(await openStoreAt(url)))).to.include({ chainId: deployment.chainId });
  });

  it("is opened with a self-signed certificate under sslmode=require, and not under verify-full", async () => {
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=db -keyout - -out -";
    const pem = execFileSync("openssl", request.split(" "), { stdio: "pipe" });
    // A client first asks for TLS, and a server that has it answers S.
    const server = createServer((guest) =>
      guest.once("data", () => {
        guest.write("S");
        passOn(new TLSSocket(guest, { isServer: true, key: pem, cert: pem }));
      }),
    );
    await once(closing(server.listen(0, "127.0.0.1")), "listening");
    const url = new URL(await create());
    url.host = `127.0.0.1:${(server.address() as any).port}`;
    const store = closing(await openStoreAt(`${url}&sslmode=require`));
    expect(await progressOf(store)).to.include({ chainId: deployment.chainId });
    expect(await failureOf(openStoreAt(`${url}&sslmode=verify-full`))).to.match(/self.signed certificate/);
  });
});
