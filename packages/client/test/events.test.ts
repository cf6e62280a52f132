import { expect } from "chai";
import { encodeFunctionData } from "viem";
import { getLogs } from "viem/actions";
import { type Call, enterCall, eventsIn, send, startCall, type TicketMode, type Wallet } from "#client";
import type { World } from "#local";
import { frozenContract, startReleaseWorld } from "../../../test/support/releases.ts";
import { buy, passTime, player } from "../../../test/support/world.ts";

describe("The events of a version-2 arena", () => {
  let world: World;
  let wallet: Wallet;
  let bots: number[];
  before(async () => {
    world = await startReleaseWorld(2);
    wallet = await player(world, "owner");
    bots = await buy(world, wallet, 5);
  });
  after(() => world.close());

  function call(functionName: string, ...args: unknown[]): Call {
    const data = encodeFunctionData({ abi: frozenContract(2, "Arena").abi, functionName, args });
    return { to: world.deployment.contracts.arena, data, value: 0n };
  }
  const entry = (bot: number, mode: TicketMode) => enterCall(world.deployment, { league: 0, squad: [bot], mode });
  const leave = (bot: number) => call("leaveQueue", bot, wallet.account.address);

  /** The logs of these calls, each a transaction of its own. */
  async function logsOf(...calls: Call[]) {
    const receipts = [];
    for (const each of calls) receipts.push(await send(wallet, each));
    return receipts.flatMap(({ logs }) => logs);
  }
  const told = (logs: Parameters<typeof eventsIn>[0]) =>
    eventsIn(logs, world.deployment).map(({ eventName, args }) => ("mode" in args ? args.mode : eventName));

  it("are one entry with its mode, and one Left, for a ticket of any mode", async () => {
    for (const mode of ["live", "patient", "now"] as const)
      expect(told(await logsOf(entry(bots[0]!, mode), leave(bots[0]!)))).to.deep.equal([mode, "Left"]);
  });

  it("have no Left for a ticket that switches to now, or that starts against echoes", async () => {
    await logsOf(entry(bots[1]!, "live"), entry(bots[2]!, "patient"));
    expect(told(await logsOf(call("fightNow", bots[1])))).to.deep.equal(["SwitchedToNow"]);
    await passTime(world, 3600);
    const logs = await logsOf(startCall(world.deployment, [[bots[2]!], [bots[0]!]]));
    const [started, skipped, ...others] = eventsIn(logs, world.deployment);
    expect([started!.eventName, skipped!.eventName, others]).to.deep.equal(["BattleStarted", "StartSkipped", []]);
    expect(started!.args).to.deep.include({ battleId: 1, league: 0, tickets: [bots[2]], echoPlace: 0 });
    expect(skipped!.args).to.deep.include({ tickets: [bots[0]] });
  });

  it("keep the Left of a ticket that enters again to fight now, or in one transaction tell the new ticket", async () => {
    await logsOf(entry(bots[3]!, "live"));
    const logs = await logsOf(
      leave(bots[3]!),
      enterCall(world.deployment, { league: 1, squad: [bots[3]!], mode: "now" }),
    );
    expect(told(logs)).to.deep.equal(["Left", "now"]);
    const together = logs.map((log) => ({ ...log, transactionHash: "0x01" as const }));
    expect(eventsIn(together, world.deployment)).to.containSubset([{ args: { anew: { league: 1, mode: "now" } } }]);
  });

  it("are not those of another contract", async () => {
    const logs = await getLogs(world.node, { fromBlock: 0n });
    expect(told(logs)).to.include("StarterBought");
    expect(told(logs.map((log) => ({ ...log, address: wallet.account.address })))).to.deep.equal([]);
  });
});
