import { expect } from "chai";
import { createClient, custom } from "viem";
import { type Connection, enterCall, readBotsOf, send, transferCall } from "#client";
import type { World } from "#local";
import { buy, enterPlayers, player, settleAll, startAll, startWorld } from "../../test/support/world.ts";
import { garageOf } from "../src/chain/bots.ts";
import { eventsSince, type Journal, lookAgain } from "../src/chain/journal.ts";
import { reportFromState } from "../src/transactions/goals.ts";

describe("Following the chain", () => {
  let world: World;
  before(async () => {
    world = await startWorld();
  });
  after(() => world.close());

  /** A connection that notes each request, and lets `logs` stand in for the node's. */
  function spied(logs?: () => unknown) {
    const requests: any[] = [];
    const request = (args: any) => {
      requests.push(args);
      return args.method === "eth_getLogs" && logs ? Promise.resolve().then(logs) : world.node.request(args);
    };
    const client = createClient({ transport: custom({ request }, { retryCount: 0 }) });
    return { client, deployment: world.deployment, requests };
  }

  const look = (journal?: Journal, connection: Connection = world.connection) => lookAgain(connection, journal);
  const namesSince = (journal: Journal, { look }: Journal) => eventsSince(journal, look)?.map((one) => one.eventName);
  const mine = async (blocks: number) => {
    for (let block = 0; block < blocks; block++) await world.node.mine({ blocks: 1 });
  };

  it("asks one question of a quiet chain, and the same two from tabs that last looked at different times", async () => {
    const [a, b] = [spied(), spied()];
    const first = await look();
    expect(await look(first, a)).to.equal(first);
    expect(a.requests.splice(0)).to.have.length(1);
    await mine(3);
    const second = await look();
    await mine(2);
    await Promise.all([look(first, a), look(second, b)]);
    expect(a.requests).to.have.length(2).and.deep.equal(b.requests);
  });

  it("tells of each event once, also when a lagging node left it out at first", async () => {
    const start = await look();
    await buy(world, world.admin, 1);
    const misled = await look(
      start,
      spied(() => []),
    );
    expect(namesSince(misled, start)).to.deep.equal([]);
    await mine(1);
    const told = await look(misled);
    await mine(20);
    expect(namesSince(await look(told), start)).to.have.members(["Transfer", "StarterBought"]);
  });

  it("cannot tell after a reorg, a refusal of logs, or a long sleep", async () => {
    const start = await look();
    const id = await world.node.snapshot();
    await buy(world, world.admin, 1);
    const bought = await look(start);
    await world.node.revert({ id });
    await mine(2);
    expect(namesSince(await look(bought), bought)).to.equal(undefined);
    const refusing = spied(() => Promise.reject(new Error("Range too wide")));
    expect(namesSince(await look(start, refusing), start)).to.equal(undefined);
    await mine(100);
    expect(namesSince(await look(start), start)).to.equal(undefined);
  });

  it("keeps a garage equal to a fresh read through a squad's whole life, and rereads only what changed", async () => {
    const [owner, friend] = [await player(world, "owner"), await player(world, "friend")];
    const [me, them] = [owner.account.address, friend.account.address];
    const bots = await buy(world, owner, 30);
    const { read, isChangedBy } = garageOf(me);
    let journal = await look();
    let data = await read(world.connection, undefined);
    async function rereadAfter(act: () => Promise<unknown>) {
      await act();
      const since = journal.look;
      journal = await look(journal);
      const events = eventsSince(journal, since)!;
      const before = data;
      if (events.some((event) => isChangedBy(event, data))) data = await read(world.connection, { data, events });
      expect(data.bots).to.deep.equal(await readBotsOf(world.connection, me));
      return data.bots.filter((bot) => !before.bots.includes(bot)).length;
    }

    const enter = () => send(owner, enterCall(world.deployment, { league: 2, squad: bots.slice(0, 3) }));
    expect(await rereadAfter(() => enterPlayers(world, ["a", "b", "c"], 2))).to.equal(0);
    expect(await rereadAfter(enter)).to.equal(3);
    expect(await rereadAfter(() => startAll(world))).to.equal(1);
    expect(await rereadAfter(() => settleAll(world))).to.be.within(3, 4);
    expect(await rereadAfter(() => send(owner, transferCall(world.deployment, me, them, bots[9]!)))).to.equal(0);
    expect(await rereadAfter(() => send(friend, transferCall(world.deployment, them, me, bots[9]!)))).to.equal(1);
  });

  it("takes no reward for a purchase", async () => {
    const names = ["p", "q", "r", "s"];
    const after = (await enterPlayers(world, names)).at(-1)!;
    await startAll(world);
    await settleAll(world);
    for (const name of names) {
      const account = (await player(world, name)).account.address;
      const witness = { atBlock: world.connection, account, ownedBots: () => readBotsOf(world.connection, account) };
      expect(await reportFromState({ kind: "buy", count: 1, after }, witness)).to.equal(undefined);
    }
  });

  it("takes no starter that was born before the request for a purchase", async () => {
    const [id] = await enterPlayers(world, ["veteran"]);
    const account = (await player(world, "veteran")).account.address;
    const bots = await readBotsOf(world.connection, account);
    const reportSince = (since: number) =>
      reportFromState(
        { kind: "buy", count: 1, after: id - 1, since },
        { atBlock: world.connection, account, ownedBots: () => Promise.resolve(bots) },
      );
    expect(await reportSince(bots[0].bornAt)).to.include({ isReached: true });
    expect(await reportSince(bots[0].bornAt + 1)).to.equal(undefined);
  });
});
