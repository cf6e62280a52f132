import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "chai";
import {
  type ApiBattle,
  type ApiUpdate,
  arenaCall,
  asPredecessor,
  type Battle,
  readOverview,
  readPrices,
  send,
} from "#client";
import { deployArena } from "#node";
import { botIdOf, isWild } from "#rules";
import { startWorld } from "../../../test/support/world.ts";
import type { World } from "#local";
import { apiApp } from "../../site/src/api/app.ts";
import type { Store } from "../src/store/store.ts";
import type { Follower } from "../src/sync/follower.ts";
import { describeEachEngine, quiet } from "./databases.ts";
import { until } from "../../../test/support/until.ts";
import { catchUp, expectEqualToFresh, follow, newStore } from "./following.ts";
import { Game } from "./game.ts";
import { serveWorld } from "../../site/test/serving.ts";
import { ask, expectEqualToContracts } from "./truth.ts";

/** What a history must hold for its test to prove anything. */
const CASES: Record<string, (battle: ApiBattle) => unknown> = {
  "a reward that a dispute minted": ({ result }) => result?.reward && result.dispute?.falseReward === 0,
  "a reward that a dispute burnt": ({ result }) => result?.reward === 0 && result.dispute?.falseReward,
  "an overturned battle with a newborn echo": ({ result, inputs }) =>
    result?.dispute && inputs!.entrants.some(({ squad: [center] }) => !isWild(center) && botIdOf(center) !== center.id),
  "a wild entrant": ({ echo }) => echo?.origins?.includes(null),
};

// The tests play on, one after the other, in one arena.
describeEachEngine("echoes, the Forge and prices", (databases) => {
  let world: World;
  let game: Game;
  let store: Store;
  let follower: Follower;

  before(async () => {
    world = databases.closing(await startWorld({ priceNotice: 1000 }));
    game = await Game.on(world, 1);
    await game.playEchoes("open", 0);
    await game.play("settled");
    store = await newStore(databases, world.connection);
    follower = follow(store, world.connection);
  });

  async function expectEqualToChain() {
    await catchUp(follower);
    await expectEqualToFresh(store, world.connection);
    return expectEqualToContracts(store, world.connection);
  }

  it("follows disputes that mint and burn rewards, and undoes them", async () => {
    const before = await world.node.snapshot();
    // Each dispute comes in a later segment than its result.
    game.afterMove = () => follower.pass();
    for (let missing = Object.keys(CASES), rounds = 0; missing.length > 0; rounds++) {
      expect(rounds, `rounds without ${missing.join(", ")}`).to.be.below(20);
      await game.playEchoes("overturned", 0);
      const battles = await expectEqualToChain();
      missing = missing.filter((name) => !battles.some(CASES[name]!));
    }
    await world.node.revert({ id: before });
    await game.wait(10);
    await expectEqualToChain();
  });

  it("serves won and lost echo battles to a program, and streams them unless it asks for live ones", async () => {
    game.afterMove = () => Promise.resolve();
    const { api, url } = databases.closing(await serveWorld(world));
    const heard = { live: [] as ApiUpdate[], all: [] as ApiUpdate[] };
    await until(async () => (await api.health()).status === "ok");
    databases.closing({ close: api.watch((update) => heard.live.push(update), undefined, "live") });
    databases.closing({ close: api.watch((update) => heard.all.push(update)) });
    await until(() => heard.live.length > 0 && heard.all.length > 0);

    const { battleCount } = await readOverview(world.connection);
    const played: Battle[] = [];
    for (const isWon of [true, false]) {
      const fits = ({ result }: Battle) => result!.reward > 0 === isWon;
      while (!played.some(fits)) played.push(...(await game.playEchoes("settled", 0)));
      const { id } = played.find(fits)!;
      await until(async () => (await api.battle(id))?.result);
      const script = ["--import", "./packages/indexer/test/package-from-source.ts", "examples/check-battle.ts"];
      const { stdout } = await promisify(execFile)(process.execPath, [...script, url, String(id)]);
      const { champion } = (await api.battle(id))!.result!;
      expect(champion).to.be.at.most((await readOverview(world.connection)).botCount);
      expect(stdout).to.equal(`${champion ? `Bot #${champion}` : "A wild bot"} won. The record is right.\n`);
      await until(() => heard.all.some(({ battles }) => battles.some((battle) => battle.id === id)));
    }
    expect(heard.live.flatMap(({ battles }) => battles).filter(({ id }) => id > battleCount)).to.deep.equal([]);

    const undrawn = (await api.battles({ kind: "echo", limit: 100 })).items.find(({ result }) => !result)!;
    expect(await api.battle(undrawn.id))
      .to.deep.equal(undrawn)
      .and.include({ inputs: null });
  });

  it("counts the record of a bot that was brought over for the bot, and not for its player", async () => {
    const { deployment, admin, node } = world;
    const successor = await deployArena(admin, { ...deployment, predecessor: asPredecessor(deployment), keepers: [] });
    const veteran = await game.bringOverTo(successor);

    const connection = { client: node, deployment: successor };
    const newer = await newStore(databases, connection);
    await catchUp(follow(newer, connection));
    await expectEqualToContracts(newer, connection);
    const app = apiApp(newer.read, successor, quiet);
    expect(await ask(app, "/bots/1")).to.deep.include({ ...veteran, id: 1, formerId: veteran.id, leagues: [] });
    expect((await ask(app, "/players")).items).to.deep.equal([]);
  });

  it("gives the prices in force and those to come, as announcements replace and follow each other", async () => {
    const { inForce } = await readPrices(world.connection);
    for (const [more, wait] of [
      [1n, 10],
      [2n, 2000],
      [3n, 10],
    ] as const) {
      await send(
        world.admin,
        arenaCall(world.deployment, "announcePrices", [{ ...inForce, entryFee: inForce.entryFee + more }]),
      );
      await game.wait(wait);
      await catchUp(follower);
      const inDecimal = (_: string, value: unknown) => (typeof value === "bigint" ? String(value) : (value ?? null));
      const onChain = JSON.parse(JSON.stringify(await readPrices(world.connection), inDecimal));
      expect(await ask(apiApp(store.read, world.deployment, quiet), "/prices")).to.deep.equal(onChain);
    }
    expect(await store.read((db) => db.selectFrom("prices").selectAll().execute())).to.have.length(2);
  });
});
