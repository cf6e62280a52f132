import { expect } from "chai";
import { getAddress } from "viem";
import {
  asPredecessor,
  callOffCupCall,
  createLinkSecret,
  cupOfApi,
  fightsOf,
  hiddenOf,
  leaveCupCall,
  linkKeyOf,
  readCup,
  send,
  setNicknameCall,
} from "#client";
import { addCups, deployArena } from "#node";
import { playerNameOf } from "#rules";
import type { World } from "#local";
import { enterCup, enterSpoilt, hostCup, playCupToEnd } from "../../../test/support/cups.ts";
import { until } from "../../../test/support/until.ts";
import { chainTime, passTime, player, startWorld } from "../../../test/support/world.ts";
import { describeEachEngine, progressOf, quiet } from "../../indexer/test/databases.ts";
import { catchUp, expectEqualToFresh, follow, newStore } from "../../indexer/test/following.ts";
import { Game } from "../../indexer/test/game.ts";
import { ask, everyPage } from "../../indexer/test/truth.ts";
import { openStore } from "../../indexer/src/store/store.ts";
import { apiApp } from "../src/api/app.ts";
import { cupWithBracket } from "#client/schemas";
import { listen, serveWorld } from "./serving.ts";

describeEachEngine("cups and names", (databases) => {
  let world: World;
  let snapshot: `0x${string}`;
  before(async () => void (world = databases.closing(await startWorld())));
  beforeEach(async () => void (snapshot = await world.node.snapshot()));
  afterEach(() => world.node.revert({ id: snapshot }));

  const addressOf = async (name: string) => (await player(world, name)).account.address;
  const rename = async (who: string, name: string) =>
    send(await player(world, who), setNicknameCall(world.deployment, name));

  async function followed(connection = world.connection) {
    const store = await newStore(databases, connection);
    const follower = follow(store, connection);
    await catchUp(follower);
    return { store, follower, app: apiApp(store.read, connection.deployment, quiet) };
  }

  it("serves a cup as the chain has it at each stage, and takes each back with a reorg", async () => {
    const { store, follower, app } = await followed();
    const marks: [`0x${string}`, unknown][] = [];
    const expectAsOnChain = async (stage: string) => {
      await catchUp(follower);
      const [served, shown] = [await ask(app, "/cups/1"), await readCup(world.connection, 1)];
      expect(cupOfApi(served)).to.deep.equal(shown);
      expect(served.stage).to.equal(stage);
      expect(cupWithBracket.parse(served)).to.deep.equal(served);
      marks.push([await world.node.snapshot(), served]);
      return { served, shown };
    };
    const cup = await hostCup(world, { title: "Friday \0 <b>", places: 8, stake: 5n, prize: 10n ** 17n });
    await expectAsOnChain("entering");
    for (const name of ["leaver", "a", "b", "c"]) await enterCup(world, cup, name);
    await enterSpoilt(world, cup, "spoilt");
    await send(await player(world, "leaver"), leaveCupCall(world.deployment, cup, await addressOf("leaver")));
    await expectAsOnChain("entering");
    await playCupToEnd(world, 1, "judging");
    expect((await expectAsOnChain("judging")).served.bracket.rounds).to.have.length(2);
    await playCupToEnd(world, 1);
    const { served, shown } = await expectAsOnChain("won");
    expect(served.bracket.fights).to.have.length(2).and.deep.equal(fightsOf(shown));
    expect(served.pot).to.equal(String(10n ** 17n + 20n));
    await expectEqualToFresh(store, world.connection);

    for (const [id, then] of marks.reverse()) {
      await world.node.revert({ id });
      await catchUp(follower);
      expect(await ask(app, "/cups/1")).to.deep.equal(then);
      await expectEqualToFresh(store, world.connection);
    }
  });

  it("lists cups by their state, their players, their champion and who may enter", async () => {
    const [a, b, host] = [await addressOf("a"), await addressOf("b"), await addressOf("host")];
    const closingIn = async (seconds: number) => ({ closesAt: (await chainTime(world)) + seconds });
    for (let filled = 0; filled < 2; filled++) {
      const cup = await hostCup(world, { places: 2 });
      for (const name of ["a", "b"]) await enterCup(world, cup, name);
      if (cup.id === 1) await playCupToEnd(world, 1);
    }
    await send(await player(world, "host"), callOffCupCall(world.deployment, await hostCup(world)));
    await enterCup(world, await hostCup(world, await closingIn(500)), "a");
    await hostCup(world, { ...(await closingIn(9000)), guests: [a, b] }, "b");
    await hostCup(world, { ...(await closingIn(5000)), linkKey: linkKeyOf(createLinkSecret()) });
    await hostCup(world, await closingIn(7000));
    await passTime(world, 600);

    const { app } = await followed();
    const { champion } = await readCup(world.connection, 1);
    const expected = {
      "": [7, 6, 5, 4, 3, 2, 1],
      "state=open": [6, 7, 5],
      "state=running": [2],
      "state=past": [4, 3, 1],
      "state=open&access=anyone": [7],
      "access=link": [6],
      "access=guests": [5],
      [`player=${a.toLowerCase()}`]: [4, 2, 1],
      [`player=${b}`]: [5, 2, 1],
      [`player=${host}&state=past`]: [4, 3, 1],
      [`guest=${a}`]: [5],
      [`wonBy=${champion}`]: [1],
      [`wonBy=${champion === a ? b : a}`]: [],
    };
    for (const [query, ids] of Object.entries(expected)) {
      const cups = await everyPage(app, `/cups?${query}`, 2);
      expect(
        cups.map(({ id }) => id),
        query,
      ).to.deep.equal(ids);
      const state = new URLSearchParams(query).get("state");
      if (state) for (const cup of cups) expect(cup.state).to.equal(state);
    }
  });

  it("finds a player by any part of a name, and follows a name from one holder to the next", async () => {
    const { store, follower, app } = await followed();
    const search = async (text: string) => (await ask(app, `/names/search?q=${encodeURIComponent(text)}`)).items;
    for (const [who, name] of Object.entries({ a: "Zed_9", b: "BigZed", c: "ZED", d: "Zedx9" }))
      await rename(who, name);
    await enterCup(world, await hostCup(world), "nameless");
    await catchUp(follower);
    expect((await search(" zEd")).map(({ nickname }: any) => nickname))
      .to.deep.include.ordered.members(["ZED"])
      .and.have.length(4);
    expect((await search("zed")).at(-1).nickname).to.equal("BigZed");
    expect(await search("d_9")).to.deep.equal([{ owner: await addressOf("a"), nickname: "Zed_9" }]);
    for (const text of ["%", "", "\0", "'; --"]) expect(await search(text)).to.deep.equal([]);
    const nameless = await addressOf("nameless");
    expect(await search(playerNameOf(nameless).toUpperCase())).to.deep.equal([{ owner: nameless, nickname: "" }]);

    const [a, b] = [await addressOf("a"), await addressOf("b")];
    const nicknames = async () => (await ask(app, `/names?owners=${b.toLowerCase()},${a}`)).items;
    const fork = await world.node.snapshot();
    await rename("a", "");
    await rename("b", "zed_9");
    await catchUp(follower);
    expect(await nicknames()).to.deep.equal([
      { owner: b, nickname: "zed_9" },
      { owner: a, nickname: "" },
    ]);
    await world.node.revert({ id: fork });
    await catchUp(follower);
    expect(await nicknames()).to.deep.equal([
      { owner: b, nickname: "BigZed" },
      { owner: a, nickname: "Zed_9" },
    ]);
    await expectEqualToFresh(store, world.connection);
  });

  it("leaves out what the operator hides, and lets no search find it", async () => {
    for (const [who, name] of Object.entries({ a: "Rude", b: "Rudeboy", c: "Rudest_of_all" })) await rename(who, name);
    for (const host of ["a", "b", "c"]) await hostCup(world, { title: `By ${host}` }, host);
    const owners = [await addressOf("a"), await addressOf("b"), await addressOf("c")];
    const hidden = hiddenOf(["rUDE", owners[1]!], [3]);
    const { api } = databases.closing(await serveWorld(world, { database: await databases.create(), hidden }));
    await until(async () => (await api.health()).status === "ok");
    expect((await api.cups()).items.map(({ title }) => title)).to.deep.equal(["", "", "By a"]);
    expect((await api.cup(3))!.title).to.equal("");
    expect((await api.names(owners)).items.map(({ nickname }) => nickname)).to.deep.equal(["", "", "Rudest_of_all"]);
    expect((await api.searchNames("rude", { limit: 1 })).items).to.deep.equal([
      { owner: owners[2], nickname: "Rudest_of_all" },
    ]);
  });

  it("streams a cup's events, its closing and a new name", async () => {
    const { url, api } = databases.closing(await serveWorld(world, { database: await databases.create() }));
    await until(async () => (await api.health()).status === "ok");
    const { updates } = databases.closing(listen(url));
    const hears = (part: "cups" | "names", item: unknown) =>
      until(() => updates.some((update) => JSON.stringify(update[part]) === JSON.stringify([item])));
    await until(() => updates.length > 0);
    await hostCup(world);
    await hears("cups", { id: 1, stage: "entering" });
    await passTime(world, 3600);
    await hears("cups", { id: 1, stage: "called-off" });
    await rename("a", "Ada");
    await hears("names", await addressOf("a"));
  });

  it("reads the past of cups and names that are added to the record of a store, and leaves the game alone", async () => {
    const bare = { ...world.deployment, cups: undefined, names: undefined };
    const deployment = await addCups(world.admin, bare);
    const added = { ...world, deployment, connection: { ...world.connection, deployment } };
    const database = await databases.create();
    const before = await openStore({ database, deployment: bare, role: "writer" });
    const unaware = follow(before, { ...world.connection, deployment: bare });
    await catchUp(unaware);
    const cup = await hostCup(added);
    await catchUp(unaware);
    const fork = await world.node.snapshot();
    await enterCup(added, cup, "a");
    await send(await player(world, "a"), setNicknameCall(deployment, "Ada"));
    await (await Game.on(world, 1)).play("settled");
    await catchUp(unaware);
    expect(await ask(apiApp(before.read, bare, quiet), "/cups")).to.deep.equal({ items: [], next: null });
    await before.close();

    const store = databases.closing(await openStore({ database, deployment, role: "writer" }));
    const app = apiApp(store.read, deployment, quiet);
    expect(await ask(app, "/health")).to.include({ status: "behind" });
    const { revision } = await progressOf(store);
    const follower = follow(store, added.connection);
    await catchUp(follower);
    expect(await progressOf(store)).to.include({ revision });
    expect((await ask(app, "/cups/1")).entries).to.have.length(1);
    await expectEqualToFresh(store, added.connection);

    // The reorg reaches back to before the store knew of them.
    await world.node.revert({ id: fork });
    await catchUp(follower);
    expect((await ask(app, "/cups/1")).entries).to.have.length(0);
    await expectEqualToFresh(store, added.connection);
  });

  it("has the names that were taken before a successor's first block", async () => {
    await rename("a", "Ada");
    await passTime(world, 60);
    const { names, namesFirstBlock, parameters, drand, relays } = world.deployment;
    const plan = { names, namesFirstBlock, parameters, drand, relays, predecessor: asPredecessor(world.deployment) };
    const successor = await deployArena(world.admin, plan);
    await rename("b", "Bob");
    const owners = [await addressOf("a"), await addressOf("b")].map((owner) => getAddress(owner));
    for (const deployment of [successor, { ...successor, namesFirstBlock: undefined }]) {
      const { app } = await followed({ ...world.connection, deployment });
      const { items } = await ask(app, `/names?owners=${owners.join()}`);
      expect(items.map(({ nickname }: any) => nickname)).to.deep.equal(["Ada", "Bob"]);
    }
  });
});
