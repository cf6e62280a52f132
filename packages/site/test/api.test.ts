import { expect } from "chai";
import * as fc from "fast-check";
import type { Hono } from "hono";
import { getAddress } from "viem";
import { addressOf, bookGenerated } from "../../../scripts/bench/indexer/history.ts";
import { apiApp, healthOf } from "../src/api/app.ts";
import { ROUTES } from "../src/api/routes.ts";
import { describeEachEngine, quiet } from "../../indexer/test/databases.ts";
import { deployment, ingestAll, open, segmentsOf } from "../../indexer/test/generated.ts";
import { ask, everyPage, ranked } from "../../indexer/test/truth.ts";

const COLLECTOR = addressOf(0);

function cursorOf(position: unknown) {
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

describeEachEngine("the API", ({ create, closing }) => {
  let app: Hono;
  let battles: any[];

  before(async () => {
    const store = closing(await open(await create()));
    const segments = segmentsOf(200);
    await ingestAll(store, segments);
    for (const segment of segments) await bookGenerated(store, segment);
    app = apiApp(store.read, deployment, quiet);
    battles = await everyPage(app, "/battles", 100);
  });

  async function problemOf(path: string, status: number, method = "GET") {
    const response = await app.request(`/api${path}`, { method });
    expect(response.status, path).to.equal(status);
    return response.json();
  }

  it("gives the same list whatever the size of its pages", async () => {
    for (const path of ["/hall-of-fame", "/players?league=1", "/battles", "/queue", `/bots?owner=${COLLECTOR}`]) {
      const whole = await everyPage(app, path, 100);
      expect(whole.length, path).to.be.above(25);
      expect(await everyPage(app, path, 13)).to.deep.equal(whole);
      expect((await ask(app, path)).items).to.deep.equal(whole.slice(0, 25));
    }
    expect(await everyPage(app, `/bots?owner=${COLLECTOR}`, 100)).to.have.length.of.at.least(500);
  });

  it("ranks by weight, battles won and id, and gives each line by itself too", async () => {
    for (const query of ["", "?league=2"]) {
      const bots = await everyPage(app, `/hall-of-fame${query}`, 100);
      expect(bots).to.deep.equal(ranked(bots, ({ id }) => id));
      for (const line of bots.filter(({ rank }) => rank % 37 === 1)) {
        expect(await ask(app, `/hall-of-fame/${line.id}${query}`)).to.deep.equal(line);
      }
      const players = await everyPage(app, `/players${query}`, 100);
      expect(players).to.deep.equal(ranked(players, ({ owner }) => owner.toLowerCase()));
      for (const line of players) expect(await ask(app, `/players/${line.owner}${query}`)).to.deep.equal(line);
    }
  });

  it("ranks only the bots that have fought, if it is asked to", async () => {
    const [all, fought] = [
      await everyPage(app, "/hall-of-fame", 100),
      await everyPage(app, "/hall-of-fame?fought=true", 100),
    ];
    const isIdle = ({ wins, losses }: any) => wins + losses === 0;
    expect(fought).to.deep.equal(
      ranked(
        all.filter((line) => !isIdle(line)),
        ({ id }) => id,
      ),
    );
    for (const line of fought.filter(({ rank }) => rank % 11 === 1)) {
      expect(await ask(app, `/hall-of-fame/${line.id}?fought=true`)).to.deep.equal(line);
    }
    await problemOf(`/hall-of-fame/${all.find(isIdle).id}?fought=true`, 404);
  });

  it("filters battles by bot, owner and league, alone and together", async () => {
    const war = battles.findLast(({ league }) => league === 2);
    const [bot, owner] = [war.inputs.entrants[1].squad[2].id, war.owners[1]];
    const ticketOf = (battle: any) =>
      battle.inputs.entrants.findIndex((e: any) => e.squad.some((b: any) => b.id === bot));
    const filters: Record<string, (battle: any) => boolean> = {
      [`bot=${bot}`]: (battle) => ticketOf(battle) >= 0,
      [`owner=${owner}`]: ({ owners }) => owners.includes(owner),
      "league=war": ({ league }) => league === 2,
      [`owner=${owner}&league=2`]: ({ owners, league }) => owners.includes(owner) && league === 2,
      [`bot=${bot}&league=2`]: (battle) => ticketOf(battle) >= 0 && battle.league === 2,
      [`bot=${bot}&owner=${war.owners[0]}`]: (battle) => battle.owners[ticketOf(battle)] === war.owners[0],
    };
    for (const [query, holds] of Object.entries(filters)) {
      expect(await everyPage(app, `/battles?${query}`, 3), query).to.deep.equal(battles.filter(holds));
    }
    expect((await ask(app, `/bots/${bot}`)).history).to.deep.equal(await ask(app, `/battles?bot=${bot}`));
    expect(await ask(app, `/battles/${war.id}`)).to.deep.equal(war);
    const queue = await everyPage(app, "/queue", 100);
    expect(await everyPage(app, "/queue?league=Gauntlet")).to.deep.equal(queue.filter(({ league }) => league === 1));
  });

  it("lists battles of both kinds, unless it is asked for one", async () => {
    for (const filter of ["", "&league=war", `&owner=${COLLECTOR}`, `&owner=${COLLECTOR}&league=0`]) {
      const all = await everyPage(app, `/battles?${filter}`, 100);
      expect(await everyPage(app, `/battles?kind=all${filter}`, 100)).to.deep.equal(all);
      const [live, echo] = [all.filter(({ echo }) => !echo), all.filter(({ echo }) => echo)];
      expect(Math.min(live.length, echo.length), filter).to.be.above(0);
      expect(await everyPage(app, `/battles?kind=live${filter}`, 100)).to.deep.equal(live);
      expect(await everyPage(app, `/battles?kind=echo${filter}`, 100)).to.deep.equal(echo);
    }
  });

  it("finds a battle by its id, whatever its kind and whatever kind is asked for", async () => {
    for (const kind of ["live", "echo"]) {
      const [battle] = (await ask(app, `/battles?kind=${kind}&limit=1`)).items;
      for (const query of ["", "?kind=all", "?kind=live", "?kind=echo"])
        expect(await ask(app, `/battles/${battle.id}${query}`)).to.deep.equal(battle);
    }
  });

  it("takes an address in any letter case, and gives it with its checksum", async () => {
    const wrongChecksum = COLLECTOR.replace(/[a-f]/, (letter) => letter.toUpperCase());
    for (const owner of [COLLECTOR, COLLECTOR.toUpperCase(), getAddress(COLLECTOR), wrongChecksum]) {
      expect((await ask(app, `/bots?owner=${owner}`)).items[0].owner).to.equal(getAddress(COLLECTOR));
      expect((await ask(app, `/players/${owner}`)).owner).to.equal(getAddress(COLLECTOR));
      expect((await ask(app, `/battles?owner=${owner}`)).items).to.not.deep.equal([]);
    }
    expect(await ask(app, `/bots?owner=${addressOf(99_999)}`)).to.deep.equal({ items: [], next: null });
  });

  it("names a bad parameter in a 400", async () => {
    const bad = {
      limit: ["/battles?limit=0", "/queue?limit=101", "/players?limit=1e1", "/battles?limit=1&limit=2"],
      league: [
        "/hall-of-fame?league=3",
        "/battles?league=-1",
        "/queue?league=",
        "/players?league=%00",
        "/seasons/current",
        "/seasons/current?league=9",
      ],
      cursor: ["/battles?cursor=7", `/players?cursor=${cursorOf([0, 1, 1])}`, `/queue?cursor=${cursorOf([1e30, 1])}`],
      owner: ["/bots", "/bots?owner=0x12", "/players/';drop%20table%20bots;--"],
      id: ["/bots/abc", "/battles/-1", "/battles/1.5", "/bots/4294967296", "/bots/1?id=2"],
      bot: ["/battles?bot=one"],
      kind: ["/battles?kind=wild", "/queue?kind=", "/bots/1?kind=ALL", "/events?kind=now"],
      echoOf: ["/battles?echoOf=1&bot=1", `/battles?echoOf=1&owner=${COLLECTOR}`, "/battles?echoOf=1&kind=live"],
      season: ["/seasons/2027-13?league=0", "/seasons/7?league=0", `/seasons/last/players/${COLLECTOR}?league=0`],
      pinned: ["/players?pinned=1"],
      state: ["/cups?state=won"],
      access: ["/cups?access=all"],
      wonBy: ["/cups?wonBy=me"],
      owners: ["/names", "/names?owners=0x12", `/names?owners=${Array(101).fill(COLLECTOR).join()}`],
      q: ["/names/search", `/names/search?q=${"a".repeat(101)}`],
      days: ["/report?days=0", "/report?days=367", "/report?days=week"],
      leage: ["/battles?leage=0"],
      ["__proto__"]: ["/battles?__proto__=1"],
    };
    for (const [parameter, paths] of Object.entries(bad)) {
      for (const path of paths) {
        const problem = await problemOf(path, 400);
        expect(problem.parameter, path).to.equal(parameter);
        expect(problem.error).to.include(parameter);
      }
    }
  });

  it("answers 404 for what it does not know, and 405 to a write", async () => {
    const unknown = [
      "/bots/0",
      "/bots/4294967295",
      "/battles/201",
      "/cups/1",
      "/battles/201/moves",
      "/seasons/9999-12?league=0",
      "/battles?bot=99999",
      "/battles?echoOf=99999",
      "/hall-of-fame/99999",
    ];
    for (const path of [...unknown, `/players/${addressOf(99_999)}`, "/nothing", ""]) {
      expect((await problemOf(path, 404)).error).to.be.a("string");
    }
    await problemOf("/battles", 405, "POST");
  });

  it("fails no query, whatever a client sends", async () => {
    const number = fc.oneof(fc.nat(300), fc.maxSafeInteger(), fc.double());
    const position = fc.array(fc.oneof(number, fc.string({ unit: "binary" }), fc.constant(COLLECTOR)), {
      maxLength: 3,
    });
    const junk = fc.oneof(
      fc.string({ unit: "binary" }),
      number.map(String),
      fc.constantFrom(COLLECTOR, "war", "current", "2027-01", "all", "true", "\0"),
    );
    const cursor = fc.oneof(position, fc.array(fc.maxSafeInteger(), { maxLength: 3 })).map(cursorOf);
    const request = fc.constantFrom(...ROUTES).chain(({ path, query: shape = {} }) => {
      const names = Object.keys(shape);
      const query = Object.fromEntries(names.map((name) => [name, name === "cursor" ? cursor : junk]));
      return fc.tuple(junk, fc.record(query, { requiredKeys: [] })).map(([inPath, values]) => {
        const search = new URLSearchParams(values as Record<string, string>).toString();
        return `/api${path.replace(/\{\w+\}/g, () => encodeURIComponent(inPath))}?${search}`;
      });
    });
    const answered = fc.asyncProperty(request, async (url) =>
      [200, 400, 404].includes((await app.request(url)).status),
    );
    await fc.assert(answered, { seed: 1, numRuns: 1500 });
  });

  it("describes every route in OpenAPI, and answers with just the fields described", async () => {
    const description = await ask(app, "/openapi.json");
    const served = app.routes.filter(({ method, path }) => method === "GET" && !/\*|openapi/.test(path));
    expect(description.paths).to.have.all.keys(served.map(({ path }) => path.replace(/:(\w+)/g, "{$1}")));
    for (const [, name] of JSON.stringify(description).matchAll(/"\$ref":"([^"]*)"/g)) {
      expect(Object.keys(description.components.schemas).map((id) => `#/components/schemas/${id}`)).to.include(name);
    }
    const limit = description.paths["/api/queue"].get.parameters.find(({ name }: any) => name === "limit");
    expect(limit.schema).to.include({ type: "integer", minimum: 1, maximum: 100, default: 25 });
    const { Battle, Entrant } = description.components.schemas;
    expect(Battle.properties.owners).to.include({ minItems: 4, maxItems: 4 });
    expect(Entrant.properties.squad).to.include({ minItems: 1 }).and.not.have.any.keys("maxItems", "prefixItems");
    const queries: Record<string, string> = {
      "/bots": `?owner=${COLLECTOR}`,
      "/names": `?owners=${COLLECTOR}`,
      "/names/search": "?q=e",
    };
    // This history has no cups, whose answers are held to their description in cups.test.ts.
    for (const { path, body } of ROUTES.filter(({ operationId }) => operationId !== "cup")) {
      const query = queries[path] ?? (path.includes("{season}") ? "?league=0" : "");
      const named = path.replace("{id}", "1").replace("{owner}", COLLECTOR).replace("{season}", "current");
      const answer = await ask(app, named + query);
      expect(body.parse(answer), path).to.deep.equal(answer);
    }
  });

  it("answers 503 until it has a block", async () => {
    const empty = apiApp(closing(await open(await create())).read, deployment, quiet);
    expect((await empty.request("/api/battles")).status).to.equal(503);
    expect(await ask(empty, "/health")).to.include({ status: "behind", block: null, lagBlocks: null });
  });
});

describe("health", () => {
  const progress = { block: 100, time: 5000, head: 100, headTime: 5000, checkedAt: 1_000_000, parts: "{}" } as any;

  for (const [changes, expected] of [
    [{}, { status: "ok", lagBlocks: 0, lagSeconds: 0 }],
    [
      { head: 115, headTime: 5030 },
      { status: "ok", lagBlocks: 15, lagSeconds: 30 },
    ],
    [
      { head: 116, headTime: 5031 },
      { status: "behind", lagBlocks: 16, lagSeconds: 31 },
    ],
    [{ head: 229 }, { status: "ok", lagBlocks: 129, lagSeconds: 0 }],
    [{ checkedAt: 939_999 }, { status: "stalled", block: 100 }],
  ] as const) {
    it(`is ${expected.status} with ${JSON.stringify(changes)}`, () => {
      expect(healthOf(deployment, { ...progress, ...changes }, 1_000_000)).to.include(expected);
    });
  }
});
