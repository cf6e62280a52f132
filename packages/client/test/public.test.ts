import { expect } from "chai";
import { createClient, custom, type Hex } from "viem";
import { VOID_AFTER_SECONDS } from "#client";
import { startBattles, truthsOf, WRONG_FINAL } from "#local";
import { keep, useKeeperRig, watch, world } from "../../../test/support/keeper-rig.ts";
import { rejectionOf } from "../../../test/support/operator.ts";
import { startReleaseWorld } from "../../../test/support/releases.ts";
import { buy, chainTime, enterPlayers, passTime, player, settleAll, startAll } from "../../../test/support/world.ts";
import * as rules from "../../rules/src/public.ts";
import * as arena from "../src/public.ts";

const [CLASSIC, GAUNTLET, WAR] = [0, 1, 2];
const PAGE_TACTICS = rules.encodeTactics({ fleeBelow: 30, defendBelow: 0 });

/** A connection that polls quickly, and tells when it has polled twice more, and so looked at the present block. */
function watched(request: (call: any) => Promise<unknown> = world.node.request) {
  let onPoll = () => {};
  const counted = (call: any) => (call.method === "eth_blockNumber" && onPoll(), request(call));
  const client = createClient({ transport: custom({ request: counted }, { retryCount: 0 }), pollingInterval: 10 });
  const poll = () => new Promise<void>((resolve) => (onPoll = resolve));
  return { connection: { client, deployment: world.deployment }, looked: () => poll().then(poll) };
}

async function decided(result: Promise<arena.TicketResult>) {
  const outcome = await result;
  if (outcome.status !== "decided") throw new Error(`The ticket's status is ${outcome.status}.`);
  return outcome;
}

async function fightEchoes(league = CLASSIC) {
  const wallet = await player(world, "program");
  const squad = await buy(world, wallet, rules.NEWEST_LEAGUES[league]!.squadSize);
  const { blockNumber } = await arena.send(wallet, arena.fightEchoesCall(world.deployment, { league, squad }));
  return { wallet, squad, ticket: squad[0]!, blockNumber };
}

function startEchoBattle(ticket: number) {
  return startBattles(world, [[ticket]]);
}

async function settle() {
  await passTime(world, 301);
  await keep();
}

