import { expect } from "chai";
import { estimateGas } from "viem/actions";
import {
  arenaCall,
  askArena,
  buyCall,
  enterCall,
  fetchRound,
  gasFiguresOf,
  MAX_STARTERS,
  readBattles,
  readOpenBattles,
  readOverview,
  readQueue,
  seedOf,
  send,
  startCall,
  withHeadroom,
} from "#client";
import { previewKeeper } from "#keeper";
import { luckOf } from "#rules";
import { developmentKey, LOCAL_ROLES } from "#node";
import { lieOf } from "#local";
import { describePreview, stringifyPreview } from "../../packages/cli/src/commands/keeper/report.ts";
import {
  dueEchoBattles,
  enterTickets,
  keep,
  KEEPER,
  options,
  recordRequests,
  statuses,
  useKeeperRig,
  watch,
  world,
} from "../support/keeper-rig.ts";
import { buy, passTime, player, settleCall } from "../support/world.ts";

const preview = () => previewKeeper({ ...options(), client: world.node, address: KEEPER });

/** Has the cheat lie about every open echo battle, all of one round. Returns the truths, and what it told. */
async function lieAboutAll() {
  const { connection, deployment } = world;
  const open = await readOpenBattles(connection);
  const round = (await fetchRound(deployment.drand, world.beaconUrl, open[0]!.round))!;
  const seeded = open.map((battle) => ({ battle, seed: seedOf(deployment, battle.id, round.randomness) }));
  const truths = await askArena(connection, seeded);
  const lies = seeded.map(({ seed }, place) => lieOf(truths[place]!, luckOf(seed).seating, true));
  const results = open.map(({ id, fingerprint }, at) => ({ battleId: id, fingerprint, verdict: lies[at]!.verdict }));
  const cheat = await world.fundedWallet(developmentKey(LOCAL_ROLES.cheat));
  await send(cheat, settleCall(world, [round], results));
  return { truths, told: lies.map(({ told }) => told) };
}

describe("the keeper and the watcher, with echoes", () => {
  useKeeperRig();

  it("start a patient ticket only when its patience is over, and say so in a dry run", async () => {
    await passTime(world, 1);
    const [patient] = await enterTickets("patient", 1);
    const [now] = await enterTickets("now", 1);
    const dry = await preview();
    expect(describePreview(dry)).to.match(
      /Would start 1 echo battle,.*\n {2}start \w+ \w+ #2 against echoes\n\w+ \w+ #1 waits: .* 3 more owners, or it fights echoes in \d+ s/,
    );
    const { transactions, waiting } = JSON.parse(stringifyPreview(dry));
    expect([transactions[0].echoTickets, waiting.tickets[0].mode]).to.deep.equal([[now], "patient"]);
    await keep();
    expect((await readQueue(world.connection)).map(({ id }) => id)).to.deep.equal([patient]);
    await passTime(world, world.deployment.parameters.patience);
    await keep();
    expect(await readQueue(world.connection)).to.deep.equal([]);
  });

  it("settle around a stranger's battle, whose round is later, and then that one", async () => {
    const tickets = await enterTickets("now", 1);
    await passTime(world, 900);
    await send(await player(world, "stranger"), startCall(world.deployment, [tickets]));
    await dueEchoBattles(1);
    expect([await keep(), await statuses(1, 2)]).to.deep.equal([[], ["open", "settled"]]);
    await passTime(world, 900);
    expect([await keep(), await statuses(1, 2)]).to.deep.equal([[], ["settled", "settled"]]);
  });

  it("leave gas for a player who comes back with wings", async () => {
    const { deployment, node } = world;
    await dueEchoBattles(1);
    await keep();
    const [center] = await enterTickets("now", 1);
    const [{ call, gas }] = (await preview()).jobs;
    const estimate = () => estimateGas(node, { ...call, account: KEEPER });
    const before = await estimate();
    const wallet = await player(world, "soloist");
    await send(wallet, arenaCall(deployment, "leaveQueue", [center!, wallet.account.address]));
    await send(
      wallet,
      enterCall(deployment, { league: 2, squad: [center!, ...(await buy(world, wallet, 2))], mode: "now" }),
    );
    const after = await estimate();
    expect(after > withHeadroom(before)).to.equal(true);
    expect(after - before <= gas - withHeadroom(before) - gasFiguresOf(deployment).spareOfBatch).to.equal(true);
  });

  it("overturn stolen wins, which have no reward, and invented ones", async () => {
    await dueEchoBattles(40);
    const { truths, told } = await lieAboutAll();
    expect(told.join()).to.include("stealing").and.include("inventing");
    expect(await watch()).to.deep.equal([]);
    const battles = await readBattles(
      world.connection,
      truths.map((_, place) => place + 1),
    );
    expect(battles.map(({ status, result }) => [status, result!.verdict, result!.reward !== 0])).to.deep.equal(
      truths.map((truth, place) => ["overturned", truth, told[place]!.includes("stealing")]),
    );
  });

  it("find the disputable results in the same calls, however many bots were bought since", async () => {
    await dueEchoBattles(2);
    await keep();
    const requests = recordRequests();
    const isOfArena = ({ method, params }: any) =>
      method === "eth_call" && params[0].to !== world.deployment.cups?.address;
    const calls = async () => (await watch(), requests.splice(0).filter(isOfArena).length);
    const before = await calls();
    const buyer = await player(world, "buyer");
    for (let bought = 0; bought < 1000; bought += MAX_STARTERS)
      await send(buyer, buyCall(world.deployment, MAX_STARTERS));
    // The overview, the list, and the count of open battles if the overview lacks it.
    const needed = (await readOverview(world.connection)).openBattleCount === undefined ? 3 : 2;
    expect([before, await calls()]).to.deep.equal([needed, needed]);
  });
});
