import { existsSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { type Hex, parseEther } from "viem";
import { getCode, getTransactionCount } from "viem/actions";
import * as lib from "#client";
import { addCups, developmentKey, LOCAL_ROLES, playerKey, writeRecord } from "#node";
import { BYTECODE } from "#node/generated/bytecode";
import type { World } from "#local";
import { KNOWN_CODE } from "../../packages/client/src/generated/known-code.ts";
import { enterCup, enterSpoilt, hostCup, playCupToEnd } from "../support/cups.ts";
import { rejectionOf, runHere, scratchFolder } from "../support/operator.ts";
import { RELEASES, startReleaseWorld } from "../support/releases.ts";
import { player, startWorld, withRecord } from "../support/world.ts";

describe("cups", () => {
  let world: World;
  before(async () => (world = await startWorld()));
  after(() => world.close());

  const warningFor = async (deployment: lib.Deployment) =>
    lib.unknownCodeWarning(await lib.readCodeReport({ client: world.node, deployment: { ...deployment } }));

  it("are played to their end from real seals, past a spoilt one, and verified", async () => {
    const linkSecret = lib.createLinkSecret();
    const cup = await hostCup(world, { league: "war", stake: 100n, linkKey: lib.linkKeyOf(linkSecret) });
    for (const name of ["ann", "ben", "cy"]) await enterCup(world, cup, name, { linkSecret });
    await enterSpoilt(world, cup, "dee", { linkSecret });
    const { champion, entries, verdicts } = await playCupToEnd(world, cup.id);
    expect([entries.map(({ state }) => state), verdicts.length]).to.deep.equal([
      ["legal", "legal", "legal", "sealed"],
      2,
    ]);
    expect(await lib.readCupCredit(world.connection, champion!)).to.equal(400n);
    expect(await lib.verifyCup(world.connection, cup.id)).to.deep.include({ verified: true, problems: [] });
  });

  it("have their code checked, with every immutable and Referee", async () => {
    const { deployment } = world;
    const cups = deployment.cups!;
    const { id } = await hostCup(world);
    const code = (await getCode(world.node, cups))!;
    for (const [name, [offset]] of Object.entries(KNOWN_CODE.findLast((known) => known.name === "Cups")!.immutables)) {
      const bytecode = `${code.slice(0, 2 + 2 * offset)}77${code.slice(4 + 2 * offset)}` as Hex;
      await world.node.setCode({ address: cups.address, bytecode });
      expect(await warningFor(deployment)).to.include(`holds another ${name} than the record`);
    }
    await world.node.setCode({ address: cups.address, bytecode: code });
    expect(await warningFor(deployment)).to.equal(undefined);

    const reordered = {
      ...deployment,
      cups: { ...cups, referees: Object.fromEntries(Object.entries(cups.referees).reverse()) },
    };
    expect(await warningFor(reordered)).to.include("has a Referee that is unknown, or not the record's");
    expect((await lib.verifyCup({ client: world.node, deployment: reordered }, id)).verified).to.equal(false);
    expect(await warningFor({ ...deployment, names: cups.address })).to.match(
      /^The Names at \w+ has code that no known/,
    );
  });

  it("are not vouched for if they were deployed with a Referee of other code", async () => {
    const { deployment, node, admin } = world;
    const snapshot = await node.snapshot();
    const address = deployment.referees["war/2"];
    await node.setCode({ address, bytecode: `${(await getCode(node, { address }))!}00` });
    const mended = await addCups(admin, { ...deployment, cups: undefined });
    expect(mended.cups!.referees["war/2"]).not.to.equal(address);
    expect(await warningFor(mended)).to.equal(undefined);

    const rigged = await addCups(
      admin,
      { ...deployment, cups: undefined },
      { build: { ...BYTECODE, War2Referee: BYTECODE.WarReferee } },
    );
    expect(await warningFor(rigged)).to.include("has a Referee that is unknown");
    await node.revert({ id: snapshot });
  });
});

for (const release of RELEASES) {
  describe(`arena deploy --add-cups, on an arena of release ${release}`, () => {
    const folder = scratchFolder();
    let world: World;
    before(async () => (world = await startReleaseWorld(release)));
    after(() => world.close());

    const recordIn = (name: string) => lib.parseDeployment(JSON.parse(readFileSync(folder.file(name), "utf8")));
    const deploy = (name: string, flags: readonly string[], key = playerKey("anyone")) =>
      runHere(["deploy", "--yes", "--deployment", folder.file(name), ...flags], {
        ARENA_RPC_URL: world.rpcUrl,
        ARENA_PRIVATE_KEY: key,
      });

    it("adds cups and names to its record, once, and a successor keeps the names", async () => {
      const wallet = await player(world, "anyone");
      writeRecord(folder.file("old.json"), world.deployment);
      expect((await rejectionOf(deploy("old.json", ["--add-cups", "--margin", "5"]))).message).to.include(
        "Leave out --margin.",
      );
      expect((await deploy("old.json", ["--add-cups", "--dry-run"])).stdout).to.match(/Running fee +0\.0002 ETH/);
      expect(await getTransactionCount(wallet, wallet.account)).to.equal(0);

      const added = await deploy("old.json", ["--add-cups", "--forbid-stakes", "--running-fee", "0.001"]);
      expect(added.code, added.stderr).to.equal(0);
      const { cups, names, namesFirstBlock, ...rest } = recordIn("old.json");
      expect(rest).to.deep.equal(world.deployment);
      expect(namesFirstBlock).to.equal(cups!.firstBlock);
      expect(cups).to.include({ allowsStakes: false, runningFee: parseEther("0.001") });
      expect(existsSync(folder.file("old.json.journal"))).to.equal(false);
      expect((await rejectionOf(deploy("old.json", ["--add-cups"]))).message).to.include(
        `already has cups, at ${cups!.address}`,
      );

      const withCups = withRecord(world, recordIn("old.json"));
      const cup = await hostCup(withCups, { league: "gauntlet", format: "own-bots", places: 2 });
      for (const name of ["ann", "ben"]) await enterCup(withCups, cup, name);
      expect((await playCupToEnd(withCups, cup.id)).status).to.equal("won");
      expect((await lib.verifyCup(withCups.connection, cup.id)).problems).to.deep.equal([]);

      const succeeded = await deploy(
        "new.json",
        ["--succeeds", folder.file("old.json")],
        developmentKey(LOCAL_ROLES.admin),
      );
      expect(succeeded.code, succeeded.stderr).to.equal(0);
      expect(recordIn("new.json")).to.include({ names, namesFirstBlock });
      expect(recordIn("new.json").cups!.address).not.to.equal(cups!.address);
    });
  });
}
