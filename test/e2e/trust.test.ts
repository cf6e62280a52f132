import { expect } from "chai";
import { type Address, createClient, getAddress, type Hex, http, numberToHex, padHex, size } from "viem";
import { deployContract, getCode } from "viem/actions";
import {
  compareCode,
  confirmed,
  type Deployment,
  enterCall,
  immutablesOf,
  type KnownCode,
  QUICKNET,
  readBattles,
  readCodeReport,
  readDisputableBattles,
  readOpenBattles,
  readOverview,
  send,
} from "#client";
import { previewWatcher } from "#keeper";
import { developmentRound, keeperWallet, settle, WRONG_FINAL } from "#local";
import { NEWEST_LEAGUES } from "#rules";
import { replayBattle, replayText } from "../../packages/cli/src/commands/replay/run.ts";
import { KNOWN_CODE } from "../../packages/client/src/generated/known-code.ts";
import { artifactOf } from "../../scripts/generate/artifacts.ts";
import { codeTable, currentBuild } from "../../scripts/generate/known-code.ts";
import { listImpostor } from "../support/impostor.ts";
import {
  codes,
  dueBattles,
  FOUR,
  keep,
  logged,
  options,
  proxy,
  statuses,
  useKeeperRig,
  watch,
  world,
} from "../support/keeper-rig.ts";
import { buy, enterPlayers, passTime, player, settleAll, startAll } from "../support/world.ts";

const TABLE: readonly KnownCode[] = KNOWN_CODE;
const ELSEWHERE = getAddress(`0x${"1".repeat(40)}`);
const codeAt = async (address: Address) => (await getCode(world.node, { address }))!;
const today = (name: string) => TABLE.findLast((entry) => entry.name === name)!;

function overwritten(code: Hex, offsets: readonly number[], bytes: Hex) {
  const put = (text: string, at: number) =>
    text.slice(0, 2 + 2 * at) + bytes.slice(2) + text.slice(2 + 2 * (at + size(bytes)));
  return offsets.reduce(put, code) as Hex;
}

async function problems(change: Partial<Deployment> = {}, table = TABLE) {
  const report = await compareCode({ client: world.node, deployment: { ...world.deployment, ...change } }, table);
  return Object.values(report).flatMap(({ problem }) => problem?.replace(/ at 0x\w+/g, "") ?? []);
}

