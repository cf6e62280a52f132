import { expect } from "chai";
import type { Address } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import {
  enterCall,
  readBattles,
  readBots,
  readBotsOf,
  readDisputableBattles,
  readOpenBattles,
  readQueue,
} from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { startWorld } from "../../../test/support/world.ts";
import { buy, settle, startBattles, truthsOf, unlock, type World } from "#local";

const WAR = 2;
/** More than two calls take, in the league whose views cost the most. */
const BATTLES = 101;
const BOTS_EACH = 3 * BATTLES;
const KEEPER = privateKeyToAddress(developmentKey(LOCAL_ROLES.keeper));
const OWNERS = [1, 2, 3, 4].map((digit): Address => `0x${String(digit).repeat(40)}`);

const range = (count: number, first = 1) => Array.from({ length: count }, (_, index) => first + index);
const idsOf = (items: readonly { id: number }[]) => items.map(({ id }) => id);
const ticketOf = (owner: number, battle: number) => owner * BOTS_EACH + 3 * battle + 1;

describe("Reading more than one page", () => {
  let world: World;

  before(async () => {
    world = await startWorld({ disputeWindow: 3600 });
    for (const [owner, address] of OWNERS.entries()) {
      await buy(world, await unlock(world, address), BOTS_EACH);
      for (const battle of range(BATTLES, 0)) {
        await world.send(
          address,
          enterCall(world.deployment, { league: WAR, squad: range(3, ticketOf(owner, battle)) }),
        );
      }
    }
  });

  after(() => world.close());

  it("gives every bot, by id and by owner", async () => {
    const all = range(4 * BOTS_EACH);
    expect(idsOf(await readBots(world.connection, all))).to.deep.equal(all);
    expect(idsOf(await readBotsOf(world.connection, OWNERS[0]))).to.deep.equal(range(BOTS_EACH).reverse());
  });

  it("gives every ticket, then every open battle, then every result that can be disputed", async () => {
    const { connection } = world;
    expect(idsOf(await readQueue(connection))).to.deep.equal(range(4 * BATTLES, 0).map((index) => 3 * index + 1));

    const foursomes = range(BATTLES, 0).map((battle) => range(4, 0).map((owner) => ticketOf(owner, battle)));
    await startBattles(world, foursomes);
    const open = await readOpenBattles(connection);
    expect(idsOf(open)).to.deep.equal(range(BATTLES));
    expect(await readBattles(connection, range(BATTLES))).to.deep.equal(open);

    const truths = await truthsOf(world, open);
    for (const half of [truths.slice(0, 50), truths.slice(50)]) await settle(world, KEEPER, half);
    expect(idsOf(await readDisputableBattles(connection))).to.deep.equal(range(BATTLES).reverse());
  });
});