describe("botarena/client", () => {
  useKeeperRig();

  it("tells the version that each league of an arena plays", async () => {
    const { leagues } = await arena.readOverview(world.connection);
    expect(leagues.map((listing) => rules.leagueByRules(listing.rules))).to.deep.equal(rules.NEWEST_LEAGUES);
  });

  it("enters with the page's tactics where they are left out, and lists the tickets of every mode", async () => {
    const { deployment, connection } = world;
    const wallet = await player(world, "program");
    const bots = await buy(world, wallet, 6);
    const entry = (at: number, more = {}) => ({ league: GAUNTLET, squad: [bots[at]!], ...more });
    for (const call of [
      arena.enterCall(deployment, entry(0)),
      arena.fightEchoesCall(deployment, entry(1)),
      arena.enterManyCall(deployment, [entry(2)]),
      arena.enterManyCall(deployment, [
        entry(3, { mode: "patient" }),
        entry(4, { tactics: 0 }),
        entry(5, { league: CLASSIC }),
      ]),
    ])
      await arena.send(wallet, call);
    const tickets = await arena.readQueue(connection);
    const entered = bots.map((id) => tickets.find((ticket) => ticket.id === id)!);
    expect(entered.map(({ tactics }) => tactics)).to.deep.equal([
      PAGE_TACTICS,
      PAGE_TACTICS,
      PAGE_TACTICS,
      PAGE_TACTICS,
      0,
      0,
    ]);
    expect(entered.map(({ mode }) => mode)).to.deep.equal(["live", "now", "live", "patient", "live", "live"]);
    expect(() => arena.fightEchoesCall(deployment, entry(0, { league: 3 }))).to.throw("tactics must be given");
    const squad = { league: 3, squad: [1, 2, 3] };
    expect(arena.enterCall(deployment, squad)).to.deep.equal(arena.enterCall(deployment, { ...squad, tactics: 0 }));
  });

  it("lists and counts battles of both kinds, and gives bots' real numbers", async () => {
    const { connection } = world;
    const { ticket } = await fightEchoes();
    await startEchoBattle(ticket);
    const four = await enterPlayers(world, [1, 2, 3, 4]);
    await startAll(world);
    expect((await arena.readOpenBattles(connection)).map(({ tickets }) => tickets)).to.deep.equal([
      [ticket, 0, 0, 0],
      four,
    ]);
    expect(await arena.readOverview(connection)).to.include({ openBattleCount: 2 });
    await settleAll(world);
    const [live, echo] = await arena.readDisputableBattles(connection);
    // The pool was empty, so every rival is wild.
    expect([live!.tickets, echo!.tickets]).to.deep.equal([four, [ticket, 0, 0, 0]]);
    expect(echo!.inputs!.entrants.map(({ squad }) => rules.isWild(squad[0]))).to.deep.equal([false, true, true, true]);
  });

  it("forges a bot, and gives it away", async () => {
    const { deployment, connection } = world;
    const [wallet, friend] = [await player(world, "smith"), (await player(world, "friend")).account.address];
    const bots = await arena.readBots(connection, await buy(world, wallet, 3));
    const modules = rules.SLOTS.map((_, slot) => bots[slot % 3]!.modules[slot]!);
    await arena.send(wallet, arena.forgeCall(deployment, rules.findParents(bots, modules)!, modules));
    const [forged, ...others] = await arena.readBotsOf(connection, wallet.account.address);
    expect(others).to.deep.equal([]);
    expect(forged).to.deep.include({ generation: 2, modules });

    const gift = arena.transferCall(deployment, wallet.account.address, friend, forged!.id);
    await arena.send(wallet, gift);
    expect(await arena.readBotsOf(connection, friend)).to.deep.equal([{ ...forged, owner: friend }]);
    const refusal = arena.contractErrorOf(await rejectionOf(arena.send(wallet, gift)))!;
    expect(arena.explainContractError(refusal)).to.equal(`Bot #${forged!.id} is not yours to move.`);
  });

  it("reads a pool, and gives a bot's odds against it", async () => {
    const { deployment, connection } = world;
    const { wallet, ticket } = await fightEchoes();
    await startEchoBattle(ticket);
    const [echo, bot] = await arena.readBots(connection, [ticket, ...(await buy(world, wallet, 1))]);
    const now = await chainTime(world);
    expect([echo!, bot!].map((it) => [arena.isReady(it, now), arena.isFree(it, now)])).to.deep.equal([
      [false, false],
      [true, true],
    ]);
    const squad = [arena.fighterOf(bot!, now, deployment.parameters)] as const;
    const readPool = () => arena.readPool(connection, { league: CLASSIC, class: rules.classOf(squad) });
    expect(await readPool()).to.include({ size: 0 });
    await settle();
    const pool = await readPool();
    expect(pool).to.include({ size: 1, floor: 4 });
    expect(pool.echoes[0]!.squad[0]).to.deep.include({ id: ticket, modules: echo!.modules });
    const odds = rules.ticketOdds(rules.classic, { squad, startedAt: now }, pool, { runs: 2000, seed: 1 });
    expect(odds.rate).to.be.within(0.05, 0.5);
  });

  describe("waitForResult", () => {
    it("follows a ticket from the queue to its result, and then until that is final", async () => {
      const { connection, looked } = watched();
      const { ticket } = await fightEchoes(GAUNTLET);
      const waiting = decided(arena.waitForResult(connection, ticket));
      await looked();
      await startEchoBattle(ticket);
      await looked();
      await settle();
      const { battle, won, record, reward, isFinal } = await waiting;
      const [bot] = await arena.readBots(connection, [ticket]);
      expect([battle.id, battle.tickets[0], isFinal]).to.deep.equal([1, ticket, false]);
      expect(record).to.deep.equal({ wins: bot!.wins, losses: bot!.losses });
      expect([won, reward]).to.deep.equal(bot!.losses === 0 ? [true, ticket + 1] : [false, undefined]);

      const final = decided(arena.waitForResult(connection, ticket, { final: true }));
      await looked();
      await passTime(world, 3600);
      expect(await final).to.include({ won, isFinal: true });
    });

    it("gives the corrected result, if it waits for a final one and a lie is overturned", async () => {
      const { connection, looked } = watched();
      const { ticket } = await fightEchoes();
      await startEchoBattle(ticket);
      const [truth] = await truthsOf(world, await arena.readOpenBattles(connection));
      await settleAll(world, WRONG_FINAL);

      const final = decided(arena.waitForResult(connection, ticket, { final: true }));
      await looked();
      await watch();
      await passTime(world, 3600);
      const { battle } = await final;
      expect([battle.status, battle.result.verdict]).to.deep.equal(["overturned", truth!.verdict]);
    });

    it("finds each ticket's latest battle, among more than one call reads", async () => {
      const { deployment, connection } = world;
      const wallet = await player(world, "program");
      const bots = await buy(world, wallet, 45);
      const fight = async (ids: number[]) => {
        const entries = ids.map((id) => ({ league: CLASSIC, squad: [id], mode: "now" as const }));
        await arena.send(wallet, arena.enterManyCall(deployment, entries));
        await keep();
        await settle();
        await passTime(world, 86_400);
      };
      await fight(bots);
      await fight([bots[0]!]);
      for (const ticket of [bots[1]!, bots[44]!])
        expect((await decided(arena.waitForResult(connection, ticket))).battle.tickets[0]).to.equal(ticket);
      expect((await decided(arena.waitForResult(connection, bots[0]!))).battle.id).to.equal(46);
    });

    it("tells a ticket that left, and one whose battle was voided", async () => {
      const { deployment, connection } = world;
      const [{ wallet, ticket: leaver }, { ticket }] = [await fightEchoes(), await fightEchoes()];
      await arena.send(wallet, arena.arenaCall(deployment, "leaveQueue", [leaver, wallet.account.address]));
      expect(await arena.waitForResult(connection, leaver)).to.deep.equal({ status: "left" });
      await startEchoBattle(ticket);
      await passTime(world, VOID_AFTER_SECONDS + 3600);
      await arena.send(wallet, arena.arenaCall(deployment, "voidBattle", [1]));
      expect(await arena.waitForResult(connection, ticket)).to.include({ status: "voided" });
    });

    it("refuses a bot that is no ticket", async () => {
      const { wallet, squad } = await fightEchoes(WAR);
      const [idle] = await buy(world, wallet, 1);
      const failureOf = (id: number) => rejectionOf(arena.waitForResult(world.connection, id));
      expect((await failureOf(idle!)).message).to.include(`bot #${idle} never entered`);
      expect((await failureOf(squad[1]!)).message).to.include(`bot #${squad[1]} entered as a wing`);
      expect(arena.contractErrorOf(await failureOf(999))).to.include({ errorName: "ERC721NonexistentToken" });
    });

    it("outlasts a node that lags or fails for a moment, and ends when it is told to", async () => {
      const { ticket, blockNumber } = await fightEchoes();
      const behind: Hex = `0x${(blockNumber - 1n).toString(16)}`;
      const troubles = [() => Promise.resolve(behind), () => Promise.reject(new Error("Busy."))];
      const { connection, looked } = watched((call) => troubles.shift()?.() ?? world.node.request(call));
      const stop = new AbortController();
      const waiting = rejectionOf(
        arena.waitForResult(connection, ticket, { fromBlock: blockNumber, signal: stop.signal }),
      );
      await Promise.race([waiting, looked().then(looked)]);
      stop.abort("Enough.");
      expect(await waiting).to.equal("Enough.");
    });

    it("gives each live ticket its result, on a release-1 arena too", async () => {
      const old = await startReleaseWorld(1);
      try {
        for (const each of [world, old]) {
          const tickets = await enterPlayers(each, [1, 2, 3, 4], GAUNTLET);
          const waiting = Promise.all(tickets.map((ticket) => decided(arena.waitForResult(each.connection, ticket))));
          await startAll(each);
          await settleAll(each);
          const results = await waiting;
          const bots = await arena.readBots(each.connection, tickets);
          expect(results.map(({ record }) => record)).to.deep.equal(bots.map(({ wins, losses }) => ({ wins, losses })));
          expect(results.filter(({ won }) => won).map(({ reward }) => reward)).to.deep.equal([5]);
        }
        const { leagues } = await arena.readOverview(old.connection);
        expect(rules.leagueByRules(leagues[GAUNTLET]!.rules)).to.equal(rules.gauntlet);
      } finally {
        await old.close();
      }
    });
  });
});