describe("a watcher that trusts nobody", () => {
  useKeeperRig();

  describe("the comparison of code", () => {
    it("knows today's deployment, and has a value for every immutable of every release", async () => {
      expect(await problems()).to.deep.equal([]);
      const names = TABLE.flatMap(({ immutables }) => Object.keys(immutables));
      expect([...Object.keys(immutablesOf(world.deployment)), "library_deploy_address"]).to.include.members(names);
    });

    it("notices a change in the last place of any one immutable", async () => {
      for (const name of ["Arena", "Bots", "Beacon", "Lens"]) {
        const address = world.deployment.contracts[name.toLowerCase() as "arena"];
        const code = await codeAt(address);
        for (const [immutable, offsets] of Object.entries(today(name).immutables)) {
          await world.node.setCode({ address, bytecode: overwritten(code, offsets.slice(-1), "0x7777") });
          const expected = `The ${name} holds another ${immutable.replace(/\d$/, "")} than the record.`;
          expect(await problems()).to.deep.equal([expected]);
        }
        await world.node.setCode({ address, bytecode: code });
      }
    });

    it("notices a record that lies", async () => {
      const { contracts, parameters, drand } = world.deployment;
      const lies: [Partial<Deployment>, string][] = [
        [{ chainId: 1 }, "The Arena is on another chain than the record."],
        [{ parameters: { ...parameters, disputeWindow: 1 } }, "The Lens holds another disputeWindow than the record."],
        [{ contracts: { ...contracts, bots: ELSEWHERE } }, "The Bots has no code."],
        [{ contracts: { ...contracts, beacon: contracts.lens } }, "The Beacon has code that no known release has."],
        [{ drand: { ...drand, publicKey: QUICKNET.publicKey } }, "The Beacon holds another key than the record."],
        [{ drand: { ...drand, publicKey: "0".repeat(192) } }, "The Beacon holds another key than the record."],
        [{ drand: { ...drand, period: 9 } }, "The Beacon holds another period than the record."],
      ];
      for (const [change, problem] of lies) expect(await problems(change)).to.include(problem);
    });

    it("refuses a Lens of another version than the Arena", async () => {
      const table = TABLE.map((entry) => (entry.name === "Lens" ? { ...entry, versions: [99] } : entry));
      expect(await problems({}, table)).to.deep.equal(["The Lens is of another version than the Arena."]);
    });

    it("follows each link to its library", async () => {
      const [user, library] = codeTable([currentBuild], ["TallyUser"], 3) as [KnownCode, KnownCode];
      const table = [...TABLE, { ...user, name: "Lens" }, library];
      const { abi, bytecode } = artifactOf("Tally");
      const hash = await deployContract(world.admin, { abi, bytecode, chain: null });
      const tally = (await confirmed(world.node, hash)).contractAddress!;
      await world.node.setCode({ address: ELSEWHERE, bytecode: await codeAt(tally) });
      const links = user.libraries.Tally!;
      const linkedTo = async (first: Address, rest = first) => {
        const code = overwritten(artifactOf("TallyUser").deployedBytecode, links, rest);
        const bytecode = overwritten(code, links.slice(0, 1), first);
        await world.node.setCode({ address: world.deployment.contracts.lens, bytecode });
        return (await problems({}, table)).join();
      };
      expect(await linkedTo(tally)).to.equal("");
      expect(await linkedTo(tally, ELSEWHERE)).to.include("links Tally at more than one address");
      expect(await linkedTo(ELSEWHERE)).to.include("links Tally, which holds another library_deploy_address");
      expect(await linkedTo(world.deployment.contracts.bots)).to.include("Tally, which has code that no known release");
    });

    it("remembers a good answer, and neither a failed request nor missing code", async () => {
      const client = createClient({ transport: http(proxy.url, { retryCount: 0 }) });
      const ask = () => readCodeReport({ client, deployment: world.deployment });
      let reply: any = "hang-up";
      proxy.traps.add(({ method }) => Promise.resolve(method === "eth_getCode" ? reply : undefined));
      expect(await ask().catch(({ name }) => name)).to.equal("HttpRequestError");
      expect(await watch()).to.deep.equal(["rpc"]);
      reply = { body: { result: "0x" } };
      expect((await ask()).arena.problem).to.include("has no code");
      reply = undefined;
      const good = await ask();
      expect(good.arena.problem).to.equal(null);
      reply = "hang-up";
      expect(await ask()).to.equal(good);
    });
  });

  it("refuses to watch or keep through a Lens that lists no disputable battles", async () => {
    await dueBattles(0);
    await settleAll(world, 4);
    await enterPlayers(world, FOUR);
    const { contracts } = world.deployment;
    const blind = overwritten(await codeAt(contracts.lens), today("Lens").immutables.disputeWindow!, padHex("0x"));
    await world.node.setCode({ address: ELSEWHERE, bytecode: blind });
    const deployment = { ...world.deployment, contracts: { ...contracts, lens: ELSEWHERE } };
    expect(await readDisputableBattles({ client: world.node, deployment })).to.deep.equal([]);

    expect(await watch({ deployment })).to.deep.equal(["unknown-code"]);
    expect(JSON.stringify(logged.lines)).to.include(`The Lens at ${ELSEWHERE} holds another disputeWindow`);
    expect(await keep({ deployment })).to.deep.equal(["unknown-code"]);
    const preview = await previewWatcher({ ...options(), client: world.node, deployment });
    expect(codes(preview.problems)).to.deep.equal(["unknown-code"]);
    expect(await statuses(1, 2)).to.deep.equal(["settled"]);
  });

  describe("a stub that was destroyed", () => {
    const { squadSize, tacticsCount } = NEWEST_LEAGUES[1]!;
    const gauntletCode = () => codeAt(world.deployment.referees["gauntlet/2"]!);
    const listedRules = async () => (await readOverview(world.connection)).leagues[3]!.rules;

    /** Opens a battle in league 3 with tactics on which our rules throw. */
    async function openOddBattle() {
      for (const name of FOUR) {
        const wallet = await player(world, name);
        const squad = await buy(world, wallet, squadSize);
        await send(wallet, enterCall(world.deployment, { league: 3, squad, tactics: tacticsCount + 1 }));
      }
      await startAll(world);
      await passTime(world, 301);
    }

    /** Has the overview report the right count of tactics, so that only the rules' own refusal is left. */
    function hideStoredCount(stored: number) {
      const word = (value: number) => numberToHex(value, { size: 32 }).slice(2);
      proxy.traps.add(async (request, forward) => {
        if (request.method !== "eth_call") return undefined;
        const { body } = (await forward(request)) as any;
        return { body: { ...body, result: body.result?.replace(word(stored), word(tacticsCount)) } };
      });
    }

    for (const [limits, rules] of [
      [{ squadSize, tacticsCount }, "gauntlet/2"],
      [{ squadSize: squadSize + 1, tacticsCount }, "unverified gauntlet/2"],
      [{ squadSize, tacticsCount: tacticsCount + 1 }, "unverified gauntlet/2"],
    ] as const) {
      it(`and replaced by the real code is ${rules} if it claimed ${JSON.stringify(limits)}`, async () => {
        const referee = await listImpostor(world, limits, await gauntletCode());
        expect(await codeAt(referee)).to.equal(await gauntletCode());
        expect(await listedRules()).to.equal(rules);
      });
    }

    it("and never replaced stops no other league", async () => {
      await listImpostor(world, { squadSize: 8, tacticsCount });
      await dueBattles(3, 0);
      expect(await keep()).to.deep.equal(["idle-unknown-league"]);
      expect((await readOpenBattles(world.connection)).map(({ league }) => league)).to.deep.equal([3]);
    });

    it("leaves a battle that our rules refuse to the Referee, and hides no other lie", async () => {
      await listImpostor(world, { squadSize, tacticsCount: 54_321 }, await gauntletCode());
      await openOddBattle();
      hideStoredCount(54_321);
      const before = await world.node.snapshot();
      const [battle] = await readOpenBattles(world.connection);
      await keep();
      const [{ result }] = await readDisputableBattles(world.connection);
      await world.node.revert({ id: before });

      const lie = { battle, round: developmentRound(battle.round), verdict: result!.verdict ^ WRONG_FINAL };
      await settle(world, await keeperWallet(world, "cheat"), [lie]);
      await dueBattles(0);
      await settleAll(world, 4);
      expect(await watch()).to.deep.equal([]);
      expect(await statuses(1, 2)).to.deep.equal(["overturned", "overturned"]);
      expect((await readBattles(world.connection, [1]))[0]!.result!.verdict).to.equal(result!.verdict);
      expect(logged.lines.map(({ problem }) => problem)).to.include("referee-differs");
      const replayed = await replayBattle({ client: options().wallet, deployment: world.deployment }, 1);
      expect(replayText(replayed)).to.include("rules refuse these inputs").and.include("right: the Referee agrees");
    });
  });
});
