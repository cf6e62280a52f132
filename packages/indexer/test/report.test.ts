import { writeFileSync } from "node:fs";
import { expect } from "chai";
import { getAddresses, getBalance, getLogs } from "viem/actions";
import {
  type ApiReport,
  type Connection,
  cupEventsIn,
  eventsIn,
  readCupCredit,
  readKeeper,
  stringifyDeployment,
} from "#client";
import { LOCAL_ROLES } from "#node";
import type { World } from "#local";
import { runHere, scratchFolder } from "../../../test/support/operator.ts";
import { apiApp } from "../../site/src/api/app.ts";
import { serveWorld } from "../../site/test/serving.ts";
import { roundedWait } from "../src/parts/bookkeeping.ts";
import { openStore } from "../src/store/store.ts";
import { expectEqualToAccounts } from "./accounts.ts";
import { type Databases, describeEachEngine, quiet, useDatabases } from "./databases.ts";
import { everything } from "./everything.ts";
import { catchUp, follow, through } from "./following.ts";
import { ask, everyPage } from "./truth.ts";

const dateOf = (time: number) => new Date(1000 * time).toISOString().slice(0, 10);

async function indexed({ create, closing }: Databases, connection: Connection) {
  const database = await create();
  const store = closing(await openStore({ database, deployment: connection.deployment, role: "writer" }));
  await catchUp(follow(store, connection));
  const app = apiApp(store.read, connection.deployment, quiet);
  return { database, store, app, report: (await ask(app, "/report?days=366")) as ApiReport };
}

describeEachEngine("the report", (databases) => {
  let played: Awaited<ReturnType<typeof everything>>;
  let world: World;
  let served: Awaited<ReturnType<typeof indexed>>;
  let accounts: `0x${string}`[];
  const accountIn = ({ total }: ApiReport, role: number) =>
    total.keepers.find(({ address }) => address === accounts[role])!;

  before(async () => {
    ({ world } = played = await everything());
    accounts = await getAddresses(world.node);
    served = await indexed(databases, world.connection);
  });

  it("adds up to the arena's earnings and to each keeper's credit, across a change of prices", async () => {
    await expectEqualToAccounts(served.report, world.connection);
    const { forgePrice } = world.deployment.parameters;
    expect(served.report.total.income.forge).to.equal(String(forgePrice + 3n * forgePrice));
    for (const source of Object.values(served.report.total.income)) expect(BigInt(source) > 0n).to.equal(true);
  });

  it("gives as a keeper's cost what left its wallet, with its pay for cups and its slashes", async () => {
    for (const role of [LOCAL_ROLES.keeper, LOCAL_ROLES.cheat]) {
      const { address, cost, cupPay, pay, slashed, profit, unpriced } = accountIn(served.report, role);
      const before = await getBalance(world.node, { address: address!, blockNumber: BigInt(played.setUpAt) });
      expect(BigInt(cost)).to.equal(before - (await getBalance(world.node, { address: address! })));
      expect(BigInt(cupPay)).to.equal(await readCupCredit(world.connection, address!));
      expect([unpriced, profit]).to.deep.equal([0, String(BigInt(pay) - BigInt(cost) - BigInt(slashed))]);
    }
    expect(accountIn(served.report, LOCAL_ROLES.keeper).cupPay).to.not.equal("0");
    // The cheat's bond was made up after each slash.
    const { slash, bond } = world.deployment.parameters;
    const disputes = (await everyPage(served.app, "/battles")).filter(({ state }) => state === "overturned");
    expect((await readKeeper(world.connection, accounts[LOCAL_ROLES.cheat]!)).bond).to.equal(bond);
    expect(accountIn(served.report, LOCAL_ROLES.cheat).slashed).to.equal(String(BigInt(disputes.length) * slash));
  });

  it("counts each day's players, battles, cups and waits", async () => {
    const battles = await everyPage(served.app, "/battles");
    const visits = battles.flatMap(({ startedAt, echo, owners }) =>
      (echo ? [echo.owner] : owners).map((player: string) => ({ player, day: dateOf(startedAt) })),
    );
    for (const event of cupEventsIn(world.deployment, played.logs)) {
      if (event.eventName !== "CupEntered") continue;
      const block: any = await world.node.request({ method: "eth_getBlockByHash", params: [event.blockHash, false] });
      visits.push({ player: event.args.entrant, day: dateOf(Number(block.timestamp)) });
    }
    const [enteredAt, waits] = [new Map<number, number>(), { live: [] as number[], echo: [] as number[] }];
    for (const { eventName, args } of eventsIn(await getLogs(world.node, { fromBlock: 0n }), world.deployment)) {
      if (eventName === "Entered") enteredAt.set(args.ticket, args.enteredAt);
      if (eventName === "BattleStarted")
        waits[args.pool ? "echo" : "live"].push(...args.tickets.map((id) => args.startedAt - enteredAt.get(id)!));
    }

    const { days, total } = served.report;
    const seen = new Set<string>();
    for (const { day, players, battles: counted } of days) {
      const today = new Set(visits.filter((visit) => visit.day === day).map(({ player }) => player));
      const returning = today.intersection(seen).size;
      expect(players, day).to.deep.equal({ total: today.size, new: today.size - returning, returning });
      today.forEach((player) => seen.add(player));
      const started = battles.filter(({ startedAt }) => dateOf(startedAt) === day);
      expect(counted, day).to.deep.equal({
        live: started.filter(({ echo }) => !echo).length,
        echo: started.filter(({ echo }) => echo).length,
      });
    }
    expect(days.filter(({ players }) => players.returning > 0)).to.not.deep.equal([]);
    expect(total.players).to.deep.equal({ total: seen.size, new: seen.size, returning: 0 });
    expect(total.cups).to.deep.equal({ hosted: 2, won: 1, calledOff: 1 });
    for (const kind of ["live", "echo"] as const) {
      const sorted = waits[kind].sort((a, b) => a - b);
      const at = (tenths: number) => roundedWait(sorted[Math.ceil((tenths * sorted.length) / 10) - 1]!);
      expect(total.waits[kind]).to.deep.equal({ tickets: sorted.length, median: at(5), p90: at(9), longest: at(10) });
    }
    const { day, ...today } = days.at(-1)!;
    expect(await ask(served.app, "/report?days=1")).to.deep.include({ days: [{ day, ...today }], total: today });
  });

  it("counts a rollup's fees, and says what it does not know where a node has dropped its receipts", async () => {
    const withReceipts = (alter: (receipt: any) => unknown) =>
      through(world, async (request, honest) =>
        request.method === "eth_getTransactionReceipt" ? alter(await honest(request)) : honest(request),
      );
    const plain = accountIn(served.report, LOCAL_ROLES.keeper);
    const onRollup = await indexed(
      databases,
      withReceipts((receipt) => ({ ...receipt, l1Fee: "0x64", operatorFeeConstant: "0x7" })),
    );
    expect(BigInt(accountIn(onRollup.report, LOCAL_ROLES.keeper).cost)).to.equal(
      BigInt(plain.cost) + 107n * BigInt(plain.transactions),
    );

    const cut = played.logs[Math.floor(played.logs.length / 2)]!.blockNumber;
    const { report } = await indexed(
      databases,
      withReceipts((receipt) => (BigInt(receipt.blockNumber) < cut ? null : receipt)),
    );
    expect(accountIn(report, LOCAL_ROLES.cheat)).to.include({ cost: "0", profit: null });
    const allPay = ({ total }: ApiReport) => total.keepers.reduce((sum, { pay }) => sum + BigInt(pay), 0n);
    expect([allPay(report), report.total.income]).to.deep.equal([allPay(served.report), served.report.total.income]);
  });
});

