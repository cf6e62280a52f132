import { expect } from "chai";
import {
  genesOf,
  hashWords,
  MODULES,
  POWER_BY_GENERATION,
  rollReward,
  starterTraits,
  traitsOf,
  UNIQUE_MODULES,
} from "#rules";
import { bots, freshArena } from "./support/arena.ts";
import { ethers, tryOut } from "./support/chain.ts";
import { enterFour, eventsOf, openBattle, range, settle, start } from "./support/play.ts";
import { writeBot } from "./support/storage.ts";

/** What the contracts roll after battles between four bots of this generation. */
async function rewardsOf(generation: number, count: number) {
  const harness = await ethers.deployContract("RulesHarness");
  const fighters = Array(4).fill(genesOf({ ...starterTraits(1), generation }));
  const rewards = [];
  for (const index of range(0, count)) {
    rewards.push(traitsOf(Number((await harness.reward(hashWords(generation, index), fighters)).genes)));
  }
  return rewards;
}

describe("A battle's reward", () => {
  beforeEach(freshArena);

  it("takes no trait from the verdict or the sender, so a retry gives the same bot", async () => {
    const battle = await openBattle();
    const genes = new Set();
    for (const lie of range(0, 8)) {
      genes.add((await tryOut(() => eventsOf(settle([battle], lie), "BattleSettled")))[0].rewardGenes);
    }
    expect(genes.size).to.equal(1);
  });

  it("is minted, and can be drawn, whatever the fighters' generation", async () => {
    for (const generation of POWER_BY_GENERATION.keys()) {
      const tickets = await enterFour();
      for (const id of tickets) await writeBot(id, { generation });
      const battle = await start(tickets);
      const [{ reward, rewardGenes }] = await eventsOf(settle([battle]), "BattleSettled");
      const fighters = battle.inputs.entrants.map(({ squad }) => squad[0]);
      expect(fighters[0].generation).to.equal(generation);
      expect(rewardGenes).to.equal(genesOf(rollReward(battle.seed, fighters)));
      expect(await bots.tokenURI(reward)).to.match(/^data:application\/json/);
    }
  });

  it("can be of every generation and have every module, and always has a unique one", async () => {
    const rewards = [];
    for (const generation of POWER_BY_GENERATION.keys()) rewards.push(...(await rewardsOf(generation, 20)));
    expect([...new Set(rewards.map(({ generation }) => generation))]).to.have.members([...POWER_BY_GENERATION.keys()]);
    expect([...new Set(rewards.flatMap(({ modules }) => modules))]).to.have.members(MODULES.map(({ id }) => id));
    for (const { modules } of rewards) expect(modules).to.include.oneOf(UNIQUE_MODULES.map(({ id }) => id));
  });

  it("is of generation 0 about one time in four when all who fought were", async () => {
    const rewards = await rewardsOf(0, 300);
    // 75, give or take three standard deviations.
    expect(rewards.filter(({ generation }) => generation === 0).length).to.be.within(53, 97);
  });
});
