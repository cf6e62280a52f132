import { isDeepStrictEqual } from "node:util";
import { expect } from "chai";
import { type Abi, type Log, numberToHex, toEventSelector } from "viem";
import { getLogs } from "viem/actions";
import { arenaAbi, beaconAbi, botsAbi, cupsAbi, namesAbi } from "#client";
import type { World } from "#local";
import { healthOf } from "../../site/src/api/app.ts";
import { PART_TABLES } from "../src/store/part-tables.ts";
import { openStore, type Store } from "../src/store/store.ts";
import { Follower, SYNC_LIMITS } from "../src/sync/follower.ts";
import { dump, progressOf, quiet, useDatabases } from "./databases.ts";
import { everything } from "./everything.ts";
import { type Request, through } from "./following.ts";

const POLL_MS = 2000;
const PASSES_A_MINUTE = 60_000 / POLL_MS;
/** The indexer does not ask for these. Any other event must occur in the history, and so is withheld in its turn. */
const UNHEARD = /^(Approval|(Batch)?MetadataUpdate|OwnershipTransfer)/;
const EVENTS = ([...arenaAbi, ...botsAbi, ...beaconAbi, ...cupsAbi, ...namesAbi] as Abi).flatMap((item) =>
  item.type === "event" && !UNHEARD.test(item.name) ? { name: item.name, selector: toEventSelector(item) } : [],
);

