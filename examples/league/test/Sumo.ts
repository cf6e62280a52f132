import { deployArena } from "botarena/testing";
import { expect } from "chai";
import { network } from "hardhat";
import sumo from "../sumo.ts";

const { ethers, networkHelpers, provider } = await network.create();

async function arenaAndReferee() {
  const referee = await ethers.deployContract("SumoReferee");
  return { kit: await deployArena(provider), referee: await referee.getAddress() };
}

describe("Sumo", () => {
  it("keeps the contract of a Referee, and equals its twin", async () => {
    const { kit, referee } = await networkHelpers.loadFixture(arenaAndReferee);
    const { longestGas } = await kit.checkReferee(referee, { twin: sumo });
    expect(longestGas).to.be.below(200_000);
  });

  it("is played in an arena, where a lie about it is overturned", async () => {
    const { kit, referee } = await networkHelpers.loadFixture(arenaAndReferee);
    const league = await kit.addLeague(referee);
    const [player] = await ethers.getSigners();
    const arena = await ethers.getContractAt(kit.arena.abi, kit.arena.address, player);
    const [honest, cheated] = await kit.giveBots(player.address, 2);
    for (const bot of [honest, cheated])
      await arena.enter(league, [bot], 2, { value: kit.deployment.parameters.entryFee });

    const { reward } = await kit.play(honest, { outcome: "win" });
    expect(await arena.holderOf(reward)).to.equal(player);

    const { battle } = await kit.lie(cheated, { outcome: "lose" });
    const { result } = await kit.dispute(battle.id);
    expect(await arena.holderOf(result?.reward)).to.equal(player);
  });
});
