import { type Battle, readBattles, readBots, readCredit, readKeeper, readOverview, readQueue } from "#client";
import type { Entrant } from "#rules";
import type { Address } from "viem";
import { admin, arena, connection, KEEPERS, players, stranger } from "../support/arena.ts";
import { ethers } from "../support/chain.ts";
import { range } from "../support/play.ts";

export const OWNERS = players.slice(0, 5);
export const EVERYONE = [...OWNERS, ...KEEPERS, stranger, admin];

/** All that the arena holds, at the latest block. */
export async function observe() {
  const overview = await readOverview(connection);
  const [bots, queue, battles, credits, keepers, balance] = await Promise.all([
    readBots(connection, range(1, overview.botCount)),
    readQueue(connection),
    readBattles(connection, range(1, overview.battleCount)),
    Promise.all(EVERYONE.map(({ address }) => readCredit(connection, address as Address))),
    Promise.all(KEEPERS.map(({ address }) => readKeeper(connection, address as Address))),
    ethers.provider.getBalance(arena),
  ]);
  const open = battles.filter(({ status }) => status === "open");
  const inWindow = battles.filter(({ result }) => result && overview.time < result.finalAt);
  return { ...overview, bots, queue, battles, open, inWindow, credits, keepers, balance };
}

export type State = Awaited<ReturnType<typeof observe>>;

export function botsOf(entrants: readonly Entrant[]) {
  return entrants.flatMap(({ squad }) => squad.map(({ id }) => id));
}

function fightersOf({ inputs }: Battle) {
  return botsOf(inputs!.entrants);
}

/** Who is busy, found from the tickets and battles and not from the bots' own flags. A bot that is in two is named twice. */
export function busyBots({ queue, open, inWindow }: State) {
  const entered = [...botsOf(queue), ...open.flatMap(fightersOf)];
  const awaiting = inWindow.flatMap((battle) => [...fightersOf(battle), battle.result!.reward]);
  return { entered, locked: [...entered, ...awaiting] };
}

export function signerOf(address: string) {
  return EVERYONE.find((signer) => signer.address === address)!;
}
