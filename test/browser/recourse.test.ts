import { expect } from "chai";
import { getCode } from "viem/actions";
import {
  arenaCall,
  enterCall,
  readBattles,
  readBots,
  readCredit,
  readKeeper,
  readOverview,
  send,
  VOID_AFTER_SECONDS,
} from "#client";
import { type Demo, WRONG_FINAL } from "#local";
import { enterPlayers, passTime, player, settleAll, startAll } from "../support/world.ts";
import { passUntilResolvable } from "./support/clock.ts";
import { regular } from "./support/regular.ts";
import { enterPushovers } from "./support/rivals.ts";
import { startStage } from "./support/stage.ts";
import { follow, panel, press, see, toast, transact } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";

describeInBrowser("When a keeper lies or stays away", () => {
  let stage: Demo;
  before(async () => {
    stage = await startStage();
  });
  after(() => stage.close());

  async function latestBattle() {
    const { connection } = stage.world;
    return (await readBattles(connection, [(await readOverview(connection)).battleCount]))[0]!;
  }

  async function entrant() {
    const owner = await regular(stage, 1);
    await send(owner.signer, enterCall(stage.world.deployment, { league: 0, squad: owner.bots }));
    return owner;
  }

  it("a lie that nobody disputed in time is never called verified", async () => {
    const { world } = stage;
    await enterPlayers(world, ["a", "b", "c", "d"]);
    await startAll(world);
    await settleAll(world, WRONG_FINAL);
    await passTime(world, world.deployment.parameters.disputeWindow);
    const page = await visit(stage, `/battles/${(await latestBattle()).id}`);
    await see(page, /The record is wrong.*can no longer be disputed/);
    expect(
      await page
        .getByText("Verified")
        .or(page.getByRole("button", { name: "Dispute" }))
        .count(),
    ).to.equal(0);
  });

  it("a result that is read through a Lens of unknown code is never called verified", async () => {
    const { node, deployment } = stage.world;
    const address = deployment.contracts.lens;
    const bytecode = (await getCode(node, { address }))!;
    await enterPlayers(stage.world, ["a", "b", "c", "d"]);
    await startAll(stage.world);
    await settleAll(stage.world);
    await node.setCode({ address, bytecode: `${bytecode}00` });
    try {
      const page = await visit(stage, `/battles/${(await latestBattle()).id}`);
      await see(page, /Not verified.*The Lens at 0x\w+ has code that no known release has/);
      expect(await page.getByText("✓ Verified").count()).to.equal(0);
    } finally {
      await node.setCode({ address, bytecode });
    }
  });

  it("the robbed champion wins a dispute from the page, and gets the reward and the bounty", async () => {
    const { world } = stage;
    const { metamask, wallets, bots, address } = await entrant();
    await enterPushovers(world, bots[0]!);
    await startAll(world);
    await settleAll(world, WRONG_FINAL);
    const { id, worker, result } = await latestBattle();
    const rewardOwner = async () => (await readBots(world.connection, [result!.reward]))[0]!.owner;
    expect(await rewardOwner()).not.to.equal(address);

    const page = await visit(stage, `/battles/${id}`, { wallets });
    await see(page, /The record is wrong.*a bounty.*It pays 0.005\sETH, and its gas costs about/);
    await press(page, "Skip to the end");
    await see(page, /Your bot won, but the record says otherwise.*belongs to .* \(0x.*would take it away/);
    await transact(page, metamask, "Dispute", `Dispute battle ${id}`);
    await see(page, /Verified.*overturned by a dispute/);
    await see(page, /You caught it.*The reward moved from .* \(0x\S+ to You/);
    await see(page, "The reward is yours!");
    expect(await rewardOwner()).to.equal(address);
    expect((await readKeeper(world.connection, worker)).admitted).to.equal(false);

    await see(page, /owes you 0.005\sETH/);
    await transact(page, metamask, "Claim your ether", "Claim your ether");
    expect(await readCredit(world.connection, address)).to.equal(0n);
  });

  it("a player starts and resolves the battle alone, by the chain's clock", async () => {
    const { world } = stage;
    const { gracePeriod } = world.deployment.parameters;
    const { metamask, wallets } = await entrant();
    const [rival] = await enterPlayers(world, ["e", "f", "g"]);
    const page = await visit(stage, "/fight", { wallets });
    await see(panel(page, "Your tickets"), "Waiting for a keeper");
    expect(await page.getByRole("button", { name: "Start it yourself" }).count()).to.equal(0);

    await passTime(world, gracePeriod);
    await press(page, "Start it yourself");
    await metamask.prompt("eth_sendTransaction");
    const leaver = await player(world, "e");
    await send(leaver, arenaCall(world.deployment, "leaveQueue", [rival!, leaver.account.address]));
    await metamask.confirmTransaction();
    await see(toast(page, /^Start the battle/), "Failed. It started no battle");

    await enterPlayers(world, ["e"]);
    await passTime(world, gracePeriod);
    await transact(page, metamask, "Start it yourself", /^Start the battle/);
    await follow(page, "Go to the ring");
    await passUntilResolvable(world, gracePeriod - 1);
    await see(page, /anyone can resolve the battle in 1\d\smin/);

    await passTime(world, gracePeriod);
    await transact(page, metamask, "Resolve", /^Resolve battle/);
    await see(page, /Verified.*the Referee decided it/);
    await press(page, "Skip to the end");
    await see(page, "This result counts in");
    expect(await page.locator("main").innerText()).not.to.match(/disput/i);
    await see(page, /owes you 0.0004\sETH in keeper's pay/);
    expect((await latestBattle()).status).to.equal("resolved");
  });

  it("a battle whose beacon has stopped is voided after 30 days, with a refund", async () => {
    const { world } = stage;
    const { metamask, wallets, bots } = await entrant();
    await enterPlayers(world, ["h", "i", "j"]);
    await startAll(world);
    await passTime(world, VOID_AFTER_SECONDS - 3600);
    const page = await visit(stage, `/battles/${(await latestBattle()).id}`, {
      wallets,
      prepare: (page) => page.route("**/beacon/**", (route) => route.fulfill({ status: 502 })),
    });
    await press(page, "Resolve");
    await see(toast(page, /^Resolve battle/), "The beacon gave no valid signature");
    expect(await page.getByRole("button", { name: "Void" }).count()).to.equal(0);

    await passTime(world, 3600);
    await transact(page, metamask, "Void", /^Void battle/);
    await see(page, "This battle was called off");
    await see(page, /owes you 0.0005\sETH/);
    expect((await readBots(world.connection, bots))[0]!.entered).to.equal(false);
  });
});
