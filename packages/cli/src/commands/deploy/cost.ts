import { type Address, formatGwei, size } from "viem";
import { estimateFeesPerGas, estimateGas, getBalance, getGasPrice } from "viem/actions";
import { ether, rollupFeeOf, type Wallet, withHeadroom } from "#client";
import { type DeployProgress, NeedsPersonError, type Request, type RunOptions, STAND_IN } from "#node";
import { figure } from "../../terminal.ts";

/** A call, such as one that admits a keeper, costs about as much as this many bytes of code. */
const BYTES_A_CALL = 300;

export interface Cost {
  readonly gas: bigint;
  readonly gasPrice: bigint;
  /** What an OP Stack chain charges beside the gas. */
  readonly rollupFees: bigint;
  /** What the deployer must hold: nodes want each transaction covered at its fee cap. */
  readonly needed: bigint;
  readonly balance: bigint;
}

const sum = (values: readonly bigint[]): bigint => values.reduce((total, value) => total + value, 0n);

/** The node estimates each contract that it can. The other steps go by their size, at its price for a byte of those. */
async function gasOfSteps(wallet: Wallet, steps: ReadonlyMap<string, Request>): Promise<(request: Request) => bigint> {
  const estimates = new Map<Request, bigint>();
  for (const request of steps.values()) {
    // It would read a contract that does not exist yet.
    if (request.to || request.data.includes(STAND_IN.slice(2))) continue;
    estimates.set(request, await estimateGas(wallet, { ...request, account: wallet.account.address, prepare: false }));
  }
  const [gas, bytes] = [sum([...estimates.values()]), sum([...estimates.keys()].map(({ data }) => BigInt(size(data))))];
  return (request) => estimates.get(request) ?? (BigInt(request.to ? BYTES_A_CALL : size(request.data)) * gas) / bytes;
}

/** The cost of those steps of a deployment that no earlier run has sent. */
export async function costOf(
  wallet: Wallet,
  deploy: (options: RunOptions) => Promise<unknown>,
  progress?: DeployProgress,
): Promise<Cost> {
  const steps = new Map<string, Request>();
  await deploy({ rehearse: (name, request) => void steps.set(name, request) });
  const [gasOf, gasPrice, { maxFeePerGas }, balance] = await Promise.all([
    gasOfSteps(wallet, steps),
    getGasPrice(wallet),
    estimateFeesPerGas(wallet),
    getBalance(wallet, wallet.account),
  ]);
  let [gas, rollupFees] = [0n, 0n];
  for (const [name, request] of steps) {
    if (progress?.attempts[name]) continue;
    gas += gasOf(request);
    rollupFees += await rollupFeeOf({ client: wallet }, request, gasOf(request));
  }
  return { gas, gasPrice, rollupFees, needed: gas * maxFeePerGas + withHeadroom(rollupFees), balance };
}

export function describeCost({ gas, gasPrice, rollupFees }: Cost): string {
  const price = `${figure(Number(gas))} gas at ${formatGwei(gasPrice)} gwei`;
  const more = rollupFees > 0n ? `, and ${ether(rollupFees)} for the rollup's data and its operator` : "";
  return `about ${ether(gas * gasPrice + rollupFees)}: ${price}${more}`;
}

export function requireFunds(deployer: Address, { balance, needed }: Cost): void {
  if (balance >= needed) return;
  throw new NeedsPersonError(
    `${deployer} holds ${ether(balance)}, and needs ${ether(needed)}. Send it more, with room for fees to rise.`,
  );
}
