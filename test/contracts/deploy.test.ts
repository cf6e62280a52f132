import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { config } from "hardhat";
import { type ArenaParameters, LOCAL_PARAMETERS, PUBLIC_PARAMETERS, VOID_AFTER_SECONDS } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import {
  admin,
  anotherArena,
  arena,
  beacon,
  bots,
  deployment,
  EXTRAS,
  freshArena,
  lens,
  stranger,
  TERMS,
} from "./support/arena.ts";
import { ethers } from "./support/chain.ts";
import { settledBattle } from "./support/play.ts";

const MAX_CODE_BYTES = 24_576;

type Changes = Partial<ArenaParameters>;

function deployWith(changes: Changes, owner = admin.address) {
  return anotherArena({ terms: { ...TERMS, ...changes }, extras: { ...EXTRAS, ...changes }, owner });
}

describe("Deploying an arena", () => {
  beforeEach(freshArena);

  it("links the contracts, and opens every league at once", async () => {
    expect(await arena.owner()).to.equal(admin);
    expect(await arena.bots()).to.equal(bots);
    expect(await arena.beacon()).to.equal(beacon);
    expect(await bots.arena()).to.equal(arena);
    expect(await bots.artwork()).to.equal(deployment.contracts.artwork);
    expect(await lens.arena()).to.equal(arena);
    expect(await arena.leagueCount()).to.equal(NEWEST_LEAGUES.length);
    for (const [id, { rules, squadSize, tacticsCount }] of NEWEST_LEAGUES.entries()) {
      expect((await arena.leagueOf(id)).slice(0, -1)).to.deep.equal([
        deployment.referees[rules],
        squadSize,
        tacticsCount,
        true,
        true,
      ]);
    }
    expect(await arena.VOID_AFTER()).to.equal(VOID_AFTER_SECONDS);
  });

  it("takes the local and the public profile, and gives their terms back", async () => {
    for (const terms of [LOCAL_PARAMETERS, PUBLIC_PARAMETERS]) {
      const deployed = await anotherArena({ terms, extras: terms });
      const held = { ...(await deployed.parameters()).toObject(), ...(await deployed.extraParameters()).toObject() };
      expect({ ...held, version: Number(await deployed.version()) }).to.deep.equal(terms);
    }
  });

  const refused: [string, string, Changes][] = [
    ["a certain reward for a starter's price", "entryFee", { starterPrice: 4n * TERMS.entryFee - TERMS.keeperShare }],
    ["a keeper's share of all four fees", "entryFee", { keeperShare: 4n * TERMS.entryFee, starterPrice: 0n }],
    ["lies that cost nothing", "slash", { slash: 0n }],
    ["a lie that pays even when it is caught", "keeperShare", { slash: 2n * TERMS.keeperShare }],
    ["a slash above the bond", "slash", { slash: TERMS.bond + 1n }],
    ["a spread with no step", "spreadStep", { spreadStep: 0 }],
    ["a round that is out at the start", "margin", { margin: 0 }],
    ["no time to dispute", "disputeWindow", { disputeWindow: 0 }],
    ["a void before any resolve", "gracePeriod", { gracePeriod: (VOID_AFTER_SECONDS - TERMS.margin) / 2 }],
    ["a cooldown of no time", "cooldownMinute", { cooldownMinute: 0 }],
    ["a pool with no place to draw from", "poolFloor", { poolFloor: 0 }],
    ["prices that change without notice", "priceNotice", { priceNotice: 0 }],
    ["a Forge's price beyond its field", "forgePrice", { forgePrice: 2n ** 88n }],
  ];
  for (const [what, name, changes] of refused) {
    it(`refuses ${what}`, async () => {
      await expect(deployWith(changes)).to.be.revertedWithCustomError(arena, "InvalidParameter").withArgs(name);
    });
  }

  it("needs nobody's leave for another Lens", async () => {
    await settledBattle();
    const another = await ethers.deployContract("Lens", [arena], stranger);
    expect(await another.disputableBattles(0, 10)).to.deep.equal(await lens.disputableBattles(0, 10));
  });

  it("refuses to have no admin", async () => {
    await expect(deployWith({}, ZeroAddress)).to.be.revertedWithCustomError(arena, "OwnableInvalidOwner");
  });

  it("fits every contract in 24,576 bytes, on a chain with no limit raised", async () => {
    for (const [name, address] of Object.entries({
      ...deployment.contracts,
      ...deployment.libraries,
      ...deployment.referees,
    })) {
      expect(ethers.dataLength(await ethers.provider.getCode(address)), name).to.be.within(1, MAX_CODE_BYTES);
    }
    expect(config.networks.default).not.to.have.property("allowUnlimitedContractSize", true);
    const returningCodeOf = (bytes: number) => admin.sendTransaction({ data: `0x61${bytes.toString(16)}5ff3` });
    await returningCodeOf(MAX_CODE_BYTES);
    await expect(returningCodeOf(MAX_CODE_BYTES + 1)).to.be.rejectedWith(/too large/);
  });
});
