import type { Logger } from "pino";
import { type Hex, keccak256, type TransactionReceipt } from "viem";
import { type Backend, type Refusal, refusalIn, type Request, wordsOf } from "./backend.ts";
import { type Fees, least, type Market, most, outbiddingFees, replacementFees } from "./fees.ts";

export interface Intent {
  readonly call: Request;
  readonly gas: bigint;
  /** The most that the key can pay for one gas of it. No offer is raised past this. */
  readonly affordableFee?: bigint;
  /** The gas that it needs now. Each later offer has at least that. */
  readonly estimateAgain?: () => Promise<bigint>;
}

export type Outcome =
  | { readonly is: "mined"; readonly receipt: TransactionReceipt }
  /** The chain is no longer as the plan saw it: another transaction took the nonce, or a reorg took the block. */
  | { readonly is: "outdated" }
  | { readonly is: "waiting"; readonly reason: string }
  | { readonly is: "over-ceiling"; readonly baseFee: bigint }
  | { readonly is: "no-funds" };

export interface SendSettings {
  readonly backend: Backend;
  readonly log?: Logger;
  /** The most that one gas may cost, in wei. */
  readonly feeCeiling: bigint;
  readonly beforeSend?: (hash: Hex) => void;
}

/** One intent on its way to a block: one nonce, and every hash that it was sent under. */
export class PendingTransaction {
  readonly nonce: number;
  outcome: Outcome = { is: "waiting", reason: "it was not sent" };
  readonly #settings: SendSettings;
  readonly #intent: Intent;
  readonly #hashes: Set<Hex>;
  readonly #ceiling: bigint;
  #fees: Fees;
  #gas: bigint;

  constructor(settings: SendSettings, intent: Intent, nonce: number, fees: Fees, earlier?: readonly Hex[]) {
    this.#hashes = new Set(earlier);
    this.#settings = settings;
    this.#intent = intent;
    this.nonce = nonce;
    this.#fees = fees;
    this.#gas = intent.gas;
    this.#ceiling = least(settings.feeCeiling, most(fees.maxFeePerGas, intent.affordableFee ?? settings.feeCeiling));
  }

  /** Sends at the current fees, and outbids whatever an earlier run left under this nonce. */
  async offer(fees = this.#fees): Promise<void> {
    const isFirst = this.#hashes.size === 0;
    const { refusal, reason = "no block has taken it" } = await this.#broadcast(fees);
    this.outcome = refusal === "no-funds" ? { is: "no-funds" } : { is: "waiting", reason };
    // A first offer's receipt would be an earlier plan's, which a stale node has led this one to repeat.
    if (refusal === "nonce-used" && isFirst) this.outcome = { is: "outdated" };
    else if (refusal === "nonce-used") await this.findReceipt();
    // Refused bids are forgotten, or a nonce that came free would be bought with the whole ceiling as a tip.
    if (refusal !== "underpriced") this.#fees = fees;
    const higher = refusal === "underpriced" && outbiddingFees(fees, this.#ceiling);
    if (higher) await this.offer(higher);
  }

  /** Offers more if the ceiling allows, and else the same bytes again, in case the node has dropped them. */
  async resend(market: Market): Promise<void> {
    this.#fees = replacementFees(this.#fees, market, this.#ceiling) ?? this.#fees;
    // An estimate fails if an earlier offer has just been mined, which its nonce will show.
    this.#gas = most(this.#gas, (await this.#intent.estimateAgain?.().catch(() => 0n)) ?? 0n);
    await this.offer();
  }

  /** Once the nonce is used, finds out by which transaction. A node that cannot say yet leaves it waiting. */
  async findReceipt(): Promise<void> {
    try {
      const receipt = await this.#settings.backend.receipt([...this.#hashes]);
      this.outcome = receipt ? { is: "mined", receipt } : { is: "outdated" };
    } catch (error) {
      const words = wordsOf(error);
      if (words === undefined) throw error;
      this.outcome = { is: "waiting", reason: `asked for its receipt, the node says "${words}"` };
    }
  }

  /** It throws if no node answers. Whether the bytes arrived then makes no difference: the next plan starts afresh. */
  async #broadcast(fees: Fees): Promise<{ refusal?: Refusal; reason?: string }> {
    const { backend, log, beforeSend } = this.#settings;
    // Signatures are deterministic, so the same fees give the same bytes.
    const bytes = await backend.sign({ ...this.#intent.call, gas: this.#gas, nonce: this.nonce, ...fees });
    const hash = keccak256(bytes);
    // Bytes that one node refuses may have reached another.
    this.#hashes.add(hash);
    beforeSend?.(hash);
    log?.debug({ nonce: this.nonce, hash, maxFeePerGas: String(fees.maxFeePerGas) }, "Sending a transaction");
    try {
      await backend.broadcast(bytes);
      return {};
    } catch (error) {
      const words = wordsOf(error);
      if (words === undefined) throw error;
      const refusal = refusalIn(words);
      log?.debug({ hash, refusal }, words);
      return refusal === "known" ? {} : { refusal, reason: `the node says "${words}"` };
    }
  }
}
