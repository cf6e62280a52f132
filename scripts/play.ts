// Plays one Classic battle among four of the node's accounts, on the arena of scripts/deploy.ts. It needs no keeper.
import assert from "node:assert/strict";
import { network } from "hardhat";
import { attachArena } from "#local/public";
import { loadRecord, localRecordPath } from "#node";

const CLASSIC = 0;

const { ethers, networkConfig, provider } = await network.create();
assert(networkConfig.type === "http", "Add --network localhost.");
const { deployment } = await loadRecord(localRecordPath(Number(new URL(await networkConfig.url.getUrl()).port)));
const { starterPrice, entryFee } = deployment.parameters;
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

const ticket = await enter(1);
for (const account of [2, 3, 4]) await enter(account);

const { battle } = await (await attachArena(provider, deployment)).play(ticket);
const { reward } = battle.result;
console.log(`Battle ${battle.id} was fought among bots ${battle.tickets.join(", ")}.`);
console.log(`${await bots.ownerOf(reward)} wins bot ${reward}. See \`npm run arena -- replay ${battle.id}\`.`);
