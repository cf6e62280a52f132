import { expect } from "chai";
import { createClient, custom, encodeFunctionData, pad } from "viem";
import { estimateGas, readContract } from "viem/actions";
import * as lib from "#client";
import * as rules from "#rules";
import * as chain from "./chain.ts";
import {
  alice,
  bob,
  carol,
  client,
  dave,
  deployment,
  FEE,
  keeper,
  now,
  send,
  signedRound,
  waitUntil,
} from "./chain.ts";
import { Table } from "./table.ts";

const connection = { client, deployment };
const roundOf = (round: number) => Promise.resolve(signedRound(round));
const { gracePeriod } = deployment.parameters;

/** A connection that lists its requests, and may answer some itself. */
function watched(answers: Record<string, unknown> = {}) {
  const requests: { method: string; params: any }[] = [];
  const request = (asked: any) => {
    requests.push(asked);
    return asked.method in answers ? Promise.resolve(answers[asked.method]) : chain.provider.request(asked);
  };
  return { requests, client: createClient({ transport: custom({ request }) }), deployment };
}

describe("A keeper with no database", () => {
  beforeEach(chain.freshChain);

  const sealFor = async (table: Table, entrant: `0x${string}`, starter: number) =>
    lib.sealEntry(deployment, await table.read(), { entrant, squad: [rules.starterTraits(starter)] });
  const workOn = async (table: Table, worker: Partial<lib.CupWorker> = {}, through: lib.Connection = connection) =>
    lib.nextCupWork(through, await table.read(), { role: "keeper", roundOf, ...worker });

  it("opens real seals from the logs of single blocks, and needs no round recorded if all open", async () => {
    const table = await Table.of({ places: 3 });
    await table.enter(alice, await sealFor(table, alice, 1));
    await table.change(alice, await sealFor(table, alice, 2));
    await table.enter(bob, await sealFor(table, bob, 3));
    await waitUntil(table.unlocksAt - 1);
    expect(await workOn(table)).to.equal(undefined);
    await waitUntil(table.unlocksAt);
    expect(await workOn(table, { roundOf: () => Promise.resolve(undefined) })).to.equal(undefined);
    expect(await workOn(table, { role: "watcher" })).to.equal(undefined);
    expect(await workOn(table, { gas: 1 })).to.include({ kind: "open", count: 1 });

    const node = watched();
    const work = (await workOn(table, {}, node))!;
    expect(node.requests.map(({ params: [filter] }) => filter.toBlock - filter.fromBlock)).to.deep.equal([0, 0]);
    await send(keeper, work.call);
    expect(await table.creditOf(keeper)).to.equal(work.pay);
    const lineups = lib.fieldOfCup(await table.read()).lineups;
    expect(lineups).to.deep.equal([2, 3].map((id) => ({ squad: [rules.starterTraits(id)], tactics: 0 })));
  });

  it("spends no gas on recording a round when all seals open", async () => {
    const table = await Table.of({ places: 3 });
    await table.enter(alice, await sealFor(table, alice, 2));
    await table.enter(bob, await sealFor(table, bob, 3));
    await waitUntil(table.unlocksAt);
    expect((await send(keeper, (await workOn(table))!.call)).gasUsed).to.be.below(150_000);
  });

  it("finds the Referees that the record names", async () => {
    const leagues = await readContract(client, { ...lib.onCups(connection), functionName: "leagues" });
    expect(leagues.map(({ referee }) => referee)).to.deep.equal(Object.values(deployment.cups!.referees));
  });

  it("can still draw a cup whose entries were opened, however long it has waited", async () => {
    const table = await Table.of({ places: 2 }, [alice, bob]);
    await table.open();
    await waitUntil(table.unlocksAt + 31 * chain.DAY);
    expect(await chain.refusal(table.callOff(alice))).to.equal("CannotCallOff");
    await table.draw();
    const dueAt = lib.timeOfRound(deployment.drand, (await table.read()).seedRound!);
    expect(await lib.readRunningCups(connection)).to.deep.equal([{ id: table.id, dueAt }]);
  });

  it("leaves out spoilt and copied seals, starts the time, is paid for the draw, and has no more to do until then", async () => {
    const table = await Table.of();
    const good = await sealFor(table, alice, 1);
    await table.enter(alice, good);
    await table.enter(bob);
    await table.enter(carol, good);
    await table.enter(dave, await sealFor(table, dave, 2));
    await waitUntil(table.unlocksAt);
    await send(keeper, (await workOn(table))!.call);
    expect(await table.states()).to.deep.equal(["legal", "sealed", "sealed", "legal"]);
    expect(await table.stage()).to.include({ until: now() + gracePeriod });
    expect(await workOn(table)).to.equal(undefined);
    await chain.wait(gracePeriod);
    expect(await workOn(table, { role: "anyone" })).to.equal(undefined);
    expect(await workOn(table)).to.include({ kind: "draw", pay: 4n * (FEE / 8n) });
  });

  it("as a watcher, at once opens an entry that a keeper who entered has left", async () => {
    const table = await Table.of({ places: 2, stake: 1000n }, [keeper]);
    await table.enter(alice, await sealFor(table, alice, 1));
    await waitUntil(table.unlocksAt);
    await table.open([keeper], { withRound: true });
    await send(chain.stranger, (await workOn(table, { role: "watcher" }))!.call);
    expect(await table.states()).to.deep.equal(["legal", "legal"]);
  });

  it("cannot be kept from a cup's seals by a flood of changes, or of entries that leave again", async () => {
    const table = await Table.of({ hostPaysFees: true }, [bob]);
    const [cup, entry] = [await table.read(), await table.seal(bob)];
    const change = [lib.changeEntryCall(deployment, cup, entry)];
    const comeBack = [lib.leaveCupCall(deployment, cup, bob), lib.enterCupCall(deployment, cup, entry)];
    for (const calls of [change, comeBack]) {
      const repeat = (times: number) => {
        const data = Array.from({ length: times }, () => calls.map((call) => call.data)).flat();
        return send(bob, lib.cupsCall(deployment, "multicall", [data]));
      };
      expect(await chain.refusal(repeat(4))).to.equal("TooManyChanges");
      await repeat(3);
    }
  });

  it("asks for an entrant's own logs, so that strangers cannot crowd them out of their block", async () => {
    const table = await Table.of({ places: 2 }, [alice, bob]);
    const node = watched();
    await lib.readCiphertexts(node, await table.read());
    const entrants = node.requests.map(({ params: [filter] }) => filter.topics[2]);
    expect(entrants).to.deep.equal([alice, bob].map((entrant) => pad(entrant!).toLowerCase()));
  });

  it("does not take a node's missing logs for spoilt seals", async () => {
    const table = await Table.of({ places: 2 }, [alice, bob]);
    await waitUntil(table.unlocksAt);
    await expect(workOn(table, {}, watched({ eth_getLogs: [] }))).to.be.rejectedWith(/has no log of/);
  });

  it("lists only cups with two entries that have not ended, each with the time of its next step", async () => {
    await Table.of();
    await Table.of({}, [alice]);
    const left = await Table.of({}, [alice, bob]);
    const [ended, full, later] = [
      await Table.of({ places: 2 }, [alice, bob]),
      await Table.of({ places: 2 }, [alice, bob]),
      await Table.of({}, [alice, bob]),
    ];
    await left.leave(bob);
    await ended.open();
    await ended.finish();
    await full.open();
    const expected = [
      { id: full.id, dueAt: now() },
      { id: later.id, dueAt: later.unlocksAt },
    ];
    expect(await lib.readRunningCups(connection)).to.deep.equal(expected);

    const page = (cursor: bigint) =>
      readContract(client, { ...lib.onCups(connection), functionName: "running", args: [cursor, 1n] });
    const pages = [await page(0n), await page(1n), await page(2n)];
    expect(pages.map(([cups, next]) => [cups.length, next])).to.deep.equal([
      [1, 1n],
      [1, 0n],
      [0, 0n],
    ]);
    expect((await lib.readNewestCups(connection, { before: 6, limit: 2 })).map(({ id }) => id)).to.deep.equal([5, 4]);
  });

  it("takes the pulse of the arena and its cups in one request, at a cost that does not grow", async () => {
    const node = watched();
    const digests: string[] = [];
    const look = async () => digests.push((await lib.readPulse(node, { account: keeper, withQueue: true }))!.digest);
    const data = encodeFunctionData({ abi: lib.cupsAbi, functionName: "pulse", args: [keeper, keeper, "0x"] });
    const cost = () => estimateGas(client, { to: deployment.cups!.address, data, account: keeper });
    const atFirst = await cost();
    await look();
    expect(node.requests).to.have.length(1);

    const table = await Table.of({ places: 2 }, [alice]);
    await look();
    expect(digests[1]).to.equal(digests[0]);
    const news = [
      () => table.enter(bob),
      () => table.open([alice], { from: alice }),
      () => table.open([bob], { from: bob }),
      () => table.draw(),
      () => table.judge(1, alice),
      () => send(keeper, lib.withdrawCupCreditCall(deployment, alice)),
      () => send(chain.admin, lib.arenaCall(deployment, "pause", [])),
    ];
    for (const happen of news) await happen().then(look);
    expect(new Set(digests).size).to.equal(1 + news.length);
    expect(await cost()).to.equal(atFirst);
  });

  it("waits for a cup's end, or for a stage", async () => {
    const table = await Table.of({ places: 2 }, [alice, bob]);
    expect((await lib.waitForCup(connection, table.id, { stages: ["sealed"] })).status).to.equal("open");
    const waiting = lib.waitForCup(connection, table.id);
    const { champion } = await table.play();
    expect(await waiting).to.include({ status: "won", champion });
    await expect(lib.waitForCup(connection, 9)).to.be.rejectedWith(lib.NoSuchCupError);
  });
});
