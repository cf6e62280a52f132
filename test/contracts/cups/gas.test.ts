import { expect } from "chai";
import type { Address } from "viem";
import { CUP_GAS } from "#client";
import * as rules from "#rules";
import { deployment, ethers, FEE, freshChain, players } from "./chain.ts";
import { Table } from "./table.ts";

/** Cups whose Referee puts every loop of this league at its cap. Classic has no loop that depends on the fight. */
async function longest(league: rules.League) {
  if (league === rules.classic) return deployment;
  const referee = (await (await ethers.deployContract(`Longest${league.name}`)).getAddress()) as Address;
  const cups = await ethers.deployContract("Cups", [deployment.contracts.arena, [referee], FEE, true]);
  const address = (await cups.getAddress()) as Address;
  return { ...deployment, cups: { ...deployment.cups!, address, referees: { [league.rules]: referee } } };
}

describe("No step of a cup of 64 nears a transaction's gas cap", () => {
  beforeEach(freshChain);

  for (const league of rules.NEWEST_LEAGUES) {
    const fightGas = league === rules.classic ? CUP_GAS.classicFight : CUP_GAS.longestFight;
    const plan = { league: league.key, places: 64, stake: 1n, prize: 1n };

    it(`in the longest ${league.name} battles, with own bots`, async () => {
      const table = await Table.of({ ...plan, format: "own-bots" }, players, await longest(league));
      const { gasUsed } = await table.open();
      expect(gasUsed).to.be.below(64 * CUP_GAS.opening);
      expect((await table.finish()).verdicts).to.have.length(21);
      expect(Math.max(...table.gas)).to.be.below(CUP_GAS.budget);
    });

    it(`when the last ${league.name} fights also refund 59 entrants`, async () => {
      const table = await Table.of(plan, players, await longest(league));
      expect((await table.play(players.slice(0, 5))).verdicts).to.have.length(2);
      expect(table.gas.at(-1)).to.be.below(CUP_GAS.fixed + 2 * fightGas);
    });
  }
});
