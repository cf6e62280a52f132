import type { Address } from "viem";
import { getBlock } from "viem/actions";
import {
  createLinkSecret,
  cupLinkOf,
  cupTermsOf,
  hostCupCall,
  hostedCupId,
  linkKeyOf,
  MAX_CUP_NOTICE_SECONDS,
  readCup,
  toJson,
} from "#client";
import { readTextFile } from "../../input.ts";
import { sendAlone } from "../admin/send.ts";
import { type Desk, openDesk, type SigningFlags } from "./desk.ts";
import { parseGuests } from "./files.ts";
import { cupJson, cupText } from "./show.ts";

export interface CreateFlags extends SigningFlags {
  readonly league: string;
  readonly title?: string;
  readonly places?: number;
  /** Seconds. */
  readonly closesIn: number;
  readonly ownBots?: boolean;
  readonly generation?: number;
  readonly stake?: bigint;
  readonly prize?: bigint;
  readonly payFees?: boolean;
  readonly guests?: string;
  readonly link?: boolean;
  readonly site?: string;
}

async function guestsIn(path: string): Promise<readonly Address[]> {
  const { guests, notes } = await readTextFile(path, parseGuests);
  for (const note of notes) console.error(`note: ${note}`);
  return guests;
}

/** A quiet chain's newest block may be old, and a local chain's clock may have been moved ahead. */
async function closingTime({ client }: Desk, closesIn: number): Promise<number> {
  const blockTime = Number((await getBlock(client)).timestamp);
  return Math.min(Math.max(blockTime, Math.floor(Date.now() / 1000)) + closesIn, blockTime + MAX_CUP_NOTICE_SECONDS);
}

function linkTo(site: string | undefined, id: number, secret: string | undefined): string | undefined {
  if (site !== undefined) return cupLinkOf(site, id, secret);
  return secret && `${id}#key=${secret}`;
}

export async function createCup(flags: CreateFlags): Promise<void> {
  const { league, title, places, generation, stake, prize, site } = flags;
  if (site !== undefined && !/^https?:\/\/[^\s#?]+$/.test(site))
    throw new Error("--site takes the address of the arena's page, such as https://arena.example.");
  const guests = flags.guests === undefined ? [] : await guestsIn(flags.guests);
  const desk = await openDesk(flags);
  const { deployment, connection, wallet } = desk;
  const secret = flags.link ? createLinkSecret() : undefined;
  const terms = cupTermsOf(deployment, {
    league,
    title,
    places,
    generation,
    stake,
    prize,
    guests,
    closesAt: await closingTime(desk, flags.closesIn),
    format: flags.ownBots ? "own-bots" : "open-design",
    hostPaysFees: flags.payFees,
    linkKey: secret === undefined ? undefined : linkKeyOf(secret),
  });
  // Before sending, so that the key outlives a run that is cut off while it waits for the receipt.
  if (secret) console.error(`The link's key is ${secret}. It is stored nowhere, so keep the link.`);
  const receipt = await sendAlone(wallet, hostCupCall(deployment, terms));
  const cup = await readCup({ ...connection, blockNumber: receipt.blockNumber }, hostedCupId(deployment, receipt));
  const link = linkTo(site, cup.id, secret);
  if (flags.json) return console.log(toJson({ ...cupJson(deployment, cup), link: link ?? null }));
  console.log(cupText(deployment, cup));
  if (link) console.log(`\nInvite players with ${site ? link : `arena cup enter '${link}'`}`);
}
