import { type BaseContract, type ContractTransaction, solidityPackedKeccak256, toBeHex } from "ethers";
import { LADDER_MINUTES, STARTER_CLASS } from "#rules";
import { arena, TERMS } from "./arena.ts";
import { networkHelpers, now, provider } from "./chain.ts";

/** The lowest bit and the width of the fields that tests overwrite, as `types/Bot.sol` documents them. */
const FIELDS = {
  genes: [0n, 32n],
  generation: [0n, 4n],
  bornAt: [32n, 36n],
  wins: [68n, 20n],
  losses: [88n, 20n],
  finalAt: [108n, 36n],
  rung: [144n, 4n],
  entered: [148n, 1n],
  owner: [224n, 32n],
} as const;

/** The storage slots that a call reads, in order. Tracing finds them, so no test knows a contract's layout. */
async function slotsReadBy(call: Promise<ContractTransaction>) {
  const { structLogs } = (await provider.request({
    method: "debug_traceCall",
    params: [await call, "latest", { disableMemory: true, disableStorage: true }],
  })) as { structLogs: { op: string; stack: string[] }[] };
  return structLogs
    .filter(({ op }) => op === "SLOAD")
    .map(({ stack }) => BigInt(stack.at(-1)!.replace(/^(0x)?/, "0x")));
}

async function writeBits(contract: BaseContract, slot: bigint, [lowest, width]: readonly bigint[], value: bigint) {
  const address = await contract.getAddress();
  const word = BigInt(await networkHelpers.getStorageAt(address, slot));
  const mask = ((1n << width) - 1n) << lowest;
  await networkHelpers.setStorageAt(address, slot, toBeHex((word & ~mask) | (value << lowest), 32));
  return () => networkHelpers.setStorageAt(address, slot, toBeHex(word, 32));
}

/** Gives a bot a past that would take too long to play. */
export async function writeBot(id: number, fields: Partial<Record<keyof typeof FIELDS, number>>, home = arena) {
  const [slot] = await slotsReadBy(home.botOf.populateTransaction(id));
  for (const [name, value] of Object.entries(fields)) {
    await writeBits(home, slot, FIELDS[name as keyof typeof FIELDS], BigInt(value));
  }
}

/** Leaves a bot with this heat, from 1 up, and ready at this time. Below heat 6 it may then still be locked. */
export function writeHeat(id: number, heat: number, readyAt = now(), home = arena) {
  const settledAt = readyAt - LADDER_MINUTES[heat - 1] * TERMS.cooldownMinute;
  return writeBot(id, { rung: heat, finalAt: settledAt + TERMS.disputeWindow }, home);
}

/** The first 56 bits of the digest of Classic's pool of starters, and a way to set them, as a search for a collision would. */
export async function poolDigestOf(home = arena) {
  const [slot] = await slotsReadBy(home.poolSize.populateTransaction(0, STARTER_CLASS));
  const head = BigInt(await networkHelpers.getStorageAt(await home.getAddress(), slot)) >> 200n;
  return { head, setHead: (bits: bigint) => writeBits(home, slot, [200n, 56n], bits) };
}

/** Sets a counter that shares its word with others, by trying each place in the word until its getter agrees. */
export async function writeCounter(name: "botCount" | "battleCount" | "leagueCount", value: number) {
  const width = name === "leagueCount" ? 8n : 32n;
  const [slot] = await slotsReadBy(arena[name].populateTransaction());
  for (let lowest = 0n; lowest + width <= 256n; lowest += 8n) {
    const undo = await writeBits(arena, slot, [lowest, width], BigInt(value));
    if ((await arena[name]()) === BigInt(value)) return;
    await undo();
  }
  throw new Error(`${name} is not in the slot that its getter reads.`);
}

const IDS_A_WORD = 255;

/** Lists the ids from 1 to `count` as waiting tickets. A bot that was never bought still has an empty word. */
export async function writeQueue(count: number) {
  await writeCounter("botCount", count);
  const slotOf = (index: number, map: number) => BigInt(solidityPackedKeccak256(["uint256", "uint256"], [index, map]));
  const read = await slotsReadBy(arena.queuedTickets.populateTransaction(0, 1));
  const map = [...Array(64).keys()].find((candidate) => read.includes(slotOf(0, candidate)))!;
  for (let index = 0; index * IDS_A_WORD <= count; index++) {
    const ids = (1n << BigInt(Math.min(IDS_A_WORD, count + 1 - index * IDS_A_WORD))) - (index === 0 ? 2n : 1n);
    const word = (1n << BigInt(IDS_A_WORD)) | ids;
    await networkHelpers.setStorageAt(await arena.getAddress(), slotOf(index, map), toBeHex(word, 32));
  }
}

/** Gives a bot to the owner of another, behind the contracts' back. */
export async function writeOwner(id: number, likeThatOf: number) {
  await writeBot(id, { owner: Number((await arena.botOf(likeThatOf)) >> FIELDS.owner[0]) });
}
