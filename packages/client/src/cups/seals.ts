import {
  type Address,
  bytesToHex,
  encodePacked,
  type Hex,
  hexToNumber,
  isAddressEqual,
  padHex,
  slice,
  toHex,
} from "viem";
import { buildProblem, defaultTactics, genesOf, hashWords, type ModuleId } from "#rules";
import type { Connection } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import type { SignedRound } from "../drand/signature.ts";
import { type Cup, entryIndexOf } from "./cup.ts";
import { linkKeyOf, signPass } from "./link.ts";
import { readCiphertexts } from "./reads.ts";
import { cupsOf, type CupTerms, leagueOfCup, timelockRoundOf } from "./terms.ts";

/** What a player brings to a cup. */
export interface CupPick {
  readonly entrant: Address;
  /** The center comes first. Open design reads each one's `modules`, and a cup of own bots its `id`. */
  readonly squad: readonly { readonly id?: number; readonly modules?: readonly ModuleId[] }[];
  /** `defaultTactics` unless given. */
  readonly tactics?: number | undefined;
  /** From the link, for a cup that has one. Its host, and an entrant who changes their entry, need none. */
  readonly linkSecret?: string | undefined;
}

/** What a seal hides. */
export interface Opening {
  /** Genes, or ids of bots. Places beyond the squad are 0. */
  readonly squad: readonly [number, number, number];
  readonly tactics: number;
  readonly salt: Hex;
}

export interface SealedEntry {
  readonly seal: Hex;
  readonly round: number;
  readonly ciphertext: Hex;
  readonly pass: Hex;
  /** 32 bytes that no call sends before closing. They are needed only to open the entry early, so they may be lost. */
  readonly secret: Hex;
}

/** A cup, or the terms of one that the entrant is about to host. */
type Target = Cup | CupTerms;

export function secretOf({ squad, tactics, salt }: Opening): Hex {
  return encodePacked(["uint32", "uint32", "uint32", "uint16", "uint16", "bytes16"], [...squad, tactics, 0, salt]);
}

export function openingOf(secret: Hex): Opening {
  const number = (from: number, bytes: number): number => hexToNumber(slice(secret, from, from + bytes));
  return { squad: [number(0, 4), number(4, 4), number(8, 4)], tactics: number(12, 2), salt: slice(secret, 16, 32) };
}

export function sealOf(deployment: Deployment, id: number, entrant: Address, { squad, tactics, salt }: Opening): Hex {
  const { address } = cupsOf(deployment);
  return hashWords(deployment.chainId, address, id, entrant, ...squad, tactics, padHex(salt, { dir: "right" }));
}

/** Whether a secret opens the entry in this place. A host's may have been sealed before the cup had its id. */
export function opensEntry(deployment: Deployment, cup: Cup, place: number, secret: Hex): boolean {
  const entry = cup.entries[place];
  if (entry?.state !== "sealed") return false;
  const ids = entry.entrant === cup.host ? [cup.id, 0] : [cup.id];
  return ids.some((id) => sealOf(deployment, id, entry.entrant, openingOf(secret)) === entry.seal);
}

function memberOf({ format, generation }: CupTerms, { id, modules }: CupPick["squad"][number]): number {
  if (format === "own-bots") {
    if (id === undefined) throw new RangeError("This cup is for own bots, so each member of the squad needs an id.");
    return id;
  }
  if (!modules) throw new RangeError("This cup is of open design, so each member of the squad needs modules.");
  const problem = buildProblem(modules);
  if (problem) throw new RangeError(problem);
  return genesOf({ generation, modules });
}

/** An illegal entry loses its stake, so all that can be known without the chain is refused here. */
function legalOpening(cup: CupTerms, pick: CupPick): Opening {
  const league = leagueOfCup(cup);
  const { squad, tactics = defaultTactics(league) } = pick;
  if (squad.length !== league.squadSize)
    throw new RangeError(`A ${league.name} squad has ${league.squadSize} in it, not ${squad.length}.`);
  if (!Number.isInteger(tactics) || tactics < 0 || tactics >= league.tacticsCount)
    throw new RangeError(`${league.name} has the tactics 0 to ${league.tacticsCount - 1}, not ${tactics}.`);
  const members = squad.map((member) => memberOf(cup, member));
  if (cup.format === "own-bots" && new Set(members).size < members.length)
    throw new RangeError(`A squad's bots must all differ, and these are ${members.join(", ")}.`);
  const [center = 0, left = 0, right = 0] = members;
  return { squad: [center, left, right], tactics, salt: bytesToHex(crypto.getRandomValues(new Uint8Array(16))) };
}

async function passOf(deployment: Deployment, cup: Target, { entrant, linkSecret }: CupPick): Promise<Hex> {
  if (cup.guests.length > 0) {
    const place = cup.guests.findIndex((guest) => isAddressEqual(guest, entrant));
    if (place < 0) throw new RangeError(`${entrant} is not among this cup's guests.`);
    return toHex(place, { size: 1 });
  }
  if (!cup.linkKey || !("id" in cup)) return "0x";
  if (isAddressEqual(cup.host, entrant) || entryIndexOf(cup, entrant) !== undefined) return "0x";
  if (linkSecret === undefined) throw new RangeError(`Cup ${cup.id} is joined by its link. Ask its host for that.`);
  if (linkKeyOf(linkSecret) !== cup.linkKey) throw new RangeError(`This link's key is not that of cup ${cup.id}.`);
  return signPass(deployment, cup.id, entrant, linkSecret);
}

/**
 * Seals an entry, with no request to anyone. Asking a node about the picked bots would give them away, so their owner is
 * not checked: offer only those of `readBotsOf`.
 */
export async function sealEntry(deployment: Deployment, cup: Target, pick: CupPick): Promise<SealedEntry> {
  const opening = legalOpening(cup, pick);
  const pass = await passOf(deployment, cup, pick);
  const seal = sealOf(deployment, "id" in cup ? cup.id : 0, pick.entrant, opening);
  const [round, secret] = [timelockRoundOf(deployment, cup), secretOf(opening)];
  const { lock } = await import("./timelock.ts");
  return { seal, round, ciphertext: await lock(deployment.drand, round, secret), pass, secret };
}

/** The secret of each sealed entry that the timelock's round opens, by its place. A spoilt or copied seal has none. */
export async function unsealEntries(connection: Connection, cup: Cup, round: SignedRound): Promise<Map<number, Hex>> {
  if (round.round !== cup.timelockRound)
    throw new RangeError(`Cup ${cup.id} is locked to round ${cup.timelockRound}, not ${round.round}.`);
  const { unlock } = await import("./timelock.ts");
  const secrets = new Map<number, Hex>();
  for (const [place, ciphertext] of await readCiphertexts(connection, cup)) {
    const secret = await unlock(round, ciphertext);
    if (secret && opensEntry(connection.deployment, cup, place, secret)) secrets.set(place, secret);
  }
  return secrets;
}
