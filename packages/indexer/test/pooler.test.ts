import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "chai";
import { sql } from "kysely";
import { describePostgres, failureOf, onPostgres } from "./databases.ts";
import { ingestAll, open, segmentsOf } from "./generated.ts";

/** All that PgBouncer takes, by its manual's `ignore_startup_parameters`. It hangs up on any other. */
const ALLOWED = ["user", "database", "application_name", "client_encoding"];

describe("a connection to a pooler", () => {
  it("starts with no parameter that PgBouncer refuses", async () => {
    const names = new Set<string>();
    const server = createServer((socket) =>
      socket.once("data", (startup: Buffer) => {
        // After its length and version come names and values, each ended by a NUL.
        for (const [, name] of startup.toString("utf8", 8).matchAll(/([^\0]+)\0[^\0]*\0/g)) names.add(name!);
        socket.destroy();
      }),
    ).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `postgres://me@127.0.0.1:${(server.address() as any).port}/arena?sslmode=disable`;
    for (const role of ["reader", "writer"] as const) await failureOf(open(url, { role }));
    server.close();
    expect([...names]).to.have.members(ALLOWED);
  });
});

describePostgres("a store behind a pooler of transactions", ({ create, closing }) => {
  it("never lets go of the writer's session, and holds back no vacuum", async () => {
    const store = closing(await open(await create()));
    const { rows } = await store.write((db) => sql<any>`select pg_backend_pid() as pid`.execute(db));
    const session = `select state, backend_xmin, backend_xid from pg_stat_activity where pid = ${rows[0].pid}`;
    const pinned = [{ state: "idle in transaction", backend_xmin: null, backend_xid: null }];
    const segments = segmentsOf(25);
    await ingestAll(store, segments);
    expect((await onPostgres(session)).rows).to.deep.equal(pinned);
    expect(await failureOf(ingestAll(store, segments))).to.include("moved the cursor");
    expect((await onPostgres(session)).rows).to.deep.equal(pinned);
  });

  it("limits a reader's statements for its transaction alone", async () => {
    const store = closing(await open(await create()));
    const timeouts = await store.read(async (db) => {
      const timeout = async () => (await sql<any>`show statement_timeout`.execute(db)).rows[0].statement_timeout;
      return [await timeout(), await sql`commit and chain`.execute(db).then(timeout)];
    });
    expect(timeouts).to.deep.equal(["5s", "0"]);
  });
});
