import {
  ContractFunctionZeroDataError,
  type Hex,
  parseAbi,
  RpcRequestError,
  serializeTransaction,
  type TransactionReceipt,
  zeroAddress,
} from "viem";
import type { Request } from "./calls.ts";
import { causeOf } from "./causes.ts";
import { type Reader, viewsOf } from "./connection.ts";

type Quantity = Hex | bigint | null;

/** What an OP Stack node adds to a receipt. viem passes these on as they came. */
interface RollupCharges {
  readonly l1Fee?: Quantity;
  readonly operatorFeeScalar?: Quantity;
  readonly operatorFeeConstant?: Quantity;
  /** Only since the Jovian upgrade, which also changed the unit of the operator's scalar. */
  readonly daFootprintGasScalar?: Quantity;
}

/** All that a transaction took from its sender's balance, but for its value. Arbitrum counts its data in `gasUsed`. */
export function costOfReceipt(
  receipt: Pick<TransactionReceipt, "gasUsed" | "effectiveGasPrice"> & RollupCharges,
): bigint {
  const { gasUsed, effectiveGasPrice, l1Fee, operatorFeeScalar, operatorFeeConstant, daFootprintGasScalar } = receipt;
  const scaled = gasUsed * BigInt(operatorFeeScalar ?? 0);
  const isJovian = daFootprintGasScalar !== undefined && daFootprintGasScalar !== null;
  const operatorFee = (isJovian ? scaled * 100n : scaled / 1_000_000n) + BigInt(operatorFeeConstant ?? 0);
  return gasUsed * effectiveGasPrice + BigInt(l1Fee ?? 0) + operatorFee;
}

/** The OP Stack's GasPriceOracle. */
export const FEE_ORACLE = "0x420000000000000000000000000000000000000F";

const oracleAbi = parseAbi([
  "function getL1Fee(bytes unsignedTransaction) view returns (uint256)",
  "function getOperatorFee(uint256 gasUsed) view returns (uint256)",
]);
const oracle = viewsOf(({ blockNumber }: Reader) => ({ address: FEE_ORACLE, abi: oracleAbi, blockNumber }));

/** Arbitrum's NodeInterface, which its nodes answer for though it has no code. */
const NODE_INTERFACE = "0x00000000000000000000000000000000000000C8";
const nodeAbi = parseAbi([
  "function gasEstimateL1Component(address to, bool creates, bytes data) view returns (uint64 gas, uint256 baseFee, uint256 l1BaseFee)",
]);
const nodeInterface = viewsOf(({ blockNumber }: Reader) => ({ address: NODE_INTERFACE, abi: nodeAbi, blockNumber }));

/** Another chain has nothing at the address, and an older rollup lacks the function. */
function ifAbsent(error: unknown): undefined {
  const isRevert = /revert/i.test(causeOf(error, RpcRequestError)?.details ?? "");
  if (isRevert || causeOf(error, ContractFunctionZeroDataError)) return undefined;
  throw error;
}

/**
 * What an OP Stack chain would charge on top of this gas, for the data and for its operator. Its nodes take a transaction
 * only if the balance covers that too. It is zero elsewhere.
 */
export async function rollupFeeOf(reader: Reader, { to, data, value }: Request, gas: bigint): Promise<bigint> {
  // Only the size of these counts.
  const fields = { chainId: 0xffff, nonce: 0xffff, maxFeePerGas: 10n ** 9n, maxPriorityFeePerGas: 10n ** 6n };
  const unsigned = serializeTransaction({ ...fields, type: "eip1559", to, data, value, gas });
  const dataFee = await oracle("getL1Fee")(reader, unsigned).catch(ifAbsent);
  if (dataFee === undefined) return 0n;
  return dataFee + ((await oracle("getOperatorFee")(reader, gas).catch(ifAbsent)) ?? 0n);
}

/** The gas that Arbitrum would charge for the data. A node's estimate includes it, but our own figures do not. */
export async function dataGasOf(reader: Reader, { to, data }: Request): Promise<bigint> {
  const quote = nodeInterface("gasEstimateL1Component")(reader, to ?? zeroAddress, to === undefined, data);
  return (await quote.catch(ifAbsent))?.[0] ?? 0n;
}
