import type { Address } from "viem";
import { type Bot, checkRecipient, type Connection, nicknameProblem, readNicknameHolders } from "#client";
import { ExplainedError } from "../chain/problems.ts";
import { accountIn, failsChecksum, hasChecksum } from "../site/choices.ts";

export interface Recipient {
  readonly to: Address;
  readonly warnings: readonly string[];
}

const WARNINGS = {
  account: [],
  contract: ["This is a contract, such as a Safe or a smart account. It can hold a bot."],
  unused: ["This address has never been used on this network. A Safe on another network cannot move a bot here."],
};

async function holderOf(connection: Connection, name: string): Promise<Recipient> {
  const to = (await readNicknameHolders(connection, [name])).get(name);
  if (!to) throw new ExplainedError(`No player is called ${name}.`);
  return { to, warnings: ["Names can look alike, and change hands. Check that this is your friend's address."] };
}

function addressIn(text: string): Recipient {
  const to = accountIn(text);
  if (!to) throw new ExplainedError("Enter an address: 0x and 40 hex digits.");
  if (failsChecksum(text, to)) {
    throw new ExplainedError("That address has a typo: its capital letters do not match its checksum.");
  }
  return {
    to,
    warnings: hasChecksum(text) ? [] : ["What you typed has no checksum to catch a typo. Check every digit."],
  };
}

/** Whom a bot may be given to, by address or nickname. It throws the reason why not. */
export async function recipientOf(connection: Connection, typed: string, { id, owner }: Bot): Promise<Recipient> {
  const text = typed.trim();
  const isName = !!connection.deployment.names && nicknameProblem(text) === undefined;
  const { to, warnings } = isName ? await holderOf(connection, text) : addressIn(text);
  if (to === owner) throw new ExplainedError("That is your own address.");
  return { to, warnings: [...warnings, ...WARNINGS[await checkRecipient(connection, owner, to, id)]] };
}
