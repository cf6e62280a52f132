import { expect } from "chai";
import { getCode } from "viem/actions";
import { arenaCall, enterCall, readBots, send } from "#client";
import { writeRecord } from "#client/node";
import type { World } from "../../packages/cli/src/local/world.ts";
import { runBare, scratchFolder } from "../support/operator.ts";
import { enterPlayers, passTime, player, settleAll, startAll, startWorld } from "../support/world.ts";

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

  it("vouches for nothing that it reads through unknown code, which `status` names", async () => {
    const address = world.deployment.contracts.lens;
    await world.node.setCode({ address, bytecode: `${(await getCode(world.node, { address }))!}00` });
    const [replayed, text, json] = await Promise.all([replay("1"), arena("status"), arena("status --json")]);
    const problem = `The Lens at ${address} has code that no known release has.`;
    expect(replayed).to.include({ code: 78, stdout: "" });
    expect(replayed.stderr).to.include(problem).and.include("a source that you trust");
    expect(text.stdout).to.include("beacon: release 1").and.include("lens: UNKNOWN");
    expect(text.stderr).to.include(problem);
    expect(JSON.parse(json.stdout).code).to.deep.include({
      beacon: { release: 1, problem: null },
      lens: { release: null, problem },
    });
  });
});
