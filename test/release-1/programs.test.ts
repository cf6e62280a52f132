import { expect } from "chai";
import type { Hex } from "viem";
import { send } from "#client";
import type { LOCAL_ROLES } from "#node";
import type { World } from "#local";
import * as client from "../../packages/client/src/public.ts";
import { leagueByRules, luckOf, playBracket } from "../../packages/rules/src/public.ts";
import { scratchFolder } from "../support/operator.ts";
import { frozenJson, runOnRelease1, startPlayedRelease1World } from "../support/release-1.ts";
import { enterPlayers, player, settleAll } from "../support/world.ts";
import { expectKept } from "./kept.ts";

/** The battles that the frozen history leaves open. */
const OPEN = [8, 9];
/** Ports and gas prices differ from one chain to the next. */
const INCIDENTAL = ["host", "balance"];

describe("Today's programs, on an arena of release 1's bytecode", () => {
  const folder = scratchFolder();
  let world: World;
  let snapshot: Hex;
  before(async () => void (world = await startPlayedRelease1World()));
  beforeEach(async () => (snapshot = await world.node.snapshot()));
  afterEach(() => world.node.revert({ id: snapshot }));
  after(() => world.close());

  const arena = (line: string, role?: keyof typeof LOCAL_ROLES) => runOnRelease1(world, folder.path, line, role);
  const statuses = async (ids: number[]) =>
    (await client.readBattles(world.connection, ids)).map(({ status }) => status);

  it("the frozen record opens whole, and describes this arena", () => {
    const record = client.parseDeployment(frozenJson("deployment.json"));
    const inText = JSON.stringify(record, (_, value) => (typeof value === "bigint" ? String(value) : value));
    expectKept(JSON.parse(inText), frozenJson("deployment.json"));
    expect(world.deployment).to.deep.equal({ ...record, relays: [world.beaconUrl] });
  });

  for (const [line, printed] of Object.entries(frozenJson("printed.json"))) {
    it(`\`arena ${line}\` prints what it did`, async () => {
      const lasting = JSON.stringify(printed, (key, value) => (INCIDENTAL.includes(key) ? undefined : value));
      expectKept(JSON.parse(await arena(line)), JSON.parse(lasting));
    });
  }

  it("the keeper settles the open battles and starts another", async () => {
    await enterPlayers(world, [1, 2, 3, 4], 1);
    await arena("keeper --once --wait 0", "cronKeeper");
    expect(await statuses(OPEN)).to.deep.equal(["settled", "settled"]);
    expect((await client.readBattles(world.connection, [11]))[0]).to.include({ league: 1 });
  });

  it("the watcher overturns lies, and leaves a right result alone", async () => {
    await settleAll(world, 0b100);
    await arena("watch --once", "watcher");
    expect(await statuses([...OPEN, 10])).to.deep.equal(["overturned", "overturned", "settled"]);
  });

  it("the admin adds a league with today's Referee, and withdraws the earnings", async () => {
    await arena("admin league close 0 --yes", "admin");
    await arena("admin league add classic", "admin");
    await arena("admin withdraw earnings", "admin");
    const { leagues, earnings } = await client.readOverview(world.connection);
    expect(leagues[0]).to.include({ open: false });
    expect(leagues[3]).to.include({ open: true, rules: "classic/1" });
    expect(earnings).to.equal(0n);
  });

  it("the library buys, enters and leaves", async () => {
    const { connection, deployment } = world;
    const wallet = await player(world, "newcomer");
    const owner = wallet.account.address;
    const tickets = async () => (await client.readQueue(connection)).filter((ticket) => ticket.owner === owner);
    await send(wallet, client.buyCall(deployment, 3));
    const squad = (await client.readBotsOf(connection, owner)).map(({ id }) => id);
    await send(wallet, client.enterCall(deployment, { league: 2, squad }));
    expect((await tickets()).map(({ id }) => id)).to.deep.equal([squad[0]]);
    await send(wallet, client.arenaCall(deployment, "leaveQueue", [squad[0]!, owner]));
    expect(await tickets()).to.deep.equal([]);
  });

  it("the library recomputes a battle of each league, as its Referee does", async () => {
    const { connection } = world;
    const { leagues } = await client.readOverview(connection);
    const battles = await client.readBattles(connection, [2, 4, 5]);
    expect(battles.map(({ league }) => league)).to.deep.equal([0, 1, 2]);
    for (const battle of battles) {
      const { rules, referee } = leagues[battle.league]!;
      const inputs = await client.readBattleInputs(connection, battle);
      const { verdict } = playBracket(leagueByRules(rules)!, inputs, luckOf(battle.seed!));
      expect(verdict).to.equal(battle.result!.verdict);
      expect(await client.askReferee(connection, referee, inputs, battle.seed!)).to.equal(verdict);
    }
  });
});
