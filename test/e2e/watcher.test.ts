import { readFileSync } from "node:fs";
import { expect } from "chai";
import { type Address, getAbiItem, toFunctionSelector } from "viem";
import { deployContract, getCode, writeContract } from "viem/actions";
import {
  confirmed,
  lensAbi,
  readBattles,
  readCredit,
  readOpenBattles,
  readOverview,
  readQueue,
  VOID_AFTER_SECONDS,
} from "#client";
import { buy, developmentRound, keeperWallet, lieOf, player, settle, truthsOf } from "#local";
import { luckOf } from "#rules";
import {
  accountOf,
  admin,
  dueBattles,
  dueEchoBattles,
  FOUR,
  keep,
  KEEPER,
  loggedEffects,
  proxy,
  recordRequests,
  statuses,
  tamperWithReplay,
  useKeeperRig,
  watch,
  world,
} from "../support/keeper-rig.ts";
import { enterPlayers, passTime, settleAll } from "../support/world.ts";

async function addLeague(referee: Address) {
  await admin("addLeague", referee);
  await passTime(world, world.deployment.parameters.priceNotice);
}

describe("the watcher, on a chain", () => {
  useKeeperRig();

  it("finds every lie that is still open to dispute, and leaves right results alone", async () => {
    await dueBattles(0);
    await settleAll(world);
    await dueBattles(0, 1, 2);
    await settleAll(world, 1);
    await passTime(world, 3000);
    expect(await watch()).to.deep.equal([]);
    expect(loggedEffects().map(({ overturned }) => overturned)).to.deep.equal([[2], [3], [4]]);
    expect(await statuses(1)).to.deep.equal(["settled"]);
    const earned = await readCredit(world.connection, accountOf("watcher").address);
    expect(earned).to.equal((3n * world.deployment.parameters.slash) / 2n);
  });

  it("overturns stolen wins against echoes, which have no reward, and invented ones", async () => {
    await dueEchoBattles(40);
    const truths = await truthsOf(world, await readOpenBattles(world.connection));
    const lies = truths.map((truth) => ({ ...truth, ...lieOf(truth.verdict, luckOf(truth.seed).seating, true) }));
    await settle(world, await keeperWallet(world, "cheat"), lies);
    const told = lies.map((lie) => lie.told);
    expect(told.join()).to.include("stealing").and.include("inventing");
    expect(await watch()).to.deep.equal([]);
    const battles = await readBattles(
      world.connection,
      truths.map((_, place) => place + 1),
    );
    expect(battles.map(({ status, result }) => [status, result!.verdict, result!.reward !== 0])).to.deep.equal(
      truths.map((truth, place) => ["overturned", truth.verdict, told[place]!.includes("stealing")]),
    );
  });

  it("finds the disputable results in the same calls, however many bots were bought since", async () => {
    await dueEchoBattles(2);
    await keep();
    const requests = recordRequests();
    const isOfArena = ({ method, params }: any) =>
      method === "eth_call" && params[0].to !== world.deployment.cups?.address;
    const calls = async () => (await watch(), requests.splice(0).filter(isOfArena).length);
    const before = await calls();
    await buy(world, await player(world, "buyer"), 1000);
    // The overview, the list, and the count of open battles if the overview lacks it.
    const needed = (await readOverview(world.connection)).openBattleCount === undefined ? 3 : 2;
    expect([before, await calls()]).to.deep.equal([needed, needed]);
  });

  it("disputes and resolves the other battles when a request about one fails", async () => {
    await dueBattles(0, 1);
    await settleAll(world, 4);
    await dueBattles(0, 1);
    await passTime(world, 900);
    for (const classicBattle of [1, 3]) tamperWithReplay(classicBattle, () => ({ result: "0x" }));
    expect(await watch({ resolve: true })).to.deep.equal(["rpc", "rpc"]);
    expect(await statuses(1, 2, 3, 4)).to.deep.equal(["settled", "overturned", "open", "resolved"]);
  });

  it("does not try battle after battle when no node answers", async () => {
    await dueBattles(0, 0);
    await settleAll(world, 4);
    const replay = toFunctionSelector(getAbiItem({ abi: lensAbi, name: "verdictsOf" }));
    proxy.traps.add(({ params }) =>
      Promise.resolve((params[0] as any)?.data?.startsWith(replay) ? "hang-up" : undefined),
    );
    expect(await watch()).to.deep.equal(["rpc"]);
  });

  it("comes before a keeper's own work", async () => {
    await dueBattles(0);
    await settleAll(world, 4);
    await enterPlayers(world, FOUR);
    await keep();
    expect(loggedEffects().map(({ action }) => action)).to.deep.equal(["dispute", "batch"]);
  });

  it("goes on for a keeper that was removed, with the arena paused", async () => {
    await dueBattles(0);
    await settleAll(world, 4);
    await admin("removeKeeper", KEEPER);
    await admin("pause");
    expect(await keep()).to.deep.equal(["not-keeper"]);
    expect(await statuses(1)).to.deep.equal(["overturned"]);
  });

  for (const [noun, open] of Object.entries({ battle: () => dueBattles(0), "echo battle": () => dueEchoBattles(1) })) {
    it(`resolves an abandoned ${noun} after the grace period, and voids one with no round in the end`, async () => {
      await open();
      await watch({ resolve: true });
      await passTime(world, 900);
      await watch();
      expect(await statuses(1)).to.deep.equal(["open"]);
      await watch({ resolve: true });
      await open();
      await passTime(world, VOID_AFTER_SECONDS);
      await watch({ resolve: true, relays: [] });
      expect(await statuses(1, 2)).to.deep.equal(["resolved", "voided"]);
      expect(loggedEffects().map(({ msg }) => msg)).to.deep.equal([`Settled ${noun} 1`, `Voided ${noun} 2`]);
    });
  }

  it("serves around a league that it does not know, and reports the results there that it cannot check", async () => {
    const artifact = new URL("../../artifacts/contracts/test/RogueReferee.sol/RogueReferee.json", import.meta.url);
    const { abi, bytecode } = JSON.parse(readFileSync(artifact, "utf8"));
    const hash = await deployContract(world.admin, { abi, bytecode, args: [1, 1], chain: null });
    const address = (await confirmed(world.node, hash)).contractAddress!;
    await addLeague(address);
    expect(await keep()).to.deep.equal(["idle-unknown-league"]);

    await dueBattles(3, 0);
    await enterPlayers(world, FOUR, 3);
    expect(await keep()).to.deep.equal(["idle-unknown-league"]);
    expect(await statuses(1, 2, 3)).to.deep.equal(["open", "settled"]);
    expect(await readQueue(world.connection)).to.have.length(4);

    const [battle] = await readBattles(world.connection, [1]);
    await settle(world, await keeperWallet(world, "cheat"), [
      { battle, round: developmentRound(battle.round), verdict: 0 },
    ]);
    await writeContract(world.admin, { abi, address, functionName: "decree", args: [5], chain: null });
    expect(await watch()).to.deep.equal(["unknown-league"]);
    expect(await statuses(1)).to.deep.equal(["settled"]);
  });

  it("disputes, resolves and voids around a Referee of unknown code that answers nothing", async () => {
    await dueBattles(0, 1);
    await settleAll(world, 4);
    await dueBattles(0, 1);
    await passTime(world, 900);
    const address = world.deployment.referees["gauntlet/2"]!;
    await world.node.setCode({ address, bytecode: "0x00" });
    expect(await watch({ resolve: true })).to.deep.equal(["unknown-league", "idle-unknown-league"]);
    expect(await statuses(1, 2, 3, 4)).to.deep.equal(["overturned", "settled", "resolved", "open"]);
    await passTime(world, VOID_AFTER_SECONDS);
    expect(await watch({ resolve: true })).to.deep.equal([]);
    expect(await statuses(4)).to.deep.equal(["voided"]);
  });

  it("does not void a battle whose round is on record, if its unknown Referee answers", async () => {
    await dueBattles(0, 1);
    await passTime(world, 900);
    const address = world.deployment.referees["gauntlet/2"]!;
    await world.node.setCode({ address, bytecode: `${(await getCode(world.node, { address }))!}00` });
    await watch({ resolve: true });
    await passTime(world, VOID_AFTER_SECONDS);
    expect(await watch({ resolve: true })).to.deep.equal(["idle-unknown-league"]);
    expect(await statuses(1, 2)).to.deep.equal(["resolved", "open"]);
  });

  it("does not serve a Referee that has a known name and other code", async () => {
    const genuine = await getCode(world.node, { address: world.deployment.referees["classic/1"] });
    const impostor = `0x${"1".repeat(40)}` as const;
    await world.node.setCode({ address: impostor, bytecode: `${genuine!}00` });
    await addLeague(impostor);
    expect((await readOverview(world.connection)).leagues.map(({ rules }) => rules)).to.deep.equal([
      ...Object.keys(world.deployment.referees),
      "unverified classic/1",
    ]);

    await enterPlayers(world, FOUR, 3);
    expect(await keep()).to.deep.equal(["idle-unknown-league"]);
    expect(await readQueue(world.connection)).to.have.length(4);
  });
});
