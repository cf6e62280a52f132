import { type Address, type ContractFunctionReturnType, type Hex, keccak256, concat, zeroHash } from "viem";
import { getContractEvents } from "viem/actions";
import { lookup } from "#rules";
import { type Connection, pinned, type Target, type Views, viewsOf } from "../connection.ts";
import { cupsAbi } from "../generated/cups-abi.ts";
import { KNOWN_REFEREES } from "../generated/referees.ts";
import { unlessHidden } from "../hidden.ts";
import type { Pulse } from "../model/arena.ts";
import { readInChunks, readPages } from "../paging.ts";
import { type Cup, CUP_STATUSES, type CupEntry } from "./cup.ts";
import { cupsOf, MAX_CUP_NOTICE_SECONDS } from "./terms.ts";
import { cupSeedOf, openedEntryOf, termsFrom } from "./words.ts";

/** A full cup with a full list of guests takes about 700,000 gas to read. */
const CUPS_A_CALL = 10;
const RUNNING_A_CALL = 500n;

type CupView = ContractFunctionReturnType<typeof cupsAbi, "view", "cupsOf">[1][number];

/** A cup as it was in a block of this time. */
export interface SeenCup extends Cup {
  readonly seenAt: number;
}

export class NoSuchCupError extends RangeError {
  override readonly name = "NoSuchCupError";

  constructor(id: number) {
    super(`There is no cup ${id}.`);
  }
}

export function onCups({ deployment, blockNumber }: Connection): Target<typeof cupsAbi> {
  return { address: cupsOf(deployment).address, abi: cupsAbi, blockNumber };
}

export const cupsView: Views<typeof cupsAbi> = viewsOf(onCups);

function cupFrom({ deployment, hidden }: Connection, id: number, view: CupView): Cup {
  const { progress, league, randomness } = view;
  const status = lookup(CUP_STATUSES, progress.status - 1, "status of a cup");
  const entries = view.entries.map(({ entrant, sealedIn, word }, place): CupEntry => {
    const entered = { entrant, sealedIn: Number(sealedIn) };
    if (((progress.opened >> BigInt(place)) & 1n) === 0n) return { ...entered, state: "sealed", seal: word };
    return { ...entered, ...openedEntryOf(BigInt(word), league.squadSize) };
  });
  // A round that is recorded after its cup was given up decides nothing.
  const hasSeed = randomness !== zeroHash && status !== "called-off";
  return {
    ...termsFrom(view.terms, KNOWN_REFEREES[league.codeHash] ?? "unverified"),
    title: unlessHidden(hidden, { text: view.terms.title, author: progress.host, cup: id }),
    id,
    host: progress.host,
    status,
    timelockRound: Number(view.timelockRound),
    entries,
    openingEndsAt: progress.openingEndsAt || undefined,
    drawn: progress.drawn,
    seedRound: Number(progress.seedRound) || undefined,
    seed: hasSeed ? cupSeedOf(deployment, id, randomness) : undefined,
    verdicts: Array.from({ length: progress.judged }, (_, fight) =>
      Number((progress.verdicts >> BigInt(3 * fight)) & 7n),
    ),
    champion: status === "won" ? entries[progress.champion]?.entrant : undefined,
    endedAt: progress.endedAt || undefined,
  };
}

/** Those that do not exist are left out. It needs no logs. */
export function readCups(connection: Connection, ids: readonly number[]): Promise<SeenCup[]> {
  return readInChunks(connection, ids, CUPS_A_CALL, async (atBlock, chunk) => {
    const [seenAt, views] = await cupsView("cupsOf")(atBlock, chunk);
    return chunk.flatMap((id, at) => {
      const view = lookup(views, at, "cup");
      return view.progress.status === 0 ? [] : [{ ...cupFrom(connection, id, view), seenAt }];
    });
  });
}

export async function readCup(connection: Connection, id: number): Promise<SeenCup> {
  const [cup] = await readCups(connection, [id]);
  if (!cup) throw new NoSuchCupError(id);
  return cup;
}

