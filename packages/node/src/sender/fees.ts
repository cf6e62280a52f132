/** Prices of one gas, in wei. */
export interface Fees {
  readonly maxFeePerGas: bigint;
  readonly maxPriorityFeePerGas: bigint;
}

export interface Market {
  readonly baseFee: bigint;
  readonly tip: bigint;
}

/** EIP-7825 allows no transaction more. */
export const TRANSACTION_GAS_CAP = 2n ** 24n;

export const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const most = (a: bigint, b: bigint): bigint => (a > b ? a : b);

function cappedAt(ceiling: bigint, cap: bigint, tip: bigint): Fees {
  const maxFeePerGas = least(cap, ceiling);
  return { maxFeePerGas, maxPriorityFeePerGas: least(tip, maxFeePerGas) };
}

/** Room for the base fee to double. Nothing, if the base fee alone is over the ceiling. */
export function openingFees({ baseFee, tip }: Market, ceiling: bigint): Fees | undefined {
  return baseFee > ceiling ? undefined : cappedAt(ceiling, 2n * baseFee + tip, tip);
}

/** Nodes take a replacement only if tip and cap both rise by 10%. Nothing, if the ceiling leaves no room for that. */
export function replacementFees(sent: Fees, { baseFee, tip }: Market, ceiling: bigint): Fees | undefined {
  const raised = (fee: bigint): bigint => fee + fee / 8n + 1n;
  if (raised(sent.maxFeePerGas) > ceiling) return undefined;
  const newTip = most(raised(sent.maxPriorityFeePerGas), tip);
  return cappedAt(ceiling, most(raised(sent.maxFeePerGas), 2n * baseFee + newTip), newTip);
}

const raisedByHalf = (fee: bigint): bigint => fee + fee / 2n + 1n;

/**
 * The next offer against a waiting transaction, or a node's minimum, that is unknown. A refusal does not say whether cap
 * or tip was too low, so there is nothing only once both were refused at the ceiling.
 */
export function outbiddingFees(refused: Fees, ceiling: bigint): Fees | undefined {
  if (refused.maxPriorityFeePerGas >= ceiling) return undefined;
  const cap = raisedByHalf(refused.maxFeePerGas);
  // From a tip of nothing, raises by half would take fifty offers to reach a gwei.
  return cappedAt(ceiling, cap, most(raisedByHalf(refused.maxPriorityFeePerGas), cap / 1000n));
}

/** The gas limit that a balance covers at the opening cap, with room for the later offers to raise that by half. */
export function affordableGas(balance: bigint, market: Market, ceiling: bigint): bigint {
  const cap = openingFees(market, ceiling)?.maxFeePerGas ?? ceiling;
  return balance / most(1n, least(raisedByHalf(cap), ceiling));
}
