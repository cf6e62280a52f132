import { expect } from "chai";
import { apiApp } from "../src/api/app.ts";
import { rewind } from "../../indexer/src/store/cursor.ts";
import { describeEachEngine, quiet } from "../../indexer/test/databases.ts";
import { deployment, ingestAll, open, segmentsOf } from "../../indexer/test/generated.ts";
import { ask, everyPage } from "../../indexer/test/truth.ts";

describeEachEngine("a pinned ranking", ({ create, closing }) => {
  const segments = segmentsOf(250);

  async function filled(count: number) {
    const store = closing(await open(await create()));
    await ingestAll(store, segments.slice(0, count));
    return { store, app: apiApp(store.read, deployment, quiet) };
  }

  it("is paged as it stood on its first page, while results land", async () => {
    const { store, app } = await filled(4);
    const paths = [
      "/hall-of-fame?limit=100",
      "/hall-of-fame?league=war&limit=20",
      "/hall-of-fame?fought=true&limit=50",
      "/players?limit=5",
    ];
    const stood = await Promise.all(paths.map((path) => everyPage(app, path.replace(/.limit=\d+/, ""), 100)));
    const pages = await Promise.all(paths.map(async (path) => [await ask(app, `${path}&pinned=true`)]));
    for (let turn = 4; pages.some((read) => read.at(-1).next); turn++) {
      if (segments[turn]) await ingestAll(store, [segments[turn]!]);
      for (const [place, read] of pages.entries()) {
        if (read.at(-1).next) read.push(await ask(app, `${paths[place]}&pinned=true&cursor=${read.at(-1).next}`));
      }
    }
    for (const [place, read] of pages.entries()) {
      expect(read.length).to.be.above(2);
      expect(read.flatMap(({ items }) => items).map(withoutOwnerOfBot)).to.deep.equal(
        stood[place]!.map(withoutOwnerOfBot),
      );
      expect((await ask(app, paths[place]!)).items).to.not.deep.equal(read[0].items);
    }
  });

  it("is refused once its block has left the chain", async () => {
    const { store, app } = await filled(3);
    const { next } = await ask(app, "/players?limit=1&pinned=true");
    const status = async () => (await app.request(`/api/players?cursor=${next}`)).status;
    await store.write((db, progress) => rewind(db, progress, segments[1]!.to));
    expect(await status()).to.equal(410);
    const fork = { ...segments[2]!.to, hash: `0x${"f".repeat(64)}` } as const;
    await ingestAll(store, [{ ...segments[2]!, to: fork }]);
    expect(await status()).to.equal(410);
    await ingestAll(store, [{ ...segments[3]!, after: fork }]);
    expect(await status()).to.equal(410);
  });

  it("outlasts any number of quiet blocks, and 100 changes", async () => {
    const { store, app } = await filled(2);
    const { next } = await ask(app, "/players?limit=1&pinned=true");
    await ingestAll(store, segments.slice(2, 3));
    const statusAfter = async (count: number, changes: boolean) => {
      await store.write(async (db) => {
        const last = await db.selectFrom("undos").selectAll().orderBy("block", "desc").executeTakeFirstOrThrow();
        const undo = JSON.stringify(changes ? { playerRecords: { put: [], remove: [] } } : {});
        const later = Array.from({ length: count }, (_, place) => ({ ...last, block: last.block + 1 + place, undo }));
        await db.insertInto("undos").values(later).execute();
      });
      return (await app.request(`/api/players?cursor=${next}`)).status;
    };
    expect([await statusAfter(200, false), await statusAfter(99, true), await statusAfter(1, true)]).to.deep.equal([
      200, 200, 410,
    ]);
  });
});

/** A bot is shown with its owner of today. */
function withoutOwnerOfBot(line: any) {
  return "id" in line ? { ...line, owner: undefined } : line;
}
