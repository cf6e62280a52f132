import { expect } from "chai";
import { getCode } from "viem/actions";
import { arenaCall, readOpenBattles, readQueue, send } from "#client";
import { addressOf } from "../../../scripts/bench/indexer/history.ts";
import { listImpostor } from "../../../test/support/impostor.ts";
import { startWorld } from "../../../test/support/world.ts";
import { enter, player, skipCooldown, type World } from "#local";
import { dispute, lie } from "../../local/src/kit/tickets.ts";
import { describeSeason } from "../src/seasons.ts";
import { seasonAndLeagueOf } from "../src/store/tables.ts";
import { describeEachEngine, progressOf } from "./databases.ts";
import { catchUp, expectEqualToFresh, follow, newStore, through } from "./following.ts";
import { ENDINGS, Game } from "./game.ts";
import { expectEqualToContracts } from "./truth.ts";

describeEachEngine("random histories", (databases) => {
  let world: World;
  let deployed: `0x${string}`;

  before(async () => void (world = databases.closing(await startWorld())));
  beforeEach(async () => void (deployed = await world.node.snapshot()));
  afterEach(() => world.node.revert({ id: deployed }));

  for (const [kind, play, seed] of [
    ["live", "play", 1],
    ["echo", "playEchoes", 2],
  ] as const) {
    it(`follows every ending of ${kind} battles, each played once on a fork that is dropped and once for good`, async () => {
      const game = await Game.on(world, seed);
      const store = await newStore(databases, world.connection);
      const follower = follow(store, world.connection);
      game.afterMove = async () => game.below(3) === 0 && follower.pass();
      const dropped = game.shuffled(ENDINGS);

      for (const [turn, ending] of game.shuffled(ENDINGS).entries()) {
        const fork = await world.node.snapshot();
        await game[play](dropped[turn]!);
        if (turn % 2 === 1) await game.forge();
        await catchUp(follower);
        await world.node.revert({ id: fork });
        await game[play](ending, turn % 3);
        await catchUp(follower);
        await expectEqualToFresh(store, world.connection);
      }
      await game.forge();
      await game.play("settled");
      await catchUp(follower);

      const battles = await expectEqualToContracts(store, world.connection);
      const states = battles.map(({ state }) => state);
      expect(states).to.include.members(["open", "settled", "final", "overturned", "voided"]);
      expect((await progressOf(store)).rewinds).to.equal(ENDINGS.length);
    });
  }

  it("undoes a dispute, a result and a start block by block, without building the store again", async () => {
    const game = await Game.on(world, 3);
    const store = await newStore(databases, world.connection);
    const asked: number[] = [];
    const watched = through(world, (request, honest) => {
      if (request.method === "eth_getLogs") asked.push(Number(request.params[0].fromBlock));
      return honest(request);
    });
    // A second reading also asks for old blocks, and comes by the wall clock. With so long a lag, none is due.
    const follower = follow(store, watched, { lagSeconds: 86_400 });
    await game.play("settled");
    await catchUp(follower);
    const { block } = await progressOf(store);
    const marks: `0x${string}`[] = [];
    game.afterMove = async () => marks.push(await world.node.snapshot()) && catchUp(follower);
    await game.play("overturned", 2);

    asked.length = 0;
    for (const id of marks.slice(-8, -1).reverse()) {
      await world.node.revert({ id });
      await catchUp(follower);
      await expectEqualToFresh(store, world.connection);
    }
    expect(Math.min(...asked)).to.be.above(block!);
    await expectEqualToContracts(store, world.connection);
  });

  it("regroups a waiting ticket when a dispute corrects its bot's record", async () => {
    const arena = databases.closing(await startWorld({ disputeWindow: 86_400 }));
    const { connection } = arena;
    const owner = await player(arena, "alice");
    const bot = await enter(arena, owner, { league: 0 });
    await lie(arena, bot);
    await skipCooldown(arena, [bot]);
    await enter(arena, owner, { league: 0, squad: [bot] });
    const store = await newStore(databases, connection);
    const follower = follow(store, connection);
    await catchUp(follower);
    const [misgrouped] = await readQueue(connection);

    await dispute(arena, 1);
    const [regrouped] = await readQueue(connection);
    expect(regrouped!.group).not.to.equal(misgrouped!.group);
    await catchUp(follower);
    await expectEqualToContracts(store, connection);
    await expectEqualToFresh(store, connection);
  });

  it("rates a battle in the season of its start once it is final, and takes that back with an empty block", async () => {
    const game = await Game.on(world, 3);
    const store = await newStore(databases, world.connection);
    const follower = follow(store, world.connection);
    const seasonsRated = async () => {
      await catchUp(follower);
      await expectEqualToFresh(store, world.connection);
      await expectEqualToContracts(store, world.connection);
      return (await store.read((db) => db.selectFrom("standings").select("board").execute())).map(
        ({ board }) => describeSeason(seasonAndLeagueOf(board).season).id,
      );
    };
    // A game begins on 2 October 2096. This one's battle starts on the 22nd, and is settled in November.
    await game.wait(20 * 86_400);
    game.afterMove = async () => (await readOpenBattles(world.connection)).length > 0 && game.wait(15 * 86_400);
    await game.play("overturned");
    expect(await seasonsRated()).to.deep.equal([]);

    const fork = await world.node.snapshot();
    await game.wait(world.deployment.parameters.disputeWindow);
    expect(await seasonsRated()).to.deep.equal(Array(4).fill("2096-10"));
    await world.node.revert({ id: fork });
    expect(await seasonsRated()).to.deep.equal([]);
  });

  it("builds the store again after a reorg that is deeper than it can undo", async () => {
    const game = await Game.on(world, 4);
    const store = await newStore(databases, world.connection);
    const follower = follow(store, world.connection, { undoSeconds: 3 });
    await game.play("settled");
    const fork = await world.node.snapshot();
    game.afterMove = () => follower.pass();
    await game.play("overturned");
    const checkpoints = await store.read((db) => db.selectFrom("checkpoints").select("block").execute());
    expect(checkpoints).to.have.length(3);

    await world.node.revert({ id: fork });
    game.afterMove = () => Promise.resolve();
    await game.play("voided");
    await game.wait(10, 20);
    await catchUp(follower);
    await expectEqualToFresh(store, world.connection);
    await expectEqualToContracts(store, world.connection);
  });

  it("does not take a Referee's word for its rules", async () => {
    const { deployment, connection, node } = world;
    const [address, code] = [addressOf(1), await getCode(node, { address: deployment.referees["classic/1"]! })];
    await node.setCode({ address, bytecode: `${code!}00` });
    await send(world.admin, arenaCall(deployment, "addLeague", [address]));
    const store = await newStore(databases, connection);
    await catchUp(follow(store, connection));
    const leagues = await store.read((db) => db.selectFrom("leagues").select("rules").orderBy("id").execute());
    expect(leagues.map(({ rules }) => rules)).to.deep.equal([
      ...Object.keys(deployment.referees),
      "unverified classic/1",
    ]);
  });

  for (const replaced of [false, true]) {
    it(`does not verify a destroyed stub's league, ${replaced ? "with the real" : "with no"} code in its place`, async () => {
      const code = await getCode(world.node, { address: world.deployment.referees["gauntlet/2"]! });
      await listImpostor(world, { squadSize: 1, tacticsCount: 54_321 }, replaced ? code : undefined);
      const store = await newStore(databases, world.connection);
      await catchUp(follow(store, world.connection));
      const leagues = await store.read((db) => db.selectFrom("leagues").select("rules").where("id", "=", 3).execute());
      expect(leagues).to.deep.equal([{ rules: "unverified gauntlet/2" }]);
    });
  }

  it("follows a restarted chain, which has the same addresses and another history", async () => {
    let current = world;
    const connection = through(world, (request) => current.node.request(request as any));
    const store = await newStore(databases, connection);
    const follower = follow(store, connection);
    await (await Game.on(world, 5)).play("overturned");
    await catchUp(follower);

    current = databases.closing(await startWorld());
    expect(current.deployment.contracts).to.deep.equal(world.deployment.contracts);
    await catchUp(follower);
    expect(await expectEqualToContracts(store, current.connection)).to.deep.equal([]);

    // And once more, onto a chain that is longer than the store by the time that it is seen.
    await (await Game.on(current, 6)).play("resolved");
    await catchUp(follower);
    current = world;
    await (await Game.on(world, 7)).play("settled");
    await catchUp(follower);
    await expectEqualToFresh(store, world.connection);
    await expectEqualToContracts(store, world.connection);
  });
});