describe("arena report", () => {
  const [databases, folder] = [useDatabases("SQLite"), scratchFolder()];
  let world: World;
  let served: Awaited<ReturnType<typeof indexed>>;

  before(async () => {
    ({ world } = await everything());
    served = await indexed(databases, world.connection);
    writeFileSync(folder.file("record.json"), stringifyDeployment(world.deployment));
  });

  function report(line: string, env = {}) {
    return runHere(["report", ...line.split(" "), "--dotenv", "/dev/null"], {
      ARENA_DEPLOYMENT: folder.file("record.json"),
      ...env,
    });
  }

  it("gives one report from the chain, from a store and from a site", async () => {
    const { url } = databases.closing(await serveWorld(world, { database: served.database, apiOnly: true }));
    for (const [flags, env] of [
      ["", { ARENA_RPC_URL: world.rpcUrl }],
      ["", { DATABASE_URL: served.database }],
      [` --site ${url}`, {}],
    ] as const) {
      const { stdout, stderr } = await report(`--days 366 --json${flags}`, env);
      expect([JSON.parse(stdout), stderr]).to.deep.equal([served.report, ""]);
    }
  });

  it("prints tables, and warns of a store that no indexer keeps", async () => {
    await served.store.write((db) => db.updateTable("botarena").set({ checkedAt: 0 }).execute());
    const { stdout, stderr } = await report(`--days 60 --database ${served.database}`);
    const { players, battles, keepers } = served.report.total;
    expect(stdout).to.match(new RegExp(`^Total +${players.new} +0 +${battles.live} +${battles.echo} +1 `, "m"));
    expect(stdout).to.include(`Keeper ${keepers[0]!.address}, in ETH`);
    expect(stderr).to.include("No indexer keeps this store up to date");
  });
});
