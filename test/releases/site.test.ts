import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "chai";
import { type Kysely, sql } from "kysely";
import { pino } from "pino";
import { createClient, custom } from "viem";
import { getBlock } from "viem/actions";
import { openEngine, openStore } from "../../packages/indexer/src/store/store.ts";
import { expectEqualToAccounts } from "../../packages/indexer/test/accounts.ts";
import { type Databases, describePostgres, dump, useDatabases } from "../../packages/indexer/test/databases.ts";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { scratchFolder } from "../support/operator.ts";
import { frozenJson, frozenPath, type Release, RELEASES } from "../support/releases.ts";
import { enterPlayers, passTime } from "../support/world.ts";
import { endOfHistory, expectKept, serveAtHead, usePlayedArena, withBotNumbers } from "./suite.ts";

const NO_NODE = createClient({
  transport: custom({ request: () => Promise.reject(new Error("No node.")) }, { retryCount: 0 }),
});

async function ask({ url }: { url: string }, path: string) {
  const response = await fetch(url + path);
  return { status: response.status, body: await response.json() };
}

/** The changelog's upgrade step: release 2 left echoes out of a list that named no kind. */
function upgraded(release: Release, path: string) {
  const hasList = /^\/api\/(battles\?|queue\?|bots\/\d+$)/.test(path);
  if (release !== 2 || !hasList || path.includes("kind=")) return path;
  return `${path}${path.includes("?") ? "&" : "?"}kind=live`;
}

/** Works on a store's tables as they are, with no migration. */
async function withTables(database: string, work: (db: Kysely<any>) => Promise<unknown>) {
  const engine = await openEngine(database, "writer");
  await engine.writer!.transaction().execute(work).finally(engine.close);
}

async function copyRows(from: Kysely<any>, to: Kysely<any>) {
  for (const { name } of await from.selectFrom("sqlite_master").select("name").where("type", "=", "table").execute()) {
    const rows = await from.selectFrom(name).selectAll().execute();
    await to.insertInto(name).values(rows).execute();
  }
}

for (const release of RELEASES) {
  describe(`Today's site, on an arena of release ${release}`, () => {
    const played = usePlayedArena(release);
    const folder = scratchFolder();
    const { "/api/health": health, ...answers } = frozenJson(release, "answers.json");

    async function expectFrozenAnswers(site: { url: string }) {
      for (const [path, { status, body }] of Object.entries<any>(answers)) {
        const answer = await ask(site, upgraded(release, path));
        // A refusal's sentence is for people, and may be reworded.
        const { error, ...fields } = body;
        expectKept(answer, { status, body: withBotNumbers(fields) }, path);
        expect(typeof answer.body.error, path).to.equal(typeof error);
      }
    }

    function unpackStore(path: string) {
      writeFileSync(path, gunzipSync(readFileSync(frozenPath(release, "store.db.gz"))));
      return path;
    }

    async function loadStore(url: string) {
      await withTables(url, async (db) => {
        await sql.raw(readFileSync(frozenPath(release, "postgres.sql"), "utf8")).execute(db);
        // Release 1's dump has the schema alone.
        if (release === 1) await withTables(unpackStore(folder.file("rows.sqlite")), (file) => copyRows(file, db));
      });
      return url;
    }

    async function rowsOf(database: string) {
      const store = await openStore({ database, deployment: played.world.deployment, role: "reader" });
      return dump(store).finally(store.close);
    }

    function testFrozenStore(databases: Databases, fill: (database: string) => string | Promise<string>) {
      it("opens whole, and gives the frozen answers with no node to ask", async () => {
        const database = await fill(await databases.create());
        const connection = { ...played.world.connection, client: NO_NODE };
        await expectFrozenAnswers(databases.closing(await serveWorld(played.world, { database, connection })));
      });

      it("follows the chain from where it stopped, and then has the rows of a fresh index", async () => {
        const { world, arena } = played;
        const [old, fresh] = [await fill(await databases.create()), await databases.create()];
        // The history is the same, but its blocks' hashes depend on when the chain began.
        const { hash } = await getBlock(world.node);
        await withTables(old, (db) => db.updateTable("botarena").set({ hash }).execute());
        await enterPlayers(played.atPricesInForce, [1, 2, 3, 4], 2);
        await passTime(world, 60);
        await arena("keeper --once --wait 0", "cronKeeper");
        await passTime(world, world.deployment.parameters.disputeWindow + 1);

        const warnings: string[] = [];
        const log = pino({ level: "warn" }, { write: (line) => warnings.push(line) });
        const { api } = databases.closing(await serveAtHead(world, { database: old, log }));
        databases.closing(await serveAtHead(world, { database: fresh }));
        for (const id of endOfHistory(release).open) expect(await api.battle(id)).to.include({ state: "final" });
        expect(await rowsOf(old)).to.deep.equal(await rowsOf(fresh));
        expect(warnings, "a store that is built again warns of it").to.deep.equal([]);
      });
    }

    describe("A fresh store", () => {
      const databases = useDatabases("SQLite");

      it("gives a report that adds up to the arena's accounts", async () => {
        const { api } = databases.closing(await serveAtHead(played.world));
        await expectEqualToAccounts(await api.report({ days: 366 }), played.world.connection);
      });

      it("gives the frozen answers and config.json", async () => {
        const site = databases.closing(await serveAtHead(played.world));
        await expectFrozenAnswers(site);
        expectKept(await ask(site, "/api/health"), health);
        expectKept((await ask(site, "/config.json")).body, frozenJson(release, "config.json"));
      });
    });

    describe("The frozen store, on SQLite", () => testFrozenStore(useDatabases("SQLite"), unpackStore));
    describePostgres("The frozen store", (databases) => testFrozenStore(databases, loadStore));
  });
}