/** A page of cups, newest first, for when no indexer is at hand. For the next page, pass the last one's id. */
export async function readNewestCups(
  connection: Connection,
  { before = Infinity, limit = 20 }: { readonly before?: number | undefined; readonly limit?: number | undefined } = {},
): Promise<SeenCup[]> {
  const atBlock = await pinned(connection);
  const newest = Math.min(before - 1, await cupsView("cupCount")(atBlock));
  const ids = Array.from({ length: Math.min(limit, newest) }, (_, offset) => newest - offset);
  return readCups(atBlock, ids);
}

interface RunningCup {
  readonly id: number;
  /** Nobody has work in it before this time. */
  readonly dueAt: number;
}

/** The cups that have two entries or more and have not ended, the soonest due first. No other can need a keeper. */
export async function readRunningCups(connection: Connection): Promise<RunningCup[]> {
  const running = await readPages(connection, (atBlock, cursor) =>
    cupsView("running")(atBlock, cursor, RUNNING_A_CALL),
  );
  return running.sort((a, b) => a.dueAt - b.dueAt || a.id - b.id);
}

/** Every cup that may still take or open an entry, among others. It reads all that were hosted in the last weeks. */
export async function readRecentAndRunningCups(connection: Connection): Promise<SeenCup[]> {
  const atBlock = await pinned(connection);
  const recent: SeenCup[] = [];
  // Each older cup was hosted before this one closed, so it has closed too, and matters only if it is running.
  const endsSearch = ({ id, closesAt, seenAt }: SeenCup): boolean =>
    id === 1 || closesAt + MAX_CUP_NOTICE_SECONDS < seenAt;
  let page: SeenCup[];
  do {
    page = await readNewestCups(atBlock, { before: recent.at(-1)?.id });
    recent.push(...page);
  } while (page.length > 0 && !page.some(endsSearch));
  const older = (await readRunningCups(atBlock)).flatMap(({ id }) => (id < (recent.at(-1)?.id ?? 0) ? id : []));
  return [...recent, ...(await readCups(atBlock, older))];
}

/** Pots, refunds and pay for work that an account can withdraw. It is apart from its credit in the arena. */
export function readCupCredit(connection: Connection, account: Address): Promise<bigint> {
  return cupsView("creditOf")(connection, account);
}

/**
 * The ciphertext of each sealed entry, by its place. It asks for one entrant's logs in one block at a time, which Cups
 * keeps few, so that nobody can flood a reply.
 */
export async function readCiphertexts({ client, deployment }: Connection, cup: Cup): Promise<Map<number, Hex>> {
  const filter = { address: cupsOf(deployment).address, abi: cupsAbi, eventName: "CupEntered", strict: true } as const;
  const ciphertexts = new Map<number, Hex>();
  for (const [place, entry] of cup.entries.entries()) {
    if (entry.state !== "sealed") continue;
    const { entrant, seal, sealedIn } = entry;
    const range = { fromBlock: BigInt(sealedIn), toBlock: BigInt(sealedIn) };
    const logs = await getContractEvents(client, { ...filter, ...range, args: { cupId: cup.id, entrant } });
    const log = logs.findLast(({ args }) => args.seal === seal);
    // A node that lags or has pruned gives no logs and no error. Taken for a bad seal, that would put the entrant out.
    if (!log) throw new Error(`The node has no log of ${entrant}'s entry to cup ${cup.id}, in block ${sealedIn}.`);
    ciphertexts.set(place, log.args.ciphertext);
  }
  return ciphertexts;
}

/** Has Cups make the one call with which `readLens` takes the arena's pulse, and adds its own digest to that. */
export async function readPulseThroughCups(
  connection: Connection,
  account: Address,
  readLens: (connection: Connection) => Promise<Pulse>,
): Promise<Pulse> {
  let ofCups: Hex = "0x";
  // viem's `readContract` uses a client's own `call` action, if it has one.
  const call = async ({ to, data }: { to: Address; data: Hex }): Promise<{ data: Hex }> => {
    const [, digest, answer] = await cupsView("pulse")(connection, account, to, data);
    ofCups = digest;
    return { data: answer };
  };
  const pulse = await readLens({ ...connection, client: Object.assign({ ...connection.client }, { call }) });
  return { ...pulse, digest: keccak256(concat([pulse.digest, ofCups])) };
}
