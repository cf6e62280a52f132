import { type Addressable, ZeroAddress } from "ethers";
import { artifacts } from "hardhat";
import { type Address, parseEther } from "viem";
import { type ArenaParameters, PUBLIC_PARAMETERS } from "#client";
import { deployOn } from "#local";
import { developmentKey } from "#node";
import { creationCodeOf, DEPLOYED_CONTRACTS } from "../../../scripts/generate/artifacts.ts";
import { chain, checkpoint, ethers, wait } from "./chain.ts";
import { former } from "./former.ts";

export const [CLASSIC, GAUNTLET, WAR] = [0, 1, 2];
export const DAY = 86_400;
export const BURN_ADDRESS = "0x000000000000000000000000000000000000dEaD";

/** The contracts' enums. */
export const Status = { None: 0, Open: 1, Settled: 2, Overturned: 3, Resolved: 4, Voided: 5 };
export const Mode = { Live: 0, Patient: 1, Now: 2 };
export const Skip = {
  NotQueued: 1,
  MixedLeagues: 2,
  SameOwner: 3,
  NoSharedGroup: 4,
  WithinGracePeriod: 5,
  NotOpen: 6,
  RoundUnknown: 7,
  OtherFingerprint: 8,
  LiveOnly: 9,
  WithinPatience: 10,
  EchoesOnly: 11,
  Paused: 12,
};

/** The public terms, but with odd amounts, so that halving leaves a wei over, and a bond that three lies use up. */
export const TERMS: ArenaParameters = {
  ...PUBLIC_PARAMETERS,
  keeperShare: PUBLIC_PARAMETERS.keeperShare + 1n,
  bond: parseEther("0.25"),
  slash: parseEther("0.1") + 1n,
  // The floor is low, so that a few battles fill a pool. No two prices are alike.
  poolFloor: 4,
  forgePrice: parseEther("0.0007"),
};
const { entryFee, starterPrice, forgePrice, keeperShare, patience, poolFloor, priceNotice } = TERMS;
export const EXTRAS = { forgePrice, patience, poolFloor, priceNotice };
export const PRICES = { entryFee, starterPrice, forgePrice, keeperShare };

export const [admin, keeper, rival, liar, stranger, ...players] = await ethers.getSigners();
export const [alice, bob] = players;
export const KEEPERS = [keeper, rival, liar];

// What Hardhat has just built, which under coverage or in a mutant is not what the package ships.
export const build: Record<string, string> = {};
for (const name of DEPLOYED_CONTRACTS) build[name] = creationCodeOf(await artifacts.readArtifact(name));

/** The arena under test, for the kit's helpers. */
export const local = await deployOn(chain, await chain.fundedWallet(developmentKey(0)), {
  parameters: TERMS,
  predecessor: former.addresses,
  keepers: KEEPERS.map(({ address }) => address as Address),
  build,
});
export const { deployment } = local;
export const connection = { client: local.admin, deployment };

/** Each sends as the admin, unless it is connected to someone else. */
export const arena = await ethers.getContractAt("Arena", deployment.contracts.arena);
export const bots = await ethers.getContractAt("Bots", deployment.contracts.bots);
export const lens = await ethers.getContractAt("Lens", deployment.contracts.lens);
export const beacon = await ethers.getContractAt("Beacon", deployment.contracts.beacon);

/** Another arena of today's code, with no keeper, and no league unless it is given Referees. */
export function anotherArena({
  terms = TERMS,
  extras = EXTRAS,
  owner = admin.address,
  predecessor = ZeroAddress,
  referees = [] as string[],
} = {}) {
  const args = [terms, extras, beacon, deployment.contracts.artwork, owner, predecessor, referees];
  return ethers.deployContract("Arena", args, { libraries: deployment.libraries });
}

/** Adds a league, and waits out its notice. */
export async function openLeague(referee: Addressable | string) {
  await arena.addLeague(referee);
  await wait(TERMS.priceNotice);
}

/** Goes back to an arena with three leagues, three bonded keepers and no bots, which succeeds `former`. */
export const freshArena = await checkpoint();
