import { expect } from "chai";
import { createClient, custom } from "viem";
import {
  arenaCall,
  askReferee,
  type Connection,
  contractErrorOf,
  enterCall,
  MissingHistoryError,
  pinned,
  readBattleInputs,
  readBattles,
  readBots,
  readBotsOf,
  readCredit,
  readDisputableBattles,
  readKeeper,
  readOpenBattles,
  readOverview,
  readQueue,
  send,
  transferCall,
} from "#client";
import { drawLots, NEWEST_LEAGUES, starterTraits } from "#rules";
import type { World } from "#local";
import { startReleaseWorld } from "../../../test/support/releases.ts";
import {
  buy,
  chainTime,
  enterPlayers,
  passTime,
  player,
  settleAll,
  startAll,
  startWorld,
} from "../../../test/support/world.ts";
import { failureOf } from "./failure.ts";

const FOUR = ["a", "b", "c", "d"];
const WAR = 2;
const WINDOW = 3600;

describe("Reading an arena", () => {
  let world: World;
  let connection: Connection;
  let snapshot: `0x${string}`;

  before(async () => {
    world = await startWorld({ disputeWindow: WINDOW });
    connection = world.connection;
  });
  beforeEach(async () => (snapshot = await world.node.snapshot()));
  afterEach(() => world.node.revert({ id: snapshot }));
  after(() => world.close());

  it("gives its leagues and totals", async () => {
    await enterPlayers(world, FOUR);
    await startAll(world);
    const { leagues, ...totals } = await readOverview(connection);
    const { deployer, parameters, referees } = world.deployment;
    expect(totals).to.deep.equal({
      ...{ time: await chainTime(world), admin: deployer, paused: false, earnings: 4n * parameters.starterPrice },
      ...{ botCount: 4, battleCount: 1, openBattleCount: 1 },
    });
    expect(leagues).to.deep.equal(
      NEWEST_LEAGUES.map(({ rules, squadSize, tacticsCount }, id) => ({
        id,
        rules,
        referee: referees[rules],
        squadSize,
        tacticsCount,
        open: true,
      })),
    );
  });

  it("gives the queue oldest first, with each squad in its order", async () => {
    const owner = await player(world, "a");
    await buy(world, owner, 4);
    await send(owner, enterCall(world.deployment, { league: WAR, squad: [4, 2, 3] }));
    await passTime(world, 10);
    await send(owner, enterCall(world.deployment, { league: 1, squad: [1], tactics: 10_200 }));

    const [squad, single] = await readQueue(connection);
    expect(squad).to.include({ id: 4, owner: owner.account.address, league: WAR, group: 0 });
    expect(squad.squad.map(({ id, modules }) => [id, modules])).to.deep.equal(
      [4, 2, 3].map((id) => [id, starterTraits(id).modules]),
    );
    expect(single).to.include({ id: 1, league: 1, tactics: 10_200, enteredAt: await chainTime(world) });
  });

  it("gives an account's bots newest first, and follows a transfer", async () => {
    const [giver, taker] = [await player(world, "a"), await player(world, "b")];
    const idsOf = async ({ account }: typeof giver) =>
      (await readBotsOf(connection, account.address)).map(({ id }) => id);
    await buy(world, giver, 3);
    expect(await idsOf(taker)).to.deep.equal([]);
    await send(giver, transferCall(world.deployment, giver.account.address, taker.account.address, 2));
    expect([await idsOf(giver), await idsOf(taker)]).to.deep.equal([[3, 1], [2]]);
  });

  it("leaves out a battle that does not exist, and has the contract's error for such a bot or a refused call", async () => {
    expect(await readBattles(connection, [0, 1])).to.deep.equal([]);
    expect(contractErrorOf(await failureOf(readBots(connection, [1])))?.errorName).to.equal("ERC721NonexistentToken");
    const refused = await failureOf(send(world.admin, arenaCall(world.deployment, "dispute", [1])));
    expect(contractErrorOf(refused)).to.deep.include({ errorName: "WrongBattleStatus", args: [1, 0] });
  });

  it("stays at one block when pinned", async () => {
    const before = await pinned(connection);
    await enterPlayers(world, ["a"]);
    expect(await readQueue(connection)).to.have.length(1);
    expect(await readQueue(before)).to.deep.equal([]);
    expect(await readOverview(before)).to.include({ botCount: 0 });
    expect(await failureOf(readQueue({ ...before, blockNumber: before.blockNumber + 1000n }))).to.be.instanceOf(Error);
  });

  it("follows a lie from its start to its correction", async () => {
    const tickets = await enterPlayers(world, FOUR, WAR);
    await startAll(world);
    const [open] = await readOpenBattles(connection);
    expect(open).to.deep.include({ id: 1, status: "open", league: WAR, tickets, seed: undefined, result: undefined });

    const { from: cheat } = await settleAll(world, 0b100);
    const [lie] = await readDisputableBattles(connection);
    const settledAt = await chainTime(world);
    const verdict = await askReferee(connection, world.deployment.referees["war/2"], lie.inputs!, lie.seed!);
    expect(lie.inputs).to.deep.equal(drawLots(open.inputs!, lie.seed!));
    expect(lie.result).to.deep.equal({ verdict: verdict ^ 0b100, reward: 13, settledAt, finalAt: settledAt + WINDOW });

    await send(world.admin, arenaCall(world.deployment, "dispute", [1]));
    const { bond, slash } = world.deployment.parameters;
    expect((await readBattles(connection, [1]))[0]).to.deep.include({
      status: "overturned",
      result: { ...lie.result, verdict },
    });
    expect([await readOpenBattles(connection), await readDisputableBattles(connection)]).to.deep.equal([[], []]);
    expect(await readKeeper(connection, cheat)).to.include({ admitted: false, bond: bond - slash });
    expect(await readCredit(connection, world.deployment.deployer)).to.equal(slash / 2n);
  });

  describe("of version 2, long after a battle's window", () => {
    let newest: World;
    before(async () => {
      [newest, world] = [world, await startReleaseWorld(2, { disputeWindow: WINDOW })];
      connection = world.connection;
    });
    after(async () => {
      await world.close();
      [world, connection] = [newest, newest.connection];
    });

    /** The same node, with its answers to `eth_getLogs` replaced. */
    function throughNode(getLogs: (filter: any) => unknown): Connection {
      const request = ({ method, params }: any) =>
        method === "eth_getLogs" ? getLogs(params[0]) : world.node.request({ method, params });
      return { ...connection, client: createClient({ transport: custom({ request }, { retryCount: 0 }) }) };
    }

    async function mineAt(time: number, blocks: number) {
      for (let block = 0; block < blocks; block++) {
        await world.node.setNextBlockTimestamp({ timestamp: BigInt(time) });
        await world.node.mine({ blocks: 1 });
      }
    }

    /** A War battle that started behind this many blocks of the same second, and whose first squad has entered again. */
    async function oldBattle(blocksBefore: number) {
      await enterPlayers(world, FOUR, WAR);
      const time = (await chainTime(world)) + 1000;
      await mineAt(time, blocksBefore);
      await world.node.setNextBlockTimestamp({ timestamp: BigInt(time) });
      await startAll(world);
      const [{ inputs }] = await readOpenBattles(connection);
      await settleAll(world);
      await mineAt(time + 400 * 86_400, 60);
      await send(await player(world, "a"), enterCall(world.deployment, { league: WAR, squad: [3, 2, 1] }));
      return { battle: (await readBattles(connection, [1]))[0], inputs };
    }

    for (const blocksBefore of [0, 25]) {
      it(`finds its inputs ten blocks at a time, with ${blocksBefore} earlier blocks in the second of its start`, async () => {
        const { battle, inputs } = await oldBattle(blocksBefore);
        const widths: number[] = [];
        const strict = throughNode((filter) => {
          widths.push(filter.toBlock - filter.fromBlock + 1);
          return world.node.request({ method: "eth_getLogs", params: [filter] } as any);
        });
        expect(battle.inputs).to.equal(undefined);
        expect(await readBattleInputs(strict, battle)).to.deep.equal(inputs);
        expect(Math.max(...widths)).to.be.at.most(10);
        expect(widths.length).to.be.within(1, 2 + blocksBefore / 10);
      });
    }

    it("says so if the node has dropped its logs", async () => {
      const { battle } = await oldBattle(0);
      expect(
        await failureOf(
          readBattleInputs(
            throughNode(() => Promise.resolve([])),
            battle,
          ),
        ),
      ).to.be.instanceOf(MissingHistoryError);
    });
  });
});
