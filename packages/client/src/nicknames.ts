// Players' nicknames. An arena whose record has no Names contract has none.
import { type Address, encodeFunctionData, getAddress, zeroAddress } from "viem";
import type { Call } from "./calls.ts";
import { type Connection, viewsOf } from "./connection.ts";
import type { Deployment } from "./deployment.ts";
import { namesAbi } from "./generated/abis.ts";
import { unlessHidden } from "./hidden.ts";
import { readInChunks } from "./paging.ts";

const NAMES_A_CALL = 200;

function namesOf({ names }: Pick<Deployment, "names">): Address {
  if (!names) throw new Error("This arena has no names yet. Its operator can add them with `arena deploy --add-cups`.");
  return names;
}

const namesView = viewsOf(({ deployment, blockNumber }) => ({
  address: namesOf(deployment),
  abi: namesAbi,
  blockNumber,
}));

/** Why nobody can have this nickname, as a sentence. Nothing, if it is well formed. */
export function nicknameProblem(name: string): string | undefined {
  if (!/^[\w-]*$/.test(name)) return "A name has only the letters A to Z, digits, _ and -.";
  if (name.length < 3 || name.length > 20) return `A name has from 3 to 20 characters, not ${name.length}.`;
  if (!/^[a-z]/i.test(name)) return "A name begins with a letter.";
  return /(0|^o)x[\da-filo]{4}/i.test(name) ? "A name may not look like an address." : undefined;
}

/** Takes a nickname in place of the sender's last. An empty one only gives that up. */
export function setNicknameCall(deployment: Pick<Deployment, "names">, name: string): Call {
  const to = namesOf(deployment);
  const problem = name === "" ? undefined : nicknameProblem(name);
  if (problem) throw new RangeError(problem);
  return { to, data: encodeFunctionData({ abi: namesAbi, functionName: "setName", args: [name] }), value: 0n };
}

/** By checksummed address. An account with no nickname, or a hidden one, is left out. */
export async function readNicknames(
  connection: Connection,
  accounts: readonly Address[],
): Promise<Map<Address, string>> {
  if (!connection.deployment.names) return new Map();
  const asked = [...new Set(accounts.map((account) => getAddress(account)))];
  const names = await readInChunks(connection, asked, NAMES_A_CALL, namesView("namesOf"));
  const shown = asked.map(
    (author, at) => [author, unlessHidden(connection.hidden, { text: names[at] ?? "", author })] as const,
  );
  return new Map(shown.filter(([, name]) => name !== ""));
}

/** By each name as it was asked for, whatever its case. A name that is free or hidden is left out. */
export async function readNicknameHolders(
  connection: Connection,
  names: readonly string[],
): Promise<Map<string, Address>> {
  if (!connection.deployment.names) return new Map();
  const asked = [...new Set(names)].filter((name) => nicknameProblem(name) === undefined);
  const holders = await readInChunks(connection, asked, NAMES_A_CALL, namesView("holdersOf"));
  const held = asked.map((name, at) => [name, holders[at] ?? zeroAddress] as const);
  return new Map(
    held.filter(([text, author]) => author !== zeroAddress && unlessHidden(connection.hidden, { text, author })),
  );
}
