import type { Address } from "viem";
import { getBlock } from "viem/actions";
import {
  createLinkSecret,
  cupLinkOf,
  type CupPlan,
  cupTermsOf,
  hostCupCall,
  hostedCupId,
  linkKeyOf,
  MAX_CUP_NOTICE_SECONDS,
  readCup,
  toJson,
} from "#client";
import { readTextFile } from "../../input.ts";
import { sendAlone } from "../../send.ts";
import { type SigningFlags, siteUrlOf } from "../../settings.ts";
import { type SigningNetwork, openCupsToSign } from "./open.ts";
import { parseGuests } from "./files.ts";
import { cupJson, cupText } from "./show.ts";

export interface CreateFlags
  extends SigningFlags, Pick<CupPlan, "league" | "title" | "places" | "generation" | "stake" | "prize"> {
  /** Seconds. */
  readonly closesIn: number;
  readonly ownBots?: boolean;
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
async function closingTime({ client }: SigningNetwork, closesIn: number): Promise<number> {
  const blockTime = Number((await getBlock(client)).timestamp);
  return Math.min(Math.max(blockTime, Math.floor(Date.now() / 1000)) + closesIn, blockTime + MAX_CUP_NOTICE_SECONDS);
}

function linkTo(site: string | undefined, id: number, secret: string | undefined): string | undefined {
  if (site !== undefined) return cupLinkOf(site, id, secret);
  return secret && `${id}#key=${secret}`;
}

export async function createCup(flags: CreateFlags): Promise<void> {
  const site = flags.site === undefined ? undefined : siteUrlOf(flags.site, "--site");
  const guests = flags.guests === undefined ? [] : await guestsIn(flags.guests);
  const network = await openCupsToSign(flags);
  const { deployment, connection, wallet } = network;
  const secret = flags.link ? createLinkSecret() : undefined;
  const terms = cupTermsOf(deployment, {
    ...flags,
    guests,
    closesAt: await closingTime(network, flags.closesIn),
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
