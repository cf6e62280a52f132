import { writeFileSync } from "node:fs";
import { expect } from "chai";
import { parseEther } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { getBalance } from "viem/actions";
import { CUP_GIVE_UP_SECONDS, readCup, readCupCredit, stringifyDeployment, timeOfRound } from "#client";
import type { World } from "#local";
import { playerKey } from "#node";
import { rejectionOf, runBare, runHere, scratchFolder } from "../support/operator.ts";
import { until } from "../support/until.ts";
import { buy, chainTime, passTime, player, startWorld } from "../support/world.ts";
import { playCupToEnd } from "../support/cups.ts";

const BUILDS = ["Horns,Boiler,Claws,Wheel,Solar,Flame,Visor", "Dome,Vault,Mitts,Hover,Tanks,Coil,Radar"];
const addressOf = (name: string) => privateKeyToAddress(playerKey(name));

describe("arena cup", () => {
  const folder = scratchFolder();
  let world: World;

  before(async () => {
    world = await startWorld({ margin: 300, gracePeriod: 900 });
    writeFileSync(folder.file("record.json"), stringifyDeployment(world.deployment));
    for (const name of ["host", "ann", "bob", "eve"]) await player(world, name);
  });
  after(() => world.close());

  const settingsOf = (name: string) => ({
    ARENA_RPC_URL: world.rpcUrl,
    ARENA_DEPLOYMENT: folder.file("record.json"),
    ARENA_PRIVATE_KEY: playerKey(name),
  });
  const as = (name: string, line: string) => runHere(line.split(" "), settingsOf(name));
  const json = async (name: string, line: string) => JSON.parse((await as(name, `${line} --json`)).stdout);
  const refusal = async (name: string, line: string) => (await rejectionOf(as(name, line))).message;

  it("plays a challenge by link for a stake with no keeper, pays its champion, and replays it", async () => {
    const { cup, link } = await json(
      "host",
      "cup create --places 2 --link --stake 1 --closes-in 1h --site https://a.example",
    );
    expect(link).to.match(/^https:\/\/a\.example\/cups\/1#key=[0-9a-f]{32}$/);
    expect(await refusal("eve", `cup enter ${cup} --build ${BUILDS[0]} --yes`)).to.include("is joined by its link");
    expect(await refusal("ann", `cup enter ${link} --build ${BUILDS[0]}`)).to.match(/stake of 1 ETH.*--yes/);
    await as("ann", `cup enter ${link} --build ${BUILDS[1]} --yes`);
    expect((await as("ann", `cup enter ${cup} --build ${BUILDS[0]}`)).stderr).to.include("is changed");
    expect(await json("bob", `cup enter ${link} --build ${BUILDS[1]} --yes`)).to.include({ stage: "sealed" });
    expect(await refusal("eve", `cup enter ${link} --build ${BUILDS[0]} --yes`)).to.equal("Cup 1 is full.");
    expect(await refusal("eve", "replay --cup 1")).to.include("has had no fight yet");

    const { timelockRound } = await readCup(world.connection, cup);
    await passTime(world, timeOfRound(world.deployment.drand, timelockRound) - (await chainTime(world)));
    const opened = (await as("host", "cup run 1")).stdout;
    expect(opened)
      .to.include(BUILDS[0])
      .and.match(/waits for a keeper to draw it. `arena cup run 1` can from \d{4}-/);
    await passTime(world, 900);
    expect(await json("host", "cup run 1")).to.include({ stage: "judging" });
    await passTime(world, 1203);
    const ended = await json("host", "cup run 1");
    expect(ended).to.include({
      stage: "won",
      verified: true,
      withdrawn: String(2n * world.deployment.cups!.runningFee),
    });

    const champion = ["ann", "bob"].find((name) => addressOf(name) === ended.champion)!;
    const before = await getBalance(world.node, { address: ended.champion });
    expect((await as(champion, "cup run 1")).stdout).to.include("Withdrew 2 ETH");
    expect((await getBalance(world.node, { address: ended.champion })) - before > parseEther("1.99")).to.equal(true);

    const [text, { bouts }] = [await as("eve", "replay --cup 1"), await json("eve", "replay --cup 1")];
    expect([text.code, text.stdout]).to.match(/^0,Fight 1, in round 1: a best of three[^]*The rules agree/);
    expect(bouts.filter(({ winner }: any) => winner === ended.champion)).to.have.length(2);
    expect((await as("eve", "cup show")).stdout).to.match(/1 +classic\/1 +2 of 2 +won/);
  });

  it("waits in a cup of own bots for guests, and opens its entry as soon as that is full", async () => {
    writeFileSync(folder.file("guests.csv"), `name,wallet\nAnn,${addressOf("ann")}\nBob,${addressOf("bob")}\n`);
    const flags = `--league Gauntlet --own-bots --pay-fees --guests ${folder.file("guests.csv")}`;
    const { cup } = await json("host", `cup create ${flags}`);
    const [[anns], [bobs]] = [
      await buy(world, await player(world, "ann"), 1),
      await buy(world, await player(world, "bob"), 1),
    ];
    expect(await refusal("eve", `cup enter ${cup} --bot ${anns}`)).to.include("is for its guests");
    expect(await refusal("bob", `cup enter ${cup} --bot ${anns}`)).to.include(`does not own bot #${anns}`);

    const line = `cup enter ${cup} --bot ${anns} --flee-below 10 --wait --json`;
    const waiting = runBare("bin/arena.js", line, folder.path, settingsOf("ann"));
    try {
      await until(() => waiting.output.stderr.includes("is sealed") || waiting.child.exitCode !== null);
      await as("bob", `cup enter ${cup} --bot ${bobs}`);
      await until(async () => (await readCup(world.connection, cup)).entries[0]!.state === "legal");
      const { champion } = await playCupToEnd(world, cup);
      const result = JSON.parse((await waiting).stdout);
      expect(result).to.include({ champion, verified: true });
      expect(result.entries[0]).to.include({ fleeBelow: 10, defendBelow: 0 });
    } finally {
      waiting.child.kill("SIGKILL");
    }
  });

  it("gives a host back the prize of a cup that nobody entered, and prints its title as text", async () => {
    const { cup } = await json("eve", "cup create --prize 0.5 --closes-in 10min --title \u001b[2Jlonely");
    await passTime(world, 7200);
    const { stdout } = await as("eve", `cup run ${cup}`);
    expect(stdout)
      .to.match(/fewer than two entries[^]*Withdrew 0.5 ETH/)
      .and.not.include("\u001b");
    expect(await readCupCredit(world.connection, addressOf("eve"))).to.equal(0n);
    expect(await refusal("eve", "cup show 99")).to.equal("There is no cup 99.");
  });

  it("is reported while no keeper comes, and frees the stakes once its round is 30 days late", async () => {
    const { cup } = await json("host", "cup create --places 2 --stake 0.1 --closes-in 3h");
    for (const name of ["ann", "bob"]) await as(name, `cup enter ${cup} --build ${BUILDS[0]} --yes`);
    await passTime(world, 86_400);
    const noRelay = `cup run ${cup} --relay ${world.beaconUrl}/nowhere`;
    expect((await json("ann", "status")).overdueCups).to.equal(1);
    expect(await refusal("ann", noRelay)).to.include("No drand relay has a valid round");
    await passTime(world, CUP_GIVE_UP_SECONDS);
    expect(await json("ann", noRelay)).to.include({ stage: "called-off" });
    expect((await as("bob", "admin withdraw credit")).stdout).to.match(/^Sent 0.1\d+ ETH from cups/);
    for (const name of ["ann", "bob"]) expect(await readCupCredit(world.connection, addressOf(name))).to.equal(0n);
  });
});
