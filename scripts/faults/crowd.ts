import { type Hex, parseGwei } from "viem";
import { type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { getTransactionCount, sendRawTransaction } from "viem/actions";
import { enterCall, type TicketMode } from "#client";
import { FOURSOME, NEWEST_LEAGUES, lookup } from "#rules";
import { playerKey } from "#node";
import { buy, chainTime, fillCup, hostCup, player, type World } from "#local";

/** Above any base fee that a fault run sets. */
const ENTRY_FEES = { gas: 300_000n, maxFeePerGas: parseGwei("1000"), maxPriorityFeePerGas: 1n };

/** A battle to enter for: a league's id for a live one, or a league to fight echoes in. */
export type Booking = number | { readonly echoesOf: number };

interface Player {
  readonly account: PrivateKeyAccount;
  readonly firstNonce: number;
  /** Its signed entries, each with the number of the battle that it is for. */
  readonly entries: readonly { readonly battle: number; readonly signed: Hex }[];
}

/** Four players, with the bots and the signed entries for a list of battles. */
export interface Crowd {
  /** Sends the entries of the first `battles` that the chain lacks, as it does again after a reorg. */
  enter(battles: number): Promise<void>;
}

/** Every player enters a live battle, and they take turns against echoes. */
async function createPlayer(world: World, seat: number, bookings: readonly Booking[]): Promise<Player> {
  const { deployment, node } = world;
  const tickets = bookings.flatMap((booking, battle): { battle: number; league: number; mode: TicketMode }[] => {
    if (typeof booking === "number") return [{ battle, league: booking, mode: "live" }];
    return battle % FOURSOME === seat ? [{ battle, league: booking.echoesOf, mode: "now" }] : [];
  });
  const sizeOf = (league: number): number => lookup(NEWEST_LEAGUES, league, "league").squadSize;
  const key = playerKey(`crowd ${seat + 1}`);
  const wallet = await world.fundedWallet(key);
  const botCount = tickets.reduce((sum, { league }) => sum + sizeOf(league), 0);
  const bots = await buy(world, wallet, botCount);
  const account = privateKeyToAccount(key);
  const firstNonce = await getTransactionCount(node, account);
  const entries = tickets.map(async ({ battle, league, mode }, place) => {
    const squad = bots.splice(0, sizeOf(league));
    const call = enterCall(deployment, { league, squad, mode });
    const transaction = { ...call, ...ENTRY_FEES, chainId: deployment.chainId, nonce: firstNonce + place };
    return { battle, signed: await account.signTransaction(transaction) };
  });
  return { account, firstNonce, entries: await Promise.all(entries) };
}

/** The node must still mine at once. */
export async function createCrowd(world: World, bookings: readonly Booking[]): Promise<Crowd> {
  const players: Player[] = [];
  for (let seat = 0; seat < FOURSOME; seat++) players.push(await createPlayer(world, seat, bookings));
  return {
    async enter(battles) {
      for (const { account, firstNonce, entries } of players) {
        const sent = await getTransactionCount(world.node, { address: account.address, blockTag: "pending" });
        for (const { signed } of entries.slice(sent - firstNonce).filter(({ battle }) => battle < battles)) {
          await sendRawTransaction(world.node, { serializedTransaction: signed });
        }
      }
    },
  };
}

/** Seconds from the start of a run, so that each cup meets other faults. */
export const CUP_CLOSINGS = [60, 120, 180];
const CUP_PLACES = 5;

/** A full cup of sealed entries for each closing time, in the leagues by turns. The node must still mine at once. */
export async function fillCups(world: World): Promise<void> {
  for (const [place, seconds] of CUP_CLOSINGS.entries()) {
    const league = lookup(NEWEST_LEAGUES, place % NEWEST_LEAGUES.length, "league").key;
    const plan = { league, places: CUP_PLACES, closesAt: (await chainTime(world)) + seconds };
    await fillCup(world, (await hostCup(world, await player(world, "host"), plan)).id);
  }
}
