import { expect } from "chai";
import type { Hono } from "hono";
import { apiApp } from "../src/api/app.ts";
import { describeEachEngine, quiet } from "./databases.ts";
import { deployment, ingestAll, open, sparseSegmentsOf } from "./generated.ts";
import { ask, everyPage } from "./truth.ts";

describeEachEngine("a history of many eras", ({ create, closing }) => {
  let app: Hono;
  let battles: any[];

  before(async () => {
    const store = closing(await open(await create()));
    // Two battles an era, every other one its first, over more eras than two queries search.
    await ingestAll(store, sparseSegmentsOf(150, 2048));
    app = apiApp(store.read, deployment, quiet);
    battles = await everyPage(app, "/battles", 100);
    expect(battles).to.have.length(150);
  });

  const ownerIn = ({ inputs, owners }: any, bot: number) =>
    owners[inputs.entrants.findIndex(({ squad }: any) => squad.some(({ id }: any) => id === bot))];

  async function expectListed(query: string, holds: (battle: any) => unknown, limit: number) {
    const ids = (await everyPage(app, `/battles?${query}`, limit)).map(({ id }) => id);
    const expected = battles.filter(holds).map(({ id }) => id);
    expect(ids, query).to.deep.equal(expected);
  }

  it("lists the battles of a bot and of a player, in pages that cross eras", async () => {
    for (const { inputs, owners, league } of [battles[0], battles[75], battles[149]]) {
      const [bot, owner] = [inputs.entrants[1].squad[0].id, owners[1]];
      for (const limit of [3, 100]) {
        await expectListed(`bot=${bot}`, (each) => ownerIn(each, bot), limit);
        await expectListed(`bot=${bot}&owner=${owner}`, (each) => ownerIn(each, bot) === owner, limit);
        await expectListed(
          `bot=${bot}&league=${league}`,
          (each) => ownerIn(each, bot) && each.league === league,
          limit,
        );
        await expectListed(`owner=${owner}`, (each) => each.owners.includes(owner), limit);
        const inLeague = (each: any) => each.owners.includes(owner) && each.league === league;
        await expectListed(`owner=${owner}&league=${league}`, inLeague, limit);
      }
    }
  });

  it("searches only the eras that exist, whatever the cursor says", async () => {
    const path = `/battles?owner=${battles[0].owners[0]}`;
    const after = (id: number) => ask(app, `${path}&cursor=${Buffer.from(`[${id}]`).toString("base64url")}`);
    expect(await after(Number.MAX_SAFE_INTEGER)).to.deep.equal(await ask(app, path));
    expect(await after(-1)).to.deep.equal({ items: [], next: null });
  });
});
