import { type Hex, parseGwei, type TransactionReceipt } from "viem";
import { estimateGas, getBalance, getChainId, getTransaction } from "viem/actions";
import { rollupFeeOf, TransactionRevertedError, type Wallet } from "#client";
import { isPassing, NeedsPersonError, NO_FUNDS_MESSAGE, PassingFaultError } from "../faults.ts";
import { backendOf, type Request } from "./backend.ts";
import { type Clock, systemClock } from "./clock.ts";
import { type Fees, least, most, openingFees, replacementFees, TRANSACTION_GAS_CAP } from "./fees.ts";
import { PendingTransaction } from "./pending.ts";
import { offerAll, type Sender } from "./send.ts";

const RESEND_MS = 20_000;
const DEADLINE_MS = 120_000;
const LOOK_AGAIN_MS = 250;
/** Offers may rise this far even where gas is nearly free, to reach a node's least tip. */
const LEAST_CEILING = parseGwei("20");
/** A call may write more in a later block than in its estimate: new prices, a word for each league. It is not spent. */
const SPARE_GAS = 60_000n;

export interface TransactOptions {
  readonly nonce: number;
  /** What an earlier run sent under this nonce. Any of them may yet be the one that is mined. */
  readonly earlier?: readonly Hex[];
  /** Called before each offer leaves, so that what it notes is never behind the chain. */
  readonly beforeSend?: (hash: Hex) => void;
  readonly clock?: Clock;
}

/** An estimate and a tenth more, since on some rollups the gas needed moves with the price of data. */
async function gasFor(wallet: Wallet, request: Request): Promise<bigint> {
  // On the latest block, since the pending one may hold an earlier offer of this very call.
  const at = { account: wallet.account.address, prepare: false, blockTag: "latest" } as const;
  const estimate = await estimateGas(wallet, { ...request, ...at });
  const spare = estimate / 10n + (request.to && request.data !== "0x" ? SPARE_GAS : 0n);
  return most(estimate, least(estimate + spare, TRANSACTION_GAS_CAP));
}

/** The fees of an earlier run's offer, if the node still has it. Without them, it is outbid step by step. */
async function heldFees(wallet: Wallet, hash: Hex | undefined): Promise<Fees | undefined> {
  const held = hash && (await getTransaction(wallet, { hash }).catch(() => undefined));
  return held?.type === "eip1559" ? held : undefined;
}

/** The receipt, once its block can be read too. Some rollups give it sooner, while their state still lacks its effects. */
async function follow(sender: Sender, transaction: PendingTransaction): Promise<TransactionReceipt | undefined> {
  if (transaction.outcome.is === "waiting") await offerAll(sender, [transaction]);
  // Behind a balancer, the node that has seen the nonce used may be ahead of the one that is asked for the receipt.
  else if (transaction.outcome.is === "outdated") await transaction.findReceipt();
  const { outcome } = transaction;
  if (outcome.is === "no-funds") throw new NeedsPersonError(NO_FUNDS_MESSAGE);
  return outcome.is === "mined" && (await sender.backend.hasBlock(outcome.receipt.blockNumber))
    ? outcome.receipt
    : undefined;
}

async function followToEnd(sender: Sender, transaction: PendingTransaction): Promise<TransactionReceipt> {
  const { clock } = sender;
  for (const deadline = clock.now() + DEADLINE_MS; clock.now() < deadline; await clock.sleep(LOOK_AGAIN_MS)) {
    const receipt = await follow(sender, transaction).catch((error: unknown) => {
      if (!isPassing(error)) throw error;
    });
    if (receipt) return receipt;
  }
  const { outcome, nonce } = transaction;
  if (outcome.is === "mined") return outcome.receipt;
  throw new PassingFaultError(
    outcome.is === "waiting"
      ? `The transaction has not been seen mined: ${outcome.reason}.`
      : `The account's nonce ${nonce} is used, but the node shows no receipt for this transaction.`,
  );
}

/** Sends one transaction through the keeper's sender, for a person who waits for its receipt. */
export async function transact(
  wallet: Wallet,
  request: Request,
  { nonce, earlier, beforeSend, clock = systemClock }: TransactOptions,
): Promise<TransactionReceipt> {
  const { address } = wallet.account;
  const backend = backendOf(wallet, wallet.chain?.id ?? (await getChainId(wallet)));
  const estimateAgain = (): Promise<bigint> => gasFor(wallet, request);
  const gas = await estimateAgain();
  const [market, balance, rollupFee] = await Promise.all([
    backend.market(),
    getBalance(wallet, { address }),
    rollupFeeOf({ client: wallet }, request, gas),
  ]);
  const affordable = (balance - rollupFee - (request.value ?? 0n)) / gas;
  const feeCeiling = least(affordable, most(LEAST_CEILING, 4n * (market.baseFee + market.tip)));
  const held = await heldFees(wallet, earlier?.at(-1));
  const fees = (held && replacementFees(held, market, feeCeiling)) ?? openingFees(market, feeCeiling);
  if (!fees) throw new NeedsPersonError(NO_FUNDS_MESSAGE);

  const sender = { backend, feeCeiling, beforeSend, clock, resendMs: RESEND_MS };
  const transaction = new PendingTransaction(sender, { call: request, gas, estimateAgain }, nonce, fees, earlier);
  const receipt = await followToEnd(sender, transaction);
  if (receipt.status !== "success") throw new TransactionRevertedError(receipt.transactionHash);
  return receipt;
}