describe("a node that withholds a log", () => {
  const { closing } = useDatabases("SQLite");
  const answers = new Map<string, Promise<any>>();
  const realNow = Date.now;
  let world: World;
  let setUpAt: number;
  let history: Log[];
  let losses: { name: string; log: Log; block: number }[];
  /** The rows of an honest index, by block. */
  const truth = new Map<number, Record<string, unknown>>();
  let head: number;
  let skippedMs = 0;

  /** The history as it stood at `head`. It never changes, so each question is put to the chain once. */
  function nodeThat(alter: (request: Request, answer: () => Promise<any>) => unknown = (_, answer) => answer()) {
    return through(world, (asked, honest) => {
      const isHead = asked.method === "eth_getBlockByNumber" && asked.params[0] === "latest";
      const request = isHead ? { ...asked, params: [numberToHex(head), false] } : asked;
      const key = JSON.stringify([request.method, request.params]);
      return alter(request, async () =>
        structuredClone(await (answers.get(key) ?? answers.set(key, honest(request)).get(key))),
      );
    });
  }

  const isLog = (found: any, { blockNumber, logIndex }: Log) =>
    BigInt(found.blockNumber) === blockNumber && Number(found.logIndex) === logIndex;
  /** A league is read at the latest block, and the audit at the store's. */
  const isAudit = ({ method, params }: Request) => method === "eth_call" && params[1] !== "latest";

  async function indexer(nodes: ConstructorParameters<typeof Follower>[1]) {
    const store = closing(await openStore({ database: ":memory:", deployment: world.deployment, role: "writer" }));
    const follower = new Follower(store, nodes, quiet, { ...SYNC_LIMITS, shortChainMs: 0 });
    const pass = async () => {
      skippedMs += POLL_MS;
      return follower.pass().catch(() => false);
    };
    /** Whether this comes to hold within a minute of looks. */
    const soon = async (holds: () => Promise<boolean> | boolean) => {
      for (let passes = 0; passes < PASSES_A_MINUTE; passes++) if (await pass().then(holds)) return true;
      return false;
    };
    const isRight = async () => isDeepStrictEqual(await dump(store), truth.get(head));
    const goTo = async (block: number) => {
      head = block;
      expect(await soon(async () => !follower.problem && (await isRight())), `following to block ${block}`).to.equal(
        true,
      );
    };
    return { store, follower, pass, soon, isRight, goTo };
  }

  before(async () => {
    const played = await everything();
    ({ world, setUpAt } = played);
    const address = [world.deployment.contracts.arena, world.deployment.contracts.bots, world.deployment.cups!.address];
    history = await getLogs(world.node, { address, fromBlock: 0n });
    losses = EVENTS.flatMap(({ name, selector }) => {
      const logs = played.logs.filter(({ topics }) => topics[0] === selector);
      return [...new Set([logs[0], logs.at(-1)])].flatMap((log) =>
        log ? { name, log, block: Number(log.blockNumber) } : [],
      );
    }).sort((a, b) => a.block - b.block);
    Date.now = () => realNow() + skippedMs;

    const { store, soon } = await indexer(nodeThat());
    const blocks = [setUpAt, ...losses.flatMap(({ block }) => [block - 1, block])];
    for (head of [...new Set(blocks)].sort((a, b) => a - b)) {
      await soon(async () => (await progressOf(store)).block === head);
      truth.set(head, await dump(store));
    }
    expect(await progressOf(store)).to.include({ rewinds: 0, problem: null });
  });
  after(() => void (Date.now = realNow));

  it("is tried with every kind of event", () => {
    expect(losses.map(({ name }) => name)).to.include.members(EVENTS.map(({ name }) => name));
  });

  for (const [how, isForGood] of [
    ["once, with no other node", false],
    ["for good, beside another node", true],
  ] as const) {
    it(`${how}, is found out within a minute by a second reading alone`, async () => {
      let loss: { log: Log; by?: string; isGiven?: boolean } | undefined;
      const node = (name: string) =>
        nodeThat(async (request, answer) => {
          if (isAudit(request)) throw new Error("No audit.");
          const found = await answer();
          const lost = loss;
          if (!lost || request.method !== "eth_getLogs" || !found.some((log: any) => isLog(log, lost.log)))
            return found;
          const withholds = lost.by === undefined || (isForGood && lost.by === name);
          lost.by ??= name;
          lost.isGiven ||= !withholds;
          return withholds ? found.filter((log: any) => !isLog(log, lost.log)) : found;
        });
      const { soon, isRight, goTo, follower } = await indexer({
        ...node("first"),
        witnesses: isForGood ? [node("second").client] : [],
      });
      await goTo(setUpAt);
      for (const { name, log, block } of losses) {
        loss = undefined;
        await goTo(block - 1);
        [loss, head] = [{ log }, block];
        const isMended = await soon(async () => loss!.isGiven === true && !follower.problem && (await isRight()));
        expect(isMended, `${name} in block ${block}`).to.equal(true);
      }
    });
  }

  it("for good, with no other node, leaves what players see right or fails the health check, until it relents", async () => {
    const lost: { log?: Log | undefined } = {};
    const { store, soon, goTo, pass } = await indexer(withholding(lost));
    const forPlayers = (rows: object) =>
      Object.entries(rows).filter(([table]) => !(PART_TABLES.ledger as readonly string[]).includes(table));
    const saysSo = async (of: Store) => {
      const { status, problem } = healthOf(world.deployment, await progressOf(of), Date.now());
      return status === "stalled" && problem!.includes("withheld logs");
    };
    await goTo(setUpAt);
    for (const { name, log, block } of losses) {
      await goTo(block - 1);
      [lost.log, head] = [log, block];
      const isRight = async () => isDeepStrictEqual(forPlayers(await dump(store)), forPlayers(truth.get(block)!));
      expect(await soon(async () => (await saysSo(store)) || isRight()), `${name} in block ${block}`).to.equal(true);
      await pass();
      // It may have gone back for an earlier log, which the node now gives.
      const isBehind = ((await progressOf(store)).block ?? 0) < block;
      expect(
        (await saysSo(store)) || isBehind || (await isRight()),
        `${name} in block ${block}, a look later`,
      ).to.equal(true);
      lost.log = undefined;
      await goTo(block);
    }
  });

  /** The only node, which leaves `lost.log` out of every answer. */
  function withholding(lost: { log?: Log | undefined }) {
    return nodeThat(async ({ method }, answer) => {
      const found = await answer();
      return method === "eth_getLogs" ? found.filter((log: any) => !lost.log || !isLog(log, lost.log)) : found;
    });
  }

  const logsOf = (name: string) =>
    history.filter(({ topics }) => topics[0] === EVENTS.find((event) => event.name === name)!.selector);
  for (const [name, isNeeded] of [
    ["KeeperAdmitted", ({ topics }: Log) => logsOf("BattleSettled").some((log) => log.topics[2] === topics[1])],
    [
      "CupCredited",
      ({ transactionHash }: Log) =>
        logsOf("CupDrawn")
          .concat(logsOf("CupEntryOpened"))
          .some((log) => log.transactionHash === transactionHash),
    ],
  ] as const) {
    it(`that only the report needs, ${name}, is found out with no other node`, async () => {
      const lost: { log?: Log | undefined } = { log: logsOf(name).find(isNeeded) };
      const { soon, goTo, follower } = await indexer(withholding(lost));
      head = losses.at(-1)!.block;
      expect(await soon(() => follower.problem?.includes("withheld logs") === true)).to.equal(true);
      lost.log = undefined;
      await goTo(head);
    });
  }

  it("of a backlog is found by the backlog's second reading", async () => {
    const { log } = losses.find(({ name }) => name === "PricesAnnounced")!;
    let isWithheld = false;
    const { goTo, store } = await indexer(
      nodeThat(async (request, answer) => {
        if (isAudit(request)) throw new Error("No audit.");
        const found = await answer();
        if (isWithheld || request.method !== "eth_getLogs") return found;
        isWithheld = true;
        return found.filter((each: any) => !isLog(each, log));
      }),
    );
    await goTo(losses.at(-1)!.block);
    expect((await progressOf(store)).rewinds).to.equal(1);
  });

  it("is asked for a new log once more at once, and once more after a minute", async () => {
    const { log, block } = losses.find(({ name }) => name === "PricesAnnounced")!;
    let given = 0;
    const { goTo, soon } = await indexer(
      nodeThat(async ({ method }, answer) => {
        const found = await answer();
        if (method === "eth_getLogs") given += found.filter((each: any) => isLog(each, log)).length;
        return found;
      }),
    );
    await goTo(block - 1);
    await goTo(block);
    for (let minutes = 0; minutes < 2; minutes++) await soon(() => false);
    expect(given).to.equal(3);
  });

  /** A node that refuses to give more than this many logs at once. */
  function limitedTo(most: () => number) {
    return nodeThat(async ({ method }, answer) => {
      const found = await answer();
      if (method !== "eth_getLogs" || found.length <= most()) return found;
      throw Object.assign(new Error(`query returned more than ${most()} results`), { code: -32005 });
    });
  }

  it("or limits its answers below one block's logs, is asked for their kinds apart, or else fails the health check", async () => {
    // A purchase has as many transfers as starters.
    const { block } = losses.find(({ name }) => name === "StarterBought")!;
    const ofOneKind = history.filter(({ blockNumber }) => Number(blockNumber) === block).length / 2;
    let most = Infinity;
    const { store, soon, goTo } = await indexer(limitedTo(() => most));
    await goTo(block - 1);
    [most, head] = [ofOneKind - 1, block];
    const health = async () => healthOf(world.deployment, await progressOf(store), Date.now());
    expect(await soon(async () => (await health()).status === "stalled")).to.equal(true);
    expect((await health()).problem).to.include("Add an endpoint");
    most = ofOneKind;
    await goTo(block);
  });

  it("is asked for nothing twice once a minute has passed", async () => {
    const { store, goTo, soon } = await indexer(nodeThat());
    await goTo(losses.at(-1)!.block);
    const isEmpty = async () =>
      (await store.read((db) => db.selectFrom("readings").selectAll().execute())).length === 0;
    skippedMs += 30_000;
    expect(await isEmpty()).to.equal(false);
    expect(await soon(isEmpty)).to.equal(true);
  });

  for (const method of ["eth_getLogs", "eth_getTransactionReceipt"]) {
    it(`or refuses ${method} in words of its own, fails the health check with the remedy`, async () => {
      let refuses = true;
      const { store, soon, goTo } = await indexer(
        nodeThat((request, answer) => {
          if (refuses && request.method === method)
            throw Object.assign(new Error("archive plan required"), { code: -32000 });
          return answer();
        }),
      );
      head = losses.at(-1)!.block;
      const health = async () => healthOf(world.deployment, await progressOf(store), Date.now());
      expect(await soon(async () => (await health()).status === "stalled")).to.equal(true);
      expect((await health()).problem).to.include("Add an endpoint");
      refuses = false;
      await goTo(head);
      expect((await health()).status).to.equal("ok");
    });
  }
});
