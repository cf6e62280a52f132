// Each export works out the calls that an admin command makes. `perform` then sends or prints them.
import { type Address, zeroAddress } from "viem";
import {
  abilitiesOf,
  arenaCall,
  type Call,
  claimedRules,
  type Connection,
  ether,
  type Prices,
  readCredit,
  readCupCredit,
  readKeeper,
  readOverview,
  readPrices,
  withdrawCupCreditCall,
} from "#client";
import { addressOf, NeedsPersonError, releasedRulesAt, type SigningWallet } from "#node";
import type { SigningFlags } from "../../settings.ts";
import { warn } from "../../terminal.ts";
import { comingPrices, isLieCheap, overridden, priceChanges, unsoundness } from "../../terms.ts";
import { checkReferee, deployReferee, leagueNamed } from "./referee.ts";

export interface AdminFlags extends SigningFlags, Partial<Prices> {
  readonly cancel?: boolean;
  readonly cups?: boolean;
  readonly printCall?: boolean;
  readonly amount?: bigint;
  readonly to?: string;
}

export interface Context extends Connection {
  /** The command's one argument, or "". */
  readonly argument: string;
  readonly flags: AdminFlags;
  /** There is none when the call is only printed. */
  readonly wallet: SigningWallet | undefined;
}

export interface Intent {
  readonly call: Call;
  /** What is true once it is mined. */
  readonly outcome: string;
  /** Asked first, where the call cannot be undone. */
  readonly question?: string;
}

function signerOf({ wallet }: Context, missing: string): Address {
  if (wallet) return wallet.account.address;
  throw new NeedsPersonError(`With --print-call there is no signer to take it from, so give ${missing}.`);
}

function receiverOf(context: Context): Address {
  return context.flags.to === undefined ? signerOf(context, "--to") : addressOf(context.flags.to);
}

export function admitKeeper({ deployment, argument }: Context): Intent {
  const keeper = addressOf(argument);
  const outcome = `${keeper} is a keeper. It can work once its bond is ${ether(deployment.parameters.bond)}.`;
  return { call: arenaCall(deployment, "admitKeeper", [keeper]), outcome };
}

export function removeKeeper({ deployment, argument }: Context): Intent {
  const keeper = addressOf(argument);
  return { call: arenaCall(deployment, "removeKeeper", [keeper]), outcome: `${keeper} is no longer a keeper.` };
}

export async function postBond(context: Context): Promise<Intent> {
  const { deployment, argument, flags } = context;
  const keeper = argument ? addressOf(argument) : signerOf(context, "the keeper's address");
  const { admitted, bond } = await readKeeper(context, keeper);
  if (!admitted) {
    throw new NeedsPersonError(`${keeper} is not a keeper. The admin must first run \`arena admin keeper admit\`.`);
  }
  const amount = flags.amount ?? deployment.parameters.bond - bond;
  if (amount <= 0n) {
    throw new NeedsPersonError(`There is nothing to post: the bond of ${keeper} is ${ether(bond)}. Give an --amount.`);
  }
  const outcome = `The bond of ${keeper} is now ${ether(bond + amount)}.`;
  return { call: arenaCall(deployment, "postBond", [keeper], amount), outcome };
}

export async function withdrawBond(context: Context): Promise<Intent> {
  const to = receiverOf(context);
  const amount = context.flags.amount ?? (await readKeeper(context, signerOf(context, "--amount"))).bond;
  if (amount === 0n) throw new NeedsPersonError("There is no bond to withdraw. Check that the key is the keeper's.");
  return {
    call: arenaCall(context.deployment, "withdrawBond", [amount, to]),
    outcome: `Sent ${ether(amount)} to ${to}.`,
  };
}

/** A Referee whose code this version does not know must first pass the check. */
async function rulesAt({ client, flags }: Context, address: Address): Promise<string> {
  const released = await releasedRulesAt(client, address);
  if (released) return released;
  const { rules, told } = await checkReferee(client, address, flags);
  // Standard output may be for the call's JSON.
  console.error(told);
  return `unverified ${rules}`;
}

async function newReferee({ wallet, argument }: Context): Promise<Address> {
  const league = leagueNamed(argument);
  if (wallet) return deployReferee(wallet, league);
  throw new NeedsPersonError(
    `The call needs a Referee's address. Get one, with any funded key, from \`arena admin league deploy ${league.rules}\`.`,
  );
}

