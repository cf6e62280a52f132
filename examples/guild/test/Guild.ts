import { sealEntry } from "botarena/client";
import { deployArena } from "botarena/testing";
import { expect } from "chai";
import { network } from "hardhat";

const CLASSIC = 0;
const { ethers, networkHelpers, provider } = await network.create();
const [entryFee, runningFee] = [ethers.parseEther("0.001"), ethers.parseEther("0.0002")];

async function guildWithBot() {
  const kit = await deployArena(provider, { entryFee, runningFee });
  const [ada, bob] = await ethers.getSigners();
  const guild = await ethers.deployContract("Guild", [kit.arena.address, kit.cups.address, [ada, bob]]);
  const bots = await ethers.getContractAt(kit.bots.abi, kit.bots.address);
  const [bot] = await kit.giveBots(await guild.getAddress());
  return { kit, guild, bots, bot, ada, bob };
}

describe("Guild", () => {
  it("owns the reward of a battle that it wins", async () => {
    const { kit, guild, bots, bot } = await networkHelpers.loadFixture(guildWithBot);
    await guild.fight(CLASSIC, [bot], 0, { value: entryFee });
    const { reward } = await kit.play(bot, { outcome: "win" });
    expect(await bots.ownerOf(reward)).to.equal(guild);
  });

  it("fights again after a loss, once the bot has rested", async () => {
    const { kit, guild, bot } = await networkHelpers.loadFixture(guildWithBot);
    await guild.fight(CLASSIC, [bot], 0, { value: entryFee });
    await kit.play(bot, { outcome: "lose" });
    const arena = await ethers.getContractAt(kit.arena.abi, kit.arena.address);
    const tooSoon = guild.fight(CLASSIC, [bot], 0, { value: entryFee });
    await expect(tooSoon).to.be.revertedWithCustomError(arena, "BotCoolingDown");
    await kit.skipCooldown(bot);
    await expect(guild.fight(CLASSIC, [bot], 0, { value: entryFee })).not.to.revert(ethers);
  });

  it("cannot give a fighter away until its result is final", async () => {
    const { kit, guild, bots, bot, bob } = await networkHelpers.loadFixture(guildWithBot);
    await guild.fight(CLASSIC, [bot], 0, { value: entryFee });
    await kit.play(bot);
    await expect(guild.giveAway(bot, bob)).to.be.revertedWithCustomError(bots, "BotLocked").withArgs(bot);
    await kit.skipDisputeWindow();
    await guild.giveAway(bot, bob);
    expect(await bots.ownerOf(bot)).to.equal(bob);
  });

  it("loses a reward that a lying keeper gave it", async () => {
    const { kit, guild, bots, bot } = await networkHelpers.loadFixture(guildWithBot);
    await guild.fight(CLASSIC, [bot], 0, { value: entryFee });
    const { battle, reward } = await kit.lie(bot, { outcome: "win" });
    expect(await bots.ownerOf(reward)).to.equal(guild);
    await kit.dispute(battle.id);
    expect(await bots.ownerOf(reward)).not.to.equal(guild);
  });

  it("shares the prize of a cup among its members", async () => {
    const { kit, guild, bot, ada, bob } = await networkHelpers.loadFixture(guildWithBot);
    const entrant = (await guild.getAddress()) as `0x${string}`;
    const prize = ethers.parseEther("1");
    const cup = await kit.hostCup({ league: "gauntlet", format: "own-bots", places: 4, prize });
    const entry = await sealEntry(kit.deployment, cup, { entrant, squad: [{ id: bot }] });
    await guild.enterCup(cup.id, entry, { value: runningFee });
    await kit.fillCup(cup.id);
    await kit.finishCup(cup.id, { champion: entrant });
    for (const member of [ada, bob]) {
      await expect(guild.connect(member).collect()).to.changeEtherBalance(ethers, member, prize / 2n);
    }
  });
});
