import type { Hex } from "viem";
import {
  changeEntryCall,
  type CupPick,
  cupRightsOf,
  enterCupCall,
  ether,
  openEntryCall,
  priceOfEntry,
  readBotsOf,
  readCup,
  sealEntry,
  type SeenCup,
  waitForCup,
} from "#client";
import { located, parseJson, readTextFile } from "../../input.ts";
import { sendAlone } from "../../send.ts";
import type { SigningFlags } from "../../settings.ts";
import { confirm } from "../../terminal.ts";
import { cupNamed, type SigningNetwork, openCupsToSign } from "./open.ts";
import { type Lineup, parseLineup, pickOf } from "./files.ts";
import { advanceCup, sendUnlessOvertaken } from "./run.ts";
import { printCup } from "./show.ts";

export interface EnterFlags extends SigningFlags {
  readonly build?: readonly string[];
  readonly bot?: readonly string[];
  readonly fleeBelow?: string;
  readonly defendBelow?: string;
  readonly lineup?: string;
  readonly wait?: boolean;
}

const BARS = {
  closed: "takes no more entries",
  full: "is full",
  "not-invited": "is for its guests, and this key is not among them",
} as const;

async function lineupOf({ lineup, build: builds, bot, fleeBelow, defendBelow }: EnterFlags): Promise<Lineup> {
  if (lineup !== undefined) return readTextFile(lineup, (text) => parseLineup(parseJson(text)));
  const bots = bot?.flatMap((ids) => ids.replaceAll("#", "").split(","));
  return located("The lineup", () => parseLineup({ builds, bots, fleeBelow, defendBelow }));
}

/** It asks for all the account's bots, so the node does not learn which were picked. */
async function requireOwned({ connection }: SigningNetwork, { entrant, squad }: CupPick): Promise<void> {
  const owned = (await readBotsOf(connection, entrant)).map(({ id }) => id);
  const alien = squad.find(({ id }) => id !== undefined && !owned.includes(id));
  if (alien) throw new Error(`${entrant} does not own bot #${alien.id}, so the entry would be out.`);
}

/** Where all entrants do this, a cup that fills early need not wait for its timelock. */
async function openOnceClosed(network: SigningNetwork, id: number, secret: Hex, fromBlock: bigint): Promise<void> {
  const { connection, deployment, wallet } = network;
  const cup = await waitForCup(connection, id, { stages: ["sealed", "opening", "drawing", "judging"], fromBlock });
  if (cupRightsOf(deployment, cup, wallet.account.address, cup.seenAt).openOwn)
    await sendUnlessOvertaken(network, cup, openEntryCall(deployment, cup, secret));
}

/** Whether the account is in the cup already. It throws if it can neither enter nor change its entry. */
function isChanging({ deployment, wallet }: SigningNetwork, cup: SeenCup): boolean {
  const { barred, change } = cupRightsOf(deployment, cup, wallet.account.address, cup.seenAt);
  if (barred === undefined || change) return change;
  throw new Error(`Cup ${cup.id} ${barred === "entered" ? "has closed, so your entry cannot change" : BARS[barred]}.`);
}

export async function enterCup(name: string, flags: EnterFlags): Promise<void> {
  const { id, secret: linkSecret } = cupNamed(name);
  const lineup = await lineupOf(flags);
  const network = await openCupsToSign(flags);
  const { connection, deployment, wallet } = network;
  const cup = await readCup(connection, id);
  const changes = isChanging(network, cup);
  const pick = { ...pickOf(cup, lineup), entrant: wallet.account.address, linkSecret };
  if (cup.format === "own-bots") await requireOwned(network, pick);
  const entry = await sealEntry(deployment, cup, pick);
  if (!changes && cup.stake > 0n)
    await confirm(`Pay ${ether(priceOfEntry(deployment, cup))}, with a stake of ${ether(cup.stake)}?`, flags);
  const { blockNumber } = await sendAlone(wallet, (changes ? changeEntryCall : enterCupCall)(deployment, cup, entry));
  console.error(`The entry of ${pick.entrant} is ${changes ? "changed" : "sealed"}. It will open by itself.`);
  if (!flags.wait) return printCup(deployment, await readCup({ ...connection, blockNumber }, id), flags);

  await openOnceClosed(network, id, entry.secret, blockNumber);
  await advanceCup(network, id, { ...flags, defersToKeepers: true });
}
