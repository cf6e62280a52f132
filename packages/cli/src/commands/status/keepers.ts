import { type Address, zeroAddress } from "viem";
import { getBalance, getContractEvents } from "viem/actions";
import {
  arenaView,
  type Connection,
  ether,
  type Keeper,
  onArena,
  readCredit,
  readCupCredit,
  readKeeper,
} from "#client";

/** In an older arena anyone can become a worker, so that list has no bound of its own. */
const MOST_WORKERS = 50;

export interface KeeperStatus extends Keeper {
  readonly address: Address;
  /** What it has for gas. */
  readonly balance: bigint;
  /** In the arena and in cups together. */
  readonly credit: bigint;
}

export interface KeeperList {
  readonly keepers: readonly KeeperStatus[];
  /** Whether every keeper that was ever admitted has been looked at. */
  readonly keepersComplete: boolean;
}

/** The contract has no list of keepers. Its events have, where the endpoint serves so long a range. */
async function everAdmitted(connection: Connection): Promise<Address[] | undefined> {
  const { client, deployment, blockNumber } = connection;
  const events = await getContractEvents(client, {
    ...onArena(connection),
    eventName: "KeeperAdmitted",
    fromBlock: BigInt(deployment.firstBlock),
    toBlock: blockNumber,
    strict: true,
  }).catch(() => undefined);
  return events?.map(({ args }) => args.keeper);
}

/** The first accounts that were admitted, or in an older arena that started or settled a battle. */
async function firstWorkers(connection: Connection): Promise<Address[]> {
  const workers: Address[] = [];
  while (workers.length < MOST_WORKERS) {
    const worker = await arenaView("workerAt")(connection, workers.length + 1);
    if (worker === zeroAddress) break;
    workers.push(worker);
  }
  return workers;
}

/** The accounts that are admitted or have a bond, and those that were asked for. */
export async function listKeepers(connection: Connection, asked: readonly Address[]): Promise<KeeperList> {
  const admitted = await everAdmitted(connection);
  const keepers: KeeperStatus[] = [];
  for (const address of new Set([...asked, ...(admitted ?? (await firstWorkers(connection)))])) {
    const keeper = await readKeeper(connection, address);
    if (!keeper.admitted && keeper.bond === 0n && !asked.includes(address)) continue;
    const balance = await getBalance(connection.client, { address, blockNumber: connection.blockNumber });
    const inCups = connection.deployment.cups ? await readCupCredit(connection, address) : 0n;
    keepers.push({ address, ...keeper, balance, credit: inCups + (await readCredit(connection, address)) });
  }
  return { keepers, keepersComplete: admitted !== undefined };
}

type KeeperNeeds = Pick<KeeperStatus, "bond" | "balance">;

function warningsAbout({ address, admitted, bond, balance }: KeeperStatus, needs: KeeperNeeds): string[] {
  if (!admitted) {
    return [`${address} was suspended or removed, or was never admitted. Admit it, or withdraw any bond that it has.`];
  }
  const lack = `The bond of ${address} lacks ${ether(needs.bond - bond)}. Run \`arena admin bond post ${address}\`.`;
  const funds = `${address} has ${balance === 0n ? "no ether" : `only ${ether(balance)}`} for gas. Send it some.`;
  return [...(bond < needs.bond ? [lack] : []), ...(balance === 0n || balance < needs.balance ? [funds] : [])];
}

export function keeperWarnings({ keepers, keepersComplete }: KeeperList, needs: KeeperNeeds): string[] {
  const hasNone = keepersComplete && !keepers.some(({ admitted }) => admitted);
  return [
    ...(hasNone ? ["There is no keeper. Admit one with `arena admin keeper admit`."] : []),
    ...keepers.flatMap((keeper) => warningsAbout(keeper, needs)),
  ];
}
