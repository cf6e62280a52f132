// An arena does not know its successor. But a bot that has moved is held by it, and its code names the arena.
import { type Address, size, slice, zeroAddress } from "viem";
import { getCode } from "viem/actions";
import type { Connection } from "./connection.ts";
import { KNOWN_CODE } from "./generated/known-code.ts";
import type { KnownCode } from "./known-code.ts";
import { readOverview } from "./reads/arena.ts";
import { readBots } from "./reads/bots.ts";

const WORD_BYTES = 32;
const SAMPLED_BOTS = 500;
const HOLDERS_ASKED = 5;

/** Whether an address is an arena that takes in this one's bots. Anybody can deploy one, so it need not be the admin's. */
export async function isSuccessor({ client, deployment }: Connection, address: Address): Promise<boolean> {
  const code = (await getCode(client, { address })) ?? "0x";
  const namesArena = (at: number): boolean =>
    at + WORD_BYTES <= size(code) && BigInt(slice(code, at, at + WORD_BYTES)) === BigInt(deployment.contracts.arena);
  return (KNOWN_CODE as readonly KnownCode[]).some(
    ({ name, immutables }) => name === "Arena" && immutables.predecessor?.every(namesArena),
  );
}

/** The successor among those who hold the most of an even sample of the bots. Nothing, until some have moved. */
export async function findSuccessor(connection: Connection): Promise<Address | undefined> {
  const { botCount } = await readOverview(connection);
  const length = Math.min(botCount, SAMPLED_BOTS);
  const ids = Array.from({ length }, (_, index) => 1 + Math.floor((index * botCount) / length));
  const held = new Map<Address, number>();
  for (const { owner } of await readBots(connection, ids)) held.set(owner, (held.get(owner) ?? 0) + 1);
  held.delete(zeroAddress);
  for (const [holder] of [...held].sort(([, a], [, b]) => b - a).slice(0, HOLDERS_ASKED)) {
    if (await isSuccessor(connection, holder)) return holder;
  }
  return undefined;
}
