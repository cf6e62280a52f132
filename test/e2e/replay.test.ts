import { expect } from "chai";
import { arenaCall, enterCall, readBots, send } from "#client";
import { writeRecord } from "#client/node";
import type { World } from "../../packages/cli/src/local/world.ts";
import { runBare, scratchFolder } from "../support/operator.ts";
import { enterPlayers, passTime, player, settleAll, startAll, startWorld } from "../support/world.ts";

describe("arena replay", () => {
  const folder = scratchFolder();
  let world: World;
  const replay = (line: string) =>
    runBare("bin/arena.js", `replay ${line} --rpc-url ${world.rpcUrl} --deployment arena.json`, folder.path);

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
});
