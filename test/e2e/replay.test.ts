import { expect } from "chai";
import { createClient, custom, decodeFunctionResult, encodeFunctionResult, getAbiItem, toFunctionSelector } from "viem";
import { getCode } from "viem/actions";
import { arenaCall, enterCall, isEchoBattle, lensAbi, readBots, readOpenBattles, send } from "#client";
import { writeRecord } from "#node";
import { enter, keeperWallet, settle, startBattles, truthsOf, type World, WRONG_FINAL } from "#local";
import { botNameOf, starterTraits } from "#rules";
import { replayBattle, replayJson, replayText } from "../../packages/cli/src/commands/replay/run.ts";
import { rejectionOf, runBare, scratchFolder } from "../support/operator.ts";
import { buy, enterPlayers, passTime, player, settleAll, startAll, startWorld } from "../support/world.ts";

describe("arena replay", () => {
  const folder = scratchFolder();
  let world: World;
  const arena = (line: string) =>
    runBare("bin/arena.js", `${line} --rpc-url ${world.rpcUrl} --deployment arena.json`, folder.path);
  const replay = (line: string) => arena(`replay ${line}`);

  before(async () => {
    world = await startWorld({ disputeWindow: 3600 });
    writeRecord(folder.file("arena.json"), world.deployment);
    for (const league of [0, 1, 2]) {
      await enterPlayers(world, [1, 2, 3, 4], league);
      await startAll(world);
    }
  });
  after(() => world.close());

  it("says that an open battle has no result yet, and that an unknown one does not exist", async () => {
    const [open, unknown] = await Promise.all([replay("1"), replay("4")]);
    expect(open.code).to.equal(75);
    expect(open.stderr).to.match(/^error: Battle 1 has no result yet\. It is bound to drand round \d+\.\n$/);
    expect(unknown).to.include({ code: 1, stderr: "error: There is no battle 4. This arena has started 3.\n" });
  });

  it("says that a lie is wrong, and that it is right once disputed", async () => {
    await settleAll(world, 0b100);
    const lie = await replay("1");
    expect(lie.code).to.equal(2);
    expect(lie.stdout).to.include("Round 1: ").and.include("The recorded result is WRONG").and.include("arena watch");

    for (const id of [1, 3]) await send(world.admin, arenaCall(world.deployment, "dispute", [id]));
    const corrected = await replay("1");
    expect(corrected.code).to.equal(0);
    expect(corrected.stdout).to.include("The recorded result is right").and.include("A dispute corrected");
  });

  it("gives the same fight long after, when the bots have moved on", async () => {
    const early = JSON.parse((await replay("3 --json")).stdout);
    expect(early).to.include({ battle: 3, league: "war", status: "overturned", right: true, final: false });
    expect(early.recordedWinners).to.deep.equal(early.bouts.map(({ winner }: any) => winner));
    expect((await readBots(world.connection, [early.champion]))[0]).to.include({ wins: 2, losses: 0 });

    await passTime(world, 7 * 24 * 3600);
    await send(await player(world, 1), enterCall(world.deployment, { league: 0, squad: [9] }));
    expect(JSON.parse((await replay("3 --json")).stdout)).to.deep.equal({ ...early, final: true });
  });

  it("says when a lie has outlived its window", async () => {
    const { code, stdout } = await replay("2");
    expect(code).to.equal(2);
    expect(stdout).to.include("WRONG").and.include("Its dispute window has closed.");
  });

  describe("of an echo battle", () => {
    let owner: string;
    const ids: number[] = [];

    /** In this pool of four places, the first battle meets only wild bots, and the fifth and sixth only echoes. */
    before(async () => {
      const [soloist, keeper] = [await player(world, "soloist"), await keeperWallet(world, "keeper")];
      owner = soloist.account.address;
      for (const bot of await buy(world, soloist, 6)) {
        await startBattles(world, [[await enter(world, soloist, { league: 0, squad: [bot], mode: "now" })]]);
        const [truth] = await truthsOf(world, (await readOpenBattles(world.connection)).filter(isEchoBattle));
        ids.push(truth!.battle.id);
        await settle(world, keeper, [{ ...truth!, verdict: truth!.verdict ^ (ids.length === 6 ? WRONG_FINAL : 0) }]);
      }
    });

    it("shows wild bots as wild", async () => {
      const replayed = await replayBattle(world.connection, ids[0]!);
      expect(replayText(replayed).match(/^A wild rival, which nobody owns:\n {2}Wild \w+/gm)).to.have.length(3);
      expect(replayText(replayed))
        .to.include("pool of starters, which held 0")
        .and.not.match(/#(0|\d{9})/);
      const { echo, reward, right } = replayJson(replayed) as any;
      expect(echo.rivals.map(({ wild }: any) => wild)).to.deep.equal([true, true, true]);
      expect([right, reward !== null]).to.deep.equal([true, echo.won]);
    });

    it("gives each echo's bot, owner and battle", async () => {
      const replayed = await replayBattle(world.connection, ids[4]!);
      for (const rival of (replayJson(replayed) as any).echo.rivals) {
        const [ticket] = (await replayBattle(world.connection, rival.battle)).battle.tickets;
        expect(rival).to.include({ wild: false, ticket, owner });
        expect(replayText(replayed)).to.include(
          `An echo of battle ${rival.battle}, whose bot is now held by ${owner}:\n  ${botNameOf(starterTraits(ticket))} #${ticket}: `,
        );
      }
    });

    it("finds a lie, and refuses a draw that the rules do not give", async () => {
      expect(replayText(await replayBattle(world.connection, ids[5]!))).to.include("The recorded result is WRONG");
      // This node's pool holds other echoes than those that the arena drew.
      const call = { abi: lensAbi, functionName: "echoes" } as const;
      const selector = toFunctionSelector(getAbiItem({ abi: lensAbi, name: "echoes" }));
      const request = async (asked: any) => {
        const data: any = await world.node.request(asked);
        if (!asked.params?.[0]?.data?.startsWith(selector)) return data;
        const result = decodeFunctionResult({ ...call, data }).map((echo) => ({
          ...echo,
          time: echo.time - 1,
        }));
        return encodeFunctionResult({ ...call, result });
      };
      const client = createClient({ transport: custom({ request }) });
      const error = await rejectionOf(replayBattle({ client, deployment: world.deployment }, ids[4]!));
      expect(error.message).to.include("draw other rivals");
    });
  });

  it("vouches for nothing that it reads through unknown code, which `status` names", async () => {
    const address = world.deployment.contracts.lens;
    const bytecode = (await getCode(world.node, { address }))!;
    await world.node.setCode({ address, bytecode: `${bytecode}00` });
    const [replayed, text, json] = await Promise.all([replay("1"), arena("status"), arena("status --json")]);
    await world.node.setCode({ address, bytecode });
    const problem = `The Lens at ${address} has code that no known release has.`;
    expect(replayed).to.include({ code: 78, stdout: "" });
    expect(replayed.stderr).to.include(problem).and.include("a source that you trust");
    expect(text.stdout).to.include("beacon: version 3").and.include("lens: UNKNOWN");
    expect(text.stderr).to.include(problem);
    expect(JSON.parse(json.stdout).code).to.deep.include({
      beacon: { release: 3, problem: null },
      lens: { release: null, kind: "unknown", problem },
    });
  });
});
