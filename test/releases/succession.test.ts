import { expect } from "chai";
import { readFileSync } from "node:fs";
import { getBalance } from "viem/actions";
import {
  allowSuccessorCall,
  arenaCall,
  bringOverCall,
  type Bot,
  enterCall,
  type Deployment,
  parseDeployment,
  readBattles,
  readBots,
  readBotsOf,
  readCup,
  readCupCredit,
  readNicknames,
  send,
  setNicknameCall,
  withdrawCupCreditCall,
} from "#client";
import { developmentKey, LOCAL_ROLES, writeRecord } from "#node";
import { privateKeyToAddress } from "viem/accounts";
import type { World } from "#local";
import { enterCup, hostCup } from "../support/cups.ts";
import { rejectionOf, runBare, scratchFolder } from "../support/operator.ts";
import { RELEASES, startReleaseWorld } from "../support/releases.ts";
import { chainTime, enterPlayers, passTime, player, startAll, startWorld } from "../support/world.ts";
import { type Role, runArena } from "./suite.ts";

const KEEPER = privateKeyToAddress(developmentKey(LOCAL_ROLES.keeper));

/** The working tree. */
const NEWEST = 3;

for (const release of [...RELEASES, NEWEST] as const) {
  describe(`The manual's way from an arena of release ${release} to its successor`, () => {
    const folder = scratchFolder();
    let old: World;
    before(async () => {
      old = await (release === NEWEST ? startWorld({ disputeWindow: 3600 }) : startReleaseWorld(release));
      writeRecord(folder.file("old.json"), old.deployment);
    });
    after(() => old.close());

    /** A refusal's exit code is that of a process. */
    function run(line: string) {
      return runBare("bin/arena.js", line, folder.path, {
        ARENA_RPC_URL: old.rpcUrl,
        ARENA_RELAY: old.beaconUrl,
        ARENA_LOCK_DIR: folder.path,
        ARENA_PRIVATE_KEY: developmentKey(LOCAL_ROLES.admin),
      });
    }
    async function arena(line: string, role: Role = "admin") {
      const withPaths = line.replace(/\w+\.json/g, folder.file);
      const { code, stdout, stderr } = await runArena(old, withPaths, folder.path, folder.file("old.json"), role);
      expect(code, `arena ${line}\n${stdout}${stderr}`).to.equal(0);
      return stdout;
    }
    const recordIn = (name: string): Deployment => parseDeployment(JSON.parse(readFileSync(folder.file(name), "utf8")));
    const DEPLOY = `deploy --deployment new.json --beacon development --keeper ${KEEPER} --margin 2 --yes --succeeds`;

    it("says in a line of `status` what a successor would mend, if anything", async () => {
      const lines = (await arena("status")).split("\n").filter((line) => line.startsWith("Successor"));
      const { successorWouldMend, warnings } = JSON.parse(await arena("status --json"));
      expect(warnings.join()).not.to.match(/successor/i);
      if (release === NEWEST) return void expect([lines, successorWouldMend]).to.deep.equal([[], []]);
      expect(lines).to.have.length(1);
      expect(lines[0]).to.include("wait after each battle").and.include(successorWouldMend.join("; "));
      expect(lines[0].includes("no echo battles")).to.equal(release === 1);
    });

    it("refuses a record that is not what the chain holds", async () => {
      const { contracts } = old.deployment;
      writeRecord(folder.file("wrong.json"), {
        ...old.deployment,
        contracts: { ...contracts, bots: contracts.artwork },
      });
      const { code, stderr } = await run(`${DEPLOY} wrong.json`);
      expect(code).to.equal(78);
      expect(stderr).to.include("wrong.json").and.include("holds another bots");
    });

    it("pauses, lets battles and cups end, pays everybody out, keeps names, brings bots over and plays on", async () => {
      if (release !== NEWEST) await arena("deploy --add-cups --yes --deployment old.json");
      const withCups = recordIn("old.json");
      old = { ...old, deployment: withCups, connection: { ...old.connection, deployment: withCups } };
      const cup = await hostCup(old, { places: 2, stake: withCups.parameters.entryFee });
      for (const name of [1, 2]) await enterCup(old, cup, name);
      await enterPlayers(old, [1, 2, 3, 4]);
      await startAll(old);
      const [waiting] = await enterPlayers(old, [1]);
      const owner = await player(old, 1);
      await send(owner, setNicknameCall(withCups, "Ada"));

      expect(await arena(`${DEPLOY} old.json`)).to.match(new RegExp(`Succeeds +${old.deployment.contracts.arena}`));
      await arena(`admin bond post ${KEEPER} --deployment new.json`);
      const RENOUNCE = "admin handover renounce --yes --deployment old.json";
      expect((await run(RENOUNCE)).stderr).to.include("Pause the arena first");
      await arena("admin pause --deployment old.json");
      expect((await rejectionOf(hostCup(old))).message).to.match(/pause/i);
      // The first pass settles the battle, and opens and draws the cup. The second judges it.
      for (const seconds of [cup.closesAt + 60 - (await chainTime(old)), 60]) {
        await passTime(old, seconds);
        await arena("keeper --once --wait 0 --deployment old.json", "keeper");
      }
      const { champion } = await readCup(old.connection, cup.id);
      const winner = champion === owner.account.address ? owner : await player(old, 2);
      expect(champion).to.equal(winner.account.address);
      await send(owner, arenaCall(old.deployment, "leaveQueue", [waiting, owner.account.address]));
      await passTime(old, old.deployment.parameters.disputeWindow + 60);
      await arena("admin bond withdraw --deployment old.json", "keeper");
      expect(await arena("admin withdraw credit --deployment old.json", "keeper")).to.include("from cups");
      expect((await run(RENOUNCE)).stderr).to.include("Withdraw the earnings");
      await arena("admin withdraw earnings --deployment old.json");
      await arena(RENOUNCE);
      expect((await run("admin unpause --deployment old.json")).code).to.equal(78);
      const otherKeepersBonds = 2n * old.deployment.parameters.bond;
      expect(await getBalance(old.node, { address: old.deployment.contracts.arena })).to.equal(otherKeepersBonds);

      expect(await readCupCredit(old.connection, winner.account.address)).to.equal(2n * cup.stake);
      await send(winner, withdrawCupCreditCall(withCups, winner.account.address));
      expect(await getBalance(old.node, { address: withCups.cups!.address })).to.equal(0n);

      const deployment = recordIn("new.json");
      const predecessor = { ...deployment.contracts, arena: old.deployment.contracts.arena };
      writeRecord(folder.file("mixed.json"), { ...deployment, predecessor });
      const refusal = await run("status --deployment mixed.json");
      expect(refusal.stderr).to.include("It has the wrong predecessor.bots, predecessor.lens");

      const connection = { ...old.connection, deployment };
      const nicknames = await readNicknames(connection, [owner.account.address]);
      expect(nicknames.get(owner.account.address)).to.equal("Ada");
      expect(await arena("status --deployment new.json")).not.to.include("would mend");

      const former = (await readBotsOf(old.connection, owner.account.address)).reverse();
      const formerIds = former.map(({ id }) => id);
      expect(former[0].wins + former[0].losses).to.be.above(0);
      await send(owner, allowSuccessorCall(deployment));
      await send(owner, bringOverCall(deployment, formerIds));
      const past = ({ generation, modules, bornAt, wins, losses, heat }: Bot) => [
        generation,
        modules,
        bornAt,
        wins,
        losses,
        heat,
      ];
      expect((await readBotsOf(connection, owner.account.address)).reverse().map(past)).to.deep.equal(former.map(past));
      for (const { owner: holder } of await readBots(old.connection, formerIds))
        expect(holder).to.equal(deployment.contracts.arena);

      await send(owner, enterCall(deployment, { league: 0, squad: [1], mode: "now" }));
      await arena("keeper --once --wait 0 --deployment new.json", "keeper");
      await passTime(old, 10);
      await arena("keeper --once --wait 0 --deployment new.json", "keeper");
      expect((await readBattles(connection, [1]))[0]).to.include({ status: "settled" });
      const created = await arena("cup create --league war --json --deployment new.json");
      expect(JSON.parse(created)).to.include({ cup: 1 });
    });
  });
}