export async function addLeague(context: Context): Promise<Intent> {
  const named = /^0x/i.test(context.argument) ? addressOf(context.argument) : undefined;
  const rules = named ? await rulesAt(context, named) : leagueNamed(context.argument).rules;
  const { leagues } = await readOverview(context);
  const existing = leagues.find((league) => (league.open || league.opensAt) && league.rules === rules);
  if (existing)
    throw new NeedsPersonError(`League ${existing.id} already plays ${claimedRules(existing)}. Close it first.`);
  const call = arenaCall(context.deployment, "addLeague", [named ?? (await newReferee(context))]);
  const { priceNotice } = context.deployment.parameters;
  const notice = abilitiesOf(context.deployment).announceLeagues ? ` It opens after a notice of ${priceNotice} s.` : "";
  return { call, outcome: `League ${leagues.length} plays ${claimedRules({ rules })}.${notice}` };
}

export function closeLeague({ deployment, argument }: Context): Intent {
  return {
    call: arenaCall(deployment, "closeLeague", [Number(argument)]),
    question: `Close league ${argument} for good?`,
    outcome: `League ${argument} is closed. Its waiting tickets can still be started, or leave.`,
  };
}

export async function announcePrices(context: Context): Promise<Intent> {
  const { deployment, flags } = context;
  if (!abilitiesOf(deployment).changePrices) throw new NeedsPersonError("This arena's prices are fixed for good.");
  const schedule = await readPrices(context);
  const prices = overridden(schedule.inForce, flags);
  const [changes, isComing] = [priceChanges(schedule.inForce, prices), comingPrices(schedule) !== undefined];
  if (changes.length === 0 && !isComing)
    throw new NeedsPersonError("These prices are in force, and no change is coming.");
  const danger = unsoundness({ ...deployment.parameters, ...prices });
  if (danger) throw new NeedsPersonError(`These prices are unsafe: ${danger}`);
  if (isLieCheap({ ...deployment.parameters, ...prices })) {
    warn(
      `Four such fees exceed the slash of ${ether(deployment.parameters.slash)}, so a lie would cost less than its battle is worth.`,
    );
  }
  const outcome = [
    ...(isComing ? ["The change that was coming is called off."] : []),
    ...(changes.length > 0 ? [`In ${deployment.parameters.priceNotice} s, prices change: ${changes.join(", ")}.`] : []),
  ];
  return { call: arenaCall(deployment, "announcePrices", [prices]), outcome: outcome.join("\n") };
}

export function pause({ deployment }: Context): Intent {
  return {
    call: arenaCall(deployment, "pause", []),
    outcome: "The arena is paused. Leaving, settling, disputing and withdrawing go on.",
  };
}

export function unpause({ deployment }: Context): Intent {
  return { call: arenaCall(deployment, "unpause", []), outcome: "The arena is open again." };
}

export async function withdrawEarnings(context: Context): Promise<Intent> {
  const [to, { earnings }] = [receiverOf(context), await readOverview(context)];
  return {
    call: arenaCall(context.deployment, "withdrawEarnings", [to]),
    outcome: `Sent ${ether(earnings)} to ${to}.`,
  };
}

/** The arena and Cups each keep a credit, and each takes a transaction. */
export async function withdrawCredit(context: Context): Promise<Intent[]> {
  const { deployment, wallet, flags } = context;
  const to = receiverOf(context);
  const inArena = wallet ? await readCredit(context, wallet.account.address) : 0n;
  const inCups = wallet && deployment.cups ? await readCupCredit(context, wallet.account.address) : 0n;
  const fromArena = { call: arenaCall(deployment, "withdraw", [to]), outcome: `Sent ${ether(inArena)} to ${to}.` };
  if (inCups === 0n && !flags.cups) return [fromArena];
  const fromCups = {
    call: withdrawCupCreditCall(deployment, to),
    outcome: `Sent ${ether(inCups)} from cups to ${to}.`,
  };
  return inArena === 0n || flags.cups ? [fromCups] : [fromArena, fromCups];
}

export function offerAdmin({ deployment, argument }: Context): Intent {
  const next = addressOf(argument);
  const outcome = `${next} becomes the admin when it runs \`arena admin handover accept\`, or sends that call.`;
  return { call: arenaCall(deployment, "transferOwnership", [next]), outcome };
}

export function acceptAdmin({ deployment }: Context): Intent {
  return { call: arenaCall(deployment, "acceptOwnership", []), outcome: "The admin role has moved." };
}

export function cancelOffer({ deployment }: Context): Intent {
  return {
    call: arenaCall(deployment, "transferOwnership", [zeroAddress]),
    outcome: "The admin role is no longer on offer.",
  };
}

export async function renounceAdmin(context: Context): Promise<Intent> {
  const { earnings, paused } = await readOverview(context);
  if (!paused) throw new NeedsPersonError("Pause the arena first: with no admin, nobody could pause it or withdraw.");
  if (earnings > 0n) throw new NeedsPersonError(`Withdraw the earnings of ${ether(earnings)} first, or they are lost.`);
  return {
    call: arenaCall(context.deployment, "renounceOwnership", []),
    question: "Give up the admin role, and leave the arena paused for good?",
    outcome: "The arena has no admin, and stays paused.",
  };
}
