import { type Address, parseEventLogs, zeroAddress } from "viem";
import { getLogs } from "viem/actions";
import {
  arenaAbi,
  type Battle,
  type Bot,
  botsAbi,
  readBattles,
  readBots,
  readCredit,
  readKeeper,
  readOverview,
  readPrices,
  readQueue,
} from "#client";
import type { Entrant } from "#rules";
import {
  admin,
  arena,
  connection,
  deployment,
  freshArena,
  KEEPERS,
  lens,
  players,
  stranger,
  TERMS,
} from "../support/arena.ts";
import { checkpoint, ethers } from "../support/chain.ts";
import { former } from "../support/former.ts";
import { listed, range } from "../support/play.ts";
import { writeBot, writeHeat } from "../support/storage.ts";

export const OWNERS = players.slice(0, 5);
export const EVERYONE = [...OWNERS, ...KEEPERS, stranger, admin];

const FORMER_BOTS_EACH = 3;
const FORMER_IDS = range(1, FORMER_BOTS_EACH * OWNERS.length);
const formerConnection = {
  ...connection,
  deployment: {
    ...deployment,
    parameters: { ...TERMS, version: 1 },
    contracts: { ...deployment.contracts, ...former.addresses },
  },
};

/** A fresh arena whose owners have bots to bring over: each has a veteran, and one has a bot that is locked. */
export async function setStage() {
  await freshArena();
  for (const [index, owner] of OWNERS.entries()) {
    await former.arena
      .connect(owner)
      .buyStarters(FORMER_BOTS_EACH, { value: BigInt(FORMER_BOTS_EACH) * TERMS.starterPrice });
    await former.bots.connect(owner).setApprovalForAll(arena, true);
    const veteran = FORMER_BOTS_EACH * index + 1;
    await writeBot(veteran, { genes: 0x1234050 + 2 * index, wins: index + 1, losses: 2 }, former.arena);
    await writeHeat(veteran, index + 6, undefined, former.arena);
  }
  await former.arena.connect(OWNERS[0]).enter(0, [2], 0, { value: TERMS.entryFee });
  return checkpoint();
}

async function eventsSince(fromBlock: bigint) {
  const logs = await getLogs(connection.client, {
    address: [deployment.contracts.arena, deployment.contracts.bots],
    fromBlock,
  });
  return parseEventLogs({ abi: [...arenaAbi, ...botsAbi], logs });
}

/** What the chain does not show at one block, and so is carried from one state to the next. */
interface Past {
  readonly block: bigint;
  readonly events: Awaited<ReturnType<typeof eventsSince>>;
  /** For each bot that is entered: the fee in force when it was first seen so. */
  readonly feeAtEntry: ReadonlyMap<number, bigint>;
  /** When the last pause ended. */
  readonly resumedAt: number;
}

/** All that the arena holds, at the latest block. No action both enters a bot and moves the clock. */
export async function observe(past: Past = { block: 0n, events: [], feeAtEntry: new Map(), resumedAt: 0 }) {
  const block = BigInt(await ethers.provider.getBlockNumber());
  const atBlock = { ...connection, blockNumber: block };
  const overview = await readOverview(atBlock);
  const [bots, formerBots, waiting, battles, disputable, prices, credits, keepers, balance, events] = await Promise.all(
    [
      readBots(atBlock, range(1, overview.botCount)),
      readBots({ ...formerConnection, blockNumber: block }, FORMER_IDS),
      readQueue(atBlock),
      readBattles(atBlock, range(1, overview.battleCount)),
      listed(lens.disputableBattles, 5),
      readPrices(atBlock),
      Promise.all(EVERYONE.map(({ address }) => readCredit(atBlock, address as Address))),
      Promise.all(KEEPERS.map(({ address }) => readKeeper(atBlock, address as Address))),
      ethers.provider.getBalance(arena),
      block > past.block ? eventsSince(past.block + 1n) : [],
    ],
  );
  const open = battles.filter(({ status }) => status === "open");
  const inWindow = battles.filter(({ result }) => result && overview.time < result.finalAt);
  const entered = bots.filter((bot) => bot.entered);
  const feeAtEntry = new Map(entered.map(({ id }) => [id, past.feeAtEntry.get(id) ?? prices.inForce.entryFee]));
  return {
    ...{
      ...overview,
      bots,
      formerBots,
      waiting,
      battles,
      open,
      inWindow,
      disputable,
      prices,
      credits,
      keepers,
      balance,
    },
    openBattleCount: Number(await arena.openBattleCount()),
    pulse: (await lens.pulse(zeroAddress, true)).digest,
    balances: await Promise.all(OWNERS.map((owner) => arena.botCountOf(owner))),
    resumedAt: events.some(({ eventName }) => eventName === "Unpaused") ? overview.time : past.resumedAt,
    ...{ block, events: [...past.events, ...events], feeAtEntry },
  };
}

export type State = Awaited<ReturnType<typeof observe>>;

type Event = State["events"][number];

/** The arguments of every event of this name so far. */
export function history<Name extends Event["eventName"]>({ events }: State, name: Name) {
  return events.filter(({ eventName }) => eventName === name).map(({ args }) => args) as Extract<
    Event,
    { eventName: Name }
  >["args"][];
}

export function isAlive({ owner }: Bot) {
  return owner !== zeroAddress;
}

function botsOf(entrants: readonly Entrant[]) {
  return entrants.flatMap(({ squad }) => squad.map(({ id }) => id));
}

/** The tickets that paid for a battle. */
export function ticketsOf({ echo, tickets }: Battle) {
  return echo ? [tickets[0]] : tickets;
}

export function fightersOf({ entrants }: Battle) {
  return botsOf(entrants);
}

export function rewardsOf(battles: readonly Battle[]) {
  return battles.flatMap(({ result }) => result?.reward || []);
}

/** Who is busy, found from the tickets and battles and not from the bots' own flags. A bot that is in two tickets is named twice. */
export function busyBots({ waiting, open, inWindow }: State) {
  const entered = [...botsOf(waiting), ...open.flatMap(fightersOf)];
  const awaiting = [...inWindow.flatMap(fightersOf), ...rewardsOf(inWindow)];
  return { entered, locked: [...entered, ...awaiting.filter((id) => !entered.includes(id))] };
}

export function signerOf(address: string) {
  return EVERYONE.find((signer) => signer.address === address)!;
}
