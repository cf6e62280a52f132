import { expect } from "chai";
import type { Hono } from "hono";
import { botIdOf } from "#rules";
import { apiApp } from "../../site/src/api/app.ts";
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
    battles = await everyPage(app, "/battles?kind=all", 100);
    expect(battles).to.have.length(150);
  });

  const holds = ({ squad }: any, bot: number) => squad.map(botIdOf).includes(bot);
  const ticketsOf = ({ echo, inputs, owners }: any): any[] =>
    echo
      ? [{ ...echo.ticket, owner: echo.owner }]
      : inputs.entrants.map((entrant: any, place: number) => ({ ...entrant, owner: owners[place] }));
  const ownerIn = (battle: any, bot: number) => ticketsOf(battle).find((ticket) => holds(ticket, bot))?.owner;
  const foughtIn = (battle: any, player: string) => ticketsOf(battle).some(({ owner }) => owner === player);

  async function expectListed(query: string, isListed: (battle: any) => unknown, limit: number) {
    const ids = (await everyPage(app, `/battles?kind=all&${query}`, limit)).map(({ id }) => id);
    const expected = battles.filter(isListed).map(({ id }) => id);
    expect(ids, query).to.deep.equal(expected);
  }

  it("lists the battles of a bot and of a player, in pages that cross eras", async () => {
    for (const battle of [battles[0], battles[75], battles[149]]) {
      const [{ squad, owner }, { league }] = [ticketsOf(battle)[0], battle];
      const bot = squad[0].id;
      for (const limit of [3, 100]) {
        await expectListed(`bot=${bot}`, (each) => ownerIn(each, bot), limit);
        await expectListed(`bot=${bot}&owner=${owner}`, (each) => ownerIn(each, bot) === owner, limit);
        await expectListed(
          `bot=${bot}&league=${league}`,
          (each) => ownerIn(each, bot) && each.league === league,
          limit,
        );
        await expectListed(`owner=${owner}`, (each) => foughtIn(each, owner), limit);
        const inLeague = (each: any) => foughtIn(each, owner) && each.league === league;
        await expectListed(`owner=${owner}&league=${league}`, inLeague, limit);
      }
    }
  });

  it("lists and sums the battles of a bot's echoes", async () => {
    const echoesIn = ({ echo, inputs }: any): any[] =>
      inputs?.entrants.filter((_: any, place: number) => echo?.origins[place - 1]) ?? [];
    const drawn = battles.flatMap(echoesIn);
    expect(drawn).to.not.deep.equal([]);
    for (const bot of new Set<number>(drawn.map(({ squad }) => botIdOf(squad.at(-1))))) {
      await expectListed(`echoOf=${bot}`, (each) => echoesIn(each).some((echo) => holds(echo, bot)), 1);
      const { losses, battlesWon } = (await ask(app, `/bots/${bot}`)).echoes;
      expect(losses + battlesWon).to.equal(drawn.filter((echo) => holds(echo, bot)).length);
    }
  });

  it("searches only the eras that exist, whatever the cursor says", async () => {
    const path = `/battles?owner=${battles[0].owners[0]}`;
    const after = (id: number) => ask(app, `${path}&cursor=${Buffer.from(`[${id}]`).toString("base64url")}`);
    expect(await after(Number.MAX_SAFE_INTEGER)).to.deep.equal(await ask(app, path));
    expect(await after(-1)).to.deep.equal({ items: [], next: null });
  });
});
