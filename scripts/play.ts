// Plays one Classic battle among four of the node's accounts, on the arena of scripts/deploy.ts. It needs no keeper.
import assert from "node:assert/strict";
import { network } from "hardhat";
import { expandRound, signDevelopmentRound } from "#client";
import { loadRecord, localRecordPath } from "#node";

const CLASSIC = 0;

const { ethers, networkConfig, networkHelpers } = await network.create();
assert(networkConfig.type === "http", "Add --network localhost.");
const { deployment } = await loadRecord(localRecordPath(Number(new URL(await networkConfig.url.getUrl()).port)));
const { starterPrice, entryFee, gracePeriod } = deployment.parameters;
const arena = await ethers.getContractAt("Arena", deployment.contracts.arena);
const bots = await ethers.getContractAt("Bots", deployment.contracts.bots);

/** Buys a starter and enters it. A ticket has the id of its bot. */
async function enter(account: number): Promise<bigint> {
  const player = arena.connect(await ethers.provider.getSigner(account));
  const bot = await player.buyStarters.staticCall(1, { value: starterPrice });
  await player.buyStarters(1, { value: starterPrice });
  await player.enter(CLASSIC, [bot], 0, { value: entryFee });
  return bot;
}

const tickets: [bigint, bigint, bigint, bigint] = [await enter(1), await enter(2), await enter(3), await enter(4)];

// Once the keepers' grace period is over, anyone may start a battle, and later have the Referee resolve it.
await networkHelpers.time.increase(gracePeriod + 1);
const { blockNumber } = await arena.start([tickets]);
const [started] = await arena.queryFilter(arena.filters.BattleStarted(), blockNumber ?? undefined);
assert(started, "The arena skipped the foursome. Is a keeper running?");
const { battleId, round } = started.args;
console.log(`Battle ${battleId} has started among bots ${tickets.join(", ")}.`);

await networkHelpers.time.increase(3 * gracePeriod);
await arena.resolve(battleId, expandRound(Number(round), signDevelopmentRound(Number(round))).signature);
const { reward } = await arena.battleOf(battleId);
console.log(`${await bots.ownerOf(reward)} wins bot ${reward}. See \`npm run arena -- replay ${battleId}\`.`);
