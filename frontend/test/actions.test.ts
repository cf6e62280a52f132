import { QueryClient } from "@tanstack/react-query";
import { expect } from "chai";
import { getAddress } from "viem";
import {
  arenaCall,
  type Bot,
  eventsIn,
  hiddenOf,
  readBattles,
  readBots,
  readBotsOf,
  readCredit,
  MAX_CUP_NOTICE_SECONDS,
  readQueue,
  readRecentAndRunningCups,
  send,
  VOID_AFTER_SECONDS,
  type Wallet,
} from "#client";
import { fullNameOf } from "#rules";
import type { World } from "#local";
import { enterCup, hostCup } from "../../test/support/cups.ts";
import { passTime, player, settleAll, startWorld } from "../../test/support/world.ts";
import { recipientOf } from "../src/bot/recipient.ts";
import { arenaQuery } from "../src/chain/arena.ts";
import { explainProblem } from "../src/chain/problems.ts";
import type { Site } from "../src/site/site.ts";
import {
  buyStarters,
  enter,
  fightNow,
  leave,
  startBattles,
  takeNickname,
  voidBattle,
} from "../src/transactions/actions.ts";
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
    const { logs } = await send(wallet, await call(world.connection));
    return reportFromEvents(goal, wallet.account.address, eventsIn(logs, world.deployment));
  }

  /** The state must not show its goal before, and both the state and the events must show it afterwards. */
  async function carryOut(action: Action) {
    const { connection: atBlock } = world;
    const account = wallet.account.address;
    const witness = { atBlock, account, ownedBots: () => readBotsOf(atBlock, account) };
    expect(await reportFromState(action.goal, witness), action.label).to.equal(undefined);
    const report = await reportOf(action);
    expect(report, action.label).to.include({ isReached: true });
    expect(await reportFromState(action.goal, witness), action.label).to.include({ isReached: true });
    return report!;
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

    const { text } = await carryOut(buyStarters(arena, 3));
    const bots = await readBots(connection, [1, 2, 3]);
    expect(text).to.equal(`${bots.map(fullNameOf).join(", ")} are yours.`);
    expect(leave([bots[2]!]).label).to.equal(`Take ${fullNameOf(bots[2]!)} out of the queue`);
    const tickets = (["live", "patient", "now"] as const).map((mode, place) => ({
      league: arena.leagues[0]!,
      squad: [bots[place]!],
      tactics: 0,
      mode,
    }));
    await carryOut(enter(arena.prices, tickets));
    await carryOut(fightNow([bots[0]!]));
    await carryOut(leave([bots[2]!]));
    await passTime(world, deployment.parameters.patience + deployment.parameters.gracePeriod);
    const startAlone = (bot: Bot) => startBattles([{ bot, tickets: [bot] }]);
    expect(await reportOf(startAlone(bots[2]!))).to.include({ isReached: false });
    await carryOut(startAlone(bots[1]!));
    await passTime(world, VOID_AFTER_SECONDS);
    await carryOut(voidBattle((await readBattles(connection, [1]))[0]!));
  });

  it("start several battles at once, and promise the pay for that only with their results", async () => {
    const { deployment, connection } = world;
    await send(wallet, await buyStarters(await look(), 2).call(world.connection));
    const { prices, leagues } = await look();
    const bots = (await readBotsOf(connection, wallet.account.address)).slice(0, 2);
    const tickets = bots.map((bot) => ({ league: leagues[0]!, squad: [bot], tactics: 0, mode: "now" as const }));
    await send(wallet, await enter(prices, tickets).call(world.connection));
    await passTime(world, deployment.parameters.gracePeriod);
    const credit = await readCredit(connection, wallet.account.address);
    const report = await reportOf(startBattles(bots.map((bot) => ({ bot, tickets: [bot] }))));
    expect(report!.text).to.equal("2 of 2 battles started. Your pay for each comes with its result.");
    expect(await readCredit(connection, wallet.account.address)).to.equal(credit);
    await settleAll(world);
    expect(await readCredit(connection, wallet.account.address)).to.equal(credit + prices.keeperShare / 4n);
  });

  it("switch and leave with several tickets at once, where the arena can bundle calls", async () => {
    const { deployment, connection } = world;
    await send(wallet, await buyStarters(await look(), 3).call(world.connection));
    const { prices, leagues } = await look();
    const bots = (await readBotsOf(connection, wallet.account.address)).slice(0, 3);
    const tickets = bots.map((bot) => ({ league: leagues[0]!, squad: [bot], tactics: 0, mode: "live" as const }));
    const modes = async () =>
      (await readQueue(connection)).filter(({ id }) => bots.some((bot) => bot.id === id)).map(({ mode }) => mode);
    await send(wallet, await enter(prices, tickets).call(world.connection));
    await carryOut(fightNow(bots));
    expect(await modes()).to.deep.equal(["now", "now", "now"]);
    await carryOut(leave(bots));
    expect(await modes()).to.deep.equal([]);
    const older = { ...deployment, parameters: { ...deployment.parameters, version: 2 } };
    expect(() => leave(bots).call({ ...connection, deployment: older })).to.throw("one at a time");
  });

  it("look for a sealed bot in every cup that may be open, and of older ones only in those that still run", async () => {
    const host = async (count: number) => {
      for (let hosted = 0; hosted < count; hosted++) await hostCup(world);
    };
    const stranded = await hostCup(world);
    for (const name of ["a", "b"]) await enterCup(world, stranded, name);
    await host(21);
    await passTime(world, 2 * MAX_CUP_NOTICE_SECONDS);
    await host(21);
    const ids = (await readRecentAndRunningCups(world.connection)).map(({ id }) => id);
    expect(ids).to.deep.equal([...Array.from({ length: 40 }, (_, back) => 43 - back), stranded.id]);
  });

  it("take a nickname, by which a friend can then give a bot", async () => {
    const { deployment, connection } = world;
    const account = wallet.account.address;
    const { goal, call } = takeNickname("Ada");
    const witness = { atBlock: connection, account, ownedBots: () => readBotsOf(connection, account) };
    expect(await reportFromState(goal, witness)).to.equal(undefined);
    await send(wallet, await call(world.connection));
    expect(await reportFromState(goal, witness)).to.include({ isReached: true });

    const gift = { id: 1, owner: world.admin.account.address } as Bot;
    const answer = (typed: string, through = connection) =>
      recipientOf(through, typed, gift).then(({ to, warnings }) => [to, ...warnings].join(" "), explainProblem);
    expect(await answer(account)).to.equal(account);
    expect(await answer(" aDA ")).to.match(new RegExp(`^${account} Names can look alike`));
    expect(await answer("Ada", { ...connection, hidden: hiddenOf(["ada"], []) })).to.equal("No player is called Ada.");
    for (const typed of [` ${account.toLowerCase()} `, account.toUpperCase()]) {
      expect(await answer(typed)).to.match(new RegExp(`^${account} .*no checksum`));
    }
    const friend = getAddress(`0x${"b".repeat(40)}`);
    expect(await answer(friend)).to.match(/never been used/);
    expect(await answer(friend.replace("b", "B"))).to.match(/do not match its checksum/);
    expect(await answer("friend.eth")).to.match(/40 hex digits/);
    expect(await answer(gift.owner.toLowerCase())).to.match(/your own/);
    expect(await answer(deployment.libraries!.Forge!)).to.match(/lost for good/);
  });
});
