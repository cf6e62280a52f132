import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "chai";
import { type Kysely, sql } from "kysely";
import { pino } from "pino";
import { createClient, custom } from "viem";
import { getBlock, getBlockNumber } from "viem/actions";
import type { SiteSettings } from "#site";
import type { World } from "#local";
import { openPostgres } from "../../packages/indexer/src/store/postgres.ts";
import { openSqlite } from "../../packages/indexer/src/store/sqlite.ts";
import { type Databases, describePostgres, until, useDatabases } from "../../packages/indexer/test/databases.ts";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { scratchFolder } from "../support/operator.ts";
import { frozenJson, frozenPath, startPlayedRelease1World } from "../support/release-1.ts";
import { enterPlayers, settleAll, startAll } from "../support/world.ts";
import { expectKept } from "./kept.ts";

const { "/api/health": HEALTH, ...ANSWERS } = frozenJson("answers.json");
const NO_NODE = createClient({
  transport: custom({ request: () => Promise.reject(new Error("No node.")) }, { retryCount: 0 }),
});

type Site = Awaited<ReturnType<typeof serveWorld>>;

async function ask({ url }: Site, path: string) {
  const response = await fetch(url + path);
  return { status: response.status, body: await response.json() };
}

async function expectFrozenAnswers(site: Site) {
  for (const [path, { status, body }] of Object.entries<any>(ANSWERS)) {
    const answer = await ask(site, path);
    // A refusal's sentence is for people, and may be reworded.
    const { error, ...fields } = body;
    expectKept(answer, { status, body: fields }, path);
    expect(typeof answer.body.error, path).to.equal(typeof error);
  }
}

/** Works on a store's tables as they are, with no migration. */
async function withTables(database: string, work: (db: Kysely<any>) => Promise<unknown>) {
  const engine = await (database.includes("://") ? openPostgres : openSqlite)(database, "writer");
  await engine.writer!.transaction().execute(work).finally(engine.close);
}

describe("Today's indexer, with release 1's arena", () => {
  const folder = scratchFolder();
  let world: World;
  before(async () => void (world = await startPlayedRelease1World()));
  after(() => world.close());

  function unpackStore(path: string) {
    writeFileSync(path, gunzipSync(readFileSync(frozenPath("store.db.gz"))));
    return Promise.resolve(path);
  }

  async function loadStore(url: string) {
    await withTables(await unpackStore(folder.file("rows.sqlite")), (file) =>
      withTables(url, async (db) => {
        await sql.raw(readFileSync(frozenPath("postgres.sql"), "utf8")).execute(db);
        for (const { name } of await file
          .selectFrom("sqlite_master")
          .select("name")
          .where("type", "=", "table")
          .execute()) {
          await db
            .insertInto(name)
            .values(await file.selectFrom(name).selectAll().execute())
            .execute();
        }
      }),
    );
    return url;
  }

  async function serveAtHead({ closing }: Databases, settings?: Partial<SiteSettings>) {
    const site = closing(await serveWorld(world, settings));
    const head = Number(await getBlockNumber(world.node, { cacheTime: 0 }));
    await until(async () => (await site.api.health()).block === head);
    return site;
  }

  function testFrozenStore(databases: Databases, fill: (database: string) => Promise<string>) {
    it("opens whole, and gives the frozen answers with no node to ask", async () => {
      const database = await fill(await databases.create());
      const connection = { ...world.connection, client: NO_NODE };
      const site = databases.closing(await serveWorld(world, { database, connection }));
      await expectFrozenAnswers(site);
      expect((await site.api.moves(7))!.items, "the migration rates its final results").to.have.length(4);
    });

    it("follows the chain from where it stopped, and then answers as a fresh store does", async () => {
      const database = await fill(await databases.create());
      // The history is the same, but its blocks' hashes depend on when the chain began.
      const { hash } = await getBlock(world.node);
      await withTables(database, (db) => db.updateTable("botarena").set({ hash }).execute());
      const id = await world.node.snapshot();
      databases.closing({ close: () => world.node.revert({ id }) });
      await enterPlayers(world, [1, 2, 3, 4], 2);
      await startAll(world);
      await settleAll(world);

      const warnings: string[] = [];
      const log = pino({ level: "warn" }, { write: (line) => warnings.push(line) });
      const [old, fresh] = [await serveAtHead(databases, { database, log }), await serveAtHead(databases)];
      expect(await old.api.battle(11)).to.include({ state: "settled" });
      for (const path of Object.keys(ANSWERS)) expect(await ask(old, path), path).to.deep.equal(await ask(fresh, path));
      const { items } = await fresh.api.battles();
      const moves = (site: Site) => Promise.all(items.map(({ id }) => site.api.moves(id)));
      expect(await moves(old)).to.deep.equal(await moves(fresh));
      const { season, league, items: moved } = (await old.api.moves(7))!;
      const ladder = { season: season.id, league };
      expect(await old.api.standing(moved[0]!.owner, ladder)).to.deep.equal(
        await fresh.api.standing(moved[0]!.owner, ladder),
      );
      expect(await old.api.ladder(ladder)).to.deep.equal(await fresh.api.ladder(ladder));
      expect(await old.api.podiums(moved[0]!.owner)).to.deep.equal({ items: [] });
      expect(await old.api.seasons()).to.deep.equal(await fresh.api.seasons());
      expect(warnings, "a store that is built again warns of it").to.deep.equal([]);
    });
  }

  describe("A fresh store", () => {
    const databases = useDatabases("SQLite");
    let site: Site;
    before(async () => void (site = await serveAtHead(databases)));

    it("gives the frozen answers", async () => {
      await expectFrozenAnswers(site);
      expectKept(await ask(site, "/api/health"), HEALTH);
    });

    it("keeps config.json, and every route with its parameters", async () => {
      expectKept((await ask(site, "/config.json")).body, frozenJson("config.json"));
    });
  });

  describe("The frozen store, on SQLite", () => testFrozenStore(useDatabases("SQLite"), unpackStore));
  describePostgres("The frozen store", (databases) => testFrozenStore(databases, loadStore));
});
