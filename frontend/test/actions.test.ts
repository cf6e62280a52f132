import { QueryClient } from "@tanstack/react-query";
import { expect } from "chai";
import {
  arenaCall,
  type Bot,
  eventsIn,
  readBattles,
  readBots,
  readBotsOf,
  send,
  VOID_AFTER_SECONDS,
  type Wallet,
} from "#client";
import type { World } from "#local";
import { passTime, player, startWorld } from "../../test/support/world.ts";
import { arenaQuery } from "../src/chain/arena.ts";
import type { Site } from "../src/site/site.ts";
import { buyStarters, enter, fightNow, leave, startBattle, voidBattle } from "../src/transactions/actions.ts";
import { reportFromEvents, reportFromState } from "../src/transactions/goals.ts";
import type { Action } from "../src/transactions/submit.ts";

describe("The page's actions", () => {
  let world: World;
  let wallet: Wallet;
  const queries = new QueryClient({ defaultOptions: { queries: { gcTime: Infinity } } });
  before(async () => {
    world = await startWorld();
    wallet = await player(world, "owner");
  });
  after(() => world.close());

  const look = () => queries.fetchQuery({ ...arenaQuery(world.connection as Site), staleTime: 0 });

  async function reportOf({ goal, call }: Action) {
    const { logs } = await send(wallet, await call());
    return reportFromEvents(goal, wallet.account.address, eventsIn(logs, world.deployment));
  }

  /** The state must not show its goal before, and both the state and the events must show it afterwards. */
  async function carryOut(action: Action) {
    const { connection: atBlock } = world;
    const account = wallet.account.address;
    const witness = { atBlock, account, ownedBots: () => readBotsOf(atBlock, account) };
    expect(await reportFromState(action.goal, witness), action.label).to.equal(undefined);
    expect(await reportOf(action), action.label).to.include({ isReached: true });
    expect(await reportFromState(action.goal, witness), action.label).to.include({ isReached: true });
  }

  it("pay the prices in force, and take tickets of every mode through an echo battle's life", async () => {
    const { deployment, connection } = world;
    const { prices } = await look();
    const dearer = { ...prices, entryFee: 2n * prices.entryFee, starterPrice: 2n * prices.starterPrice };
    await send(world.admin, arenaCall(deployment, "announcePrices", [dearer]));
    expect((await look()).prices).to.deep.equal(prices);
    await passTime(world, deployment.parameters.priceNotice);
    const arena = await look();
    expect(arena.prices).to.deep.equal(dearer);

    await carryOut(buyStarters(deployment, arena, 3));
    const bots = await readBots(connection, [1, 2, 3]);
    const tickets = (["live", "patient", "now"] as const).map((mode, place) => ({
      league: arena.leagues[0]!,
      squad: [bots[place]!],
      tactics: 0,
      mode,
    }));
    await carryOut(enter(deployment, arena.prices, tickets));
    await carryOut(fightNow(deployment, bots[0]!));
    await carryOut(leave(deployment, bots[2]!));
    await passTime(world, deployment.parameters.gracePeriod);
    const startAlone = (bot: Bot) => startBattle(deployment, bot, [bot]);
    expect(await reportOf(startAlone(bots[2]!))).to.include({ isReached: false });
    await carryOut(startAlone(bots[1]!));
    await passTime(world, VOID_AFTER_SECONDS);
    await carryOut(voidBattle(deployment, (await readBattles(connection, [1]))[0]!));
  });
});
