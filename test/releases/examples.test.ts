// The examples import `botarena/client`, which is the library as `npm run build` leaves it.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { expect } from "chai";
import { pino } from "pino";
import solc from "solc";
import { zeroAddress } from "viem";
import { deployContract, readContract } from "viem/actions";
import { confirmed, readBots } from "#client";
import { runKeeper } from "#keeper";
import { developmentKey, LOCAL_ROLES } from "#node";
import { packageRoot } from "#node/package";
import { runClock, type World } from "#local";
import { runHere } from "../support/operator.ts";
import { frozenPath, RELEASES, startReleaseWorld } from "../support/releases.ts";
import { enterPlayers, settleAll, startAll, startWorld } from "../support/world.ts";
import { endOfHistory, serveAtHead, usePlayedArena, withBotNumbers } from "./suite.ts";

const examplePath = (name: string) => frozenPath(2, `examples/${name}`);

async function runNode(...args: string[]) {
  const env = { ...process.env, ARENA_PRIVATE_KEY: developmentKey(0) };
  return (await promisify(execFile)(process.execPath, args, { cwd: packageRoot, env, timeout: 100_000 })).stdout;
}

function serve(world: World) {
  return serveAtHead(world, { rpcUrl: world.rpcUrl, pollMs: 250 });
}

/** Gives the arena a site, a keeper and a running clock for the length of `play`. */
async function whileOpen(world: World, play: (site: string) => Promise<void>) {
  const site = await serve(world);
  const stop = new AbortController();
  const lifetime = { signal: stop.signal, log: pino({ enabled: false }) };
  const wallet = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
  const cast = [
    runClock(world.node, lifetime),
    runKeeper({ wallet, deployment: world.deployment, intervalMs: 250, playMoney: true, ...lifetime }),
  ];
  try {
    await play(site.url);
  } finally {
    stop.abort();
    await Promise.all([...cast, site.close()]);
  }
}

for (const release of RELEASES) {
  describe(`The examples of release ${release}`, () => {
    const played = usePlayedArena(release);

    it("check-battle.ts names the champion of that release's battles", async () => {
      const decided = endOfHistory(release).battles.filter(({ result }) => result);
      // The Referee's id for an echo may have a flag in it. A wild bot has no owner.
      const isFlagged = ({ result }: any) => result.championOwner !== zeroAddress && result.champion >= 2 ** 31;
      const site = await serve(played.world);
      try {
        for (const { id, result } of [decided[0], ...decided.filter(isFlagged).slice(0, 1)]) {
          const printed = await runNode(frozenPath(release, "examples/check-battle.ts"), site.url, String(id));
          expect(printed).to.equal(`Bot #${withBotNumbers(result).champion} won. The record is right.\n`);
        }
      } finally {
        await site.close();
      }
    });

    for (const name of readdirSync(frozenPath(release, "examples")).filter((name) => /\.(json|csv)$/.test(name))) {
      it(`${name} opens`, async () => {
        const path = frozenPath(release, `examples/${name}`);
        const isRoster = name.startsWith("roster");
        const { stdout } = await runHere([...(isRoster ? ["rate"] : ["simulate", "--runs", "20"]), path, "--json"], {});
        expect(stdout).to.include(isRoster ? '"lineups"' : '"winRate"');
      });
    }
  });
}

const ARENAS = { "an arena of release 2": () => startReleaseWorld(2), "today's arena": () => startWorld() };

for (const [title, start] of Object.entries(ARENAS)) {
  describe(`The programs of release 2, on ${title}`, () => {
    let world: World;
    before(async () => {
      world = await start();
      await enterPlayers(world, [1, 2, 3, 4]);
      await startAll(world);
      await settleAll(world);
    });
    after(() => world.close());

    it("play.ts plays, and check-battle.ts checks its battle", () =>
      whileOpen(world, async (site) => {
        const told = await runNode(examplePath("play.ts"), site, world.rpcUrl);
        expect(told).to.match(/^Battle 2: bot #6 (won bot #7|lost)\. The result is verified\.$/m);
        const checked = await runNode(examplePath("check-battle.ts"), site, "2");
        expect(checked).to.match(/^Bot #[0-46] won\. The record is right\.\n$/);
        expect(checked.includes("#6")).to.equal(told.includes("won"));
      }));

    it("the manual's example gives odds and a result", () =>
      whileOpen(world, async (site) => {
        const program = `
          import { createWalletClient, http } from "viem";
          import { privateKeyToAccount } from "viem/accounts";
          const account = privateKeyToAccount(process.env.ARENA_PRIVATE_KEY);
          const wallet = createWalletClient({ account, transport: http("${world.rpcUrl}"), pollingInterval: 200 });
          const config = await (await fetch("${site}/config.json")).json();
          ${readFileSync(examplePath("library-manual.js"), "utf8")}`;
        expect(await runNode("--input-type=module", "--eval", program)).to.match(/^0\.\d+ decided\n$/);
      }));

    it("Fan.sol, compiled with today's interfaces, reads each bot's wins", async () => {
      const { resolve } = createRequire(import.meta.url);
      const input = {
        language: "Solidity",
        sources: { "Fan.sol": { content: readFileSync(examplePath("Fan.sol"), "utf8") } },
        settings: { outputSelection: { "Fan.sol": { Fan: ["abi", "evm.bytecode.object"] } } },
      };
      const read = (path: string) => ({ contents: readFileSync(resolve(path), "utf8") });
      const { contracts, errors } = JSON.parse(solc.compile(JSON.stringify(input), { import: read }));
      expect(contracts, JSON.stringify(errors)).to.have.property("Fan.sol");

      const { abi, evm } = contracts["Fan.sol"].Fan;
      const hash = await deployContract(world.admin, { abi, bytecode: `0x${evm.bytecode.object}`, chain: null });
      const fan = { address: (await confirmed(world.admin, hash)).contractAddress!, abi, functionName: "winsOf" };
      const bots = await readBots(world.connection, [1, 2, 3, 4]);
      const winsOf = (id: number) => readContract(world.node, { ...fan, args: [world.deployment.contracts.arena, id] });
      expect(await Promise.all(bots.map(({ id }) => winsOf(id)))).to.deep.equal(bots.map(({ wins }) => BigInt(wins)));
      expect(bots.map(({ wins }) => wins)).to.have.members([0, 0, 1, 2]);
    });
  });
}
