import type { TransactionReceipt } from "viem";
import { classic } from "#rules";
import { storageLayoutOf } from "../../generate/artifacts.ts";
import { BATCH, play } from "./battles.ts";
import { type BenchChain, gasOf } from "./chain.ts";
import { steadyState } from "./measure.ts";

interface TraceStep {
  readonly op: string;
  readonly gas: number;
  readonly gasCost: number;
  readonly depth: number;
  readonly stack: readonly string[];
}

type Tracing = { Method: string; Parameters: unknown[]; ReturnType: { structLogs: TraceStep[] } };
type Costs = Map<string, number>;

const OPCODES_SHOWN = 12;

function add(costs: Costs, name: string, gas: number): void {
  costs.set(name, (costs.get(name) ?? 0) + gas);
}

function operand(step: TraceStep | undefined, fromTop: number): bigint {
  return BigInt(`0x${step?.stack.at(-1 - fromTop)?.replace(/^0x/, "") ?? "0"}`);
}

/** A call's `gasCost` includes what it forwards, so its own cost is taken from the gas left around it. */
function ownCost(step: TraceStep, next: TraceStep | undefined): number {
  if (!next || next.depth < step.depth) return step.gasCost;
  return next.depth > step.depth ? step.gasCost - next.gas : step.gas - next.gas;
}

/** Names storage slots. An entry of a mapping is the hash of its key and, at memory offset 32, the mapping's slot. */
function slotNamer(contracts: ReadonlyMap<bigint, string>): (step: TraceStep, next: TraceStep | undefined) => string {
  const layouts = new Map([...contracts.values()].map((name) => [name, storageLayoutOf(name)]));
  const mappings = new Map<bigint, bigint>();
  const frames = ["", "Arena"];
  let lastBase = 0n;
  return (step, next) => {
    if (step.op === "MSTORE" && operand(step, 0) === 32n) lastBase = operand(step, 1);
    if (step.op === "KECCAK256") mappings.set(operand(next, 0), mappings.get(lastBase) ?? lastBase);
    if (step.op.endsWith("CALL")) frames[step.depth + 1] = contracts.get(operand(step, 1)) ?? "";
    const contract = frames[step.depth] ?? "";
    const slot = String(mappings.get(operand(step, 0)) ?? operand(step, 0));
    const variables = layouts.get(contract)?.filter((variable) => variable.slot === slot) ?? [];
    return `${contract}.${variables.map(({ label }) => label).join("+")}`;
  };
}

async function profile(
  chain: BenchChain,
  transactions: readonly TransactionReceipt[],
): Promise<{ opcodes: Costs; storage: Costs }> {
  const { arena, bots, beacon } = chain.deployment.contracts;
  const nameOf = slotNamer(
    new Map([
      [BigInt(arena), "Arena"],
      [BigInt(bots), "Bots"],
      [BigInt(beacon), "Beacon"],
    ]),
  );
  const opcodes: Costs = new Map();
  const storage: Costs = new Map();
  for (const { transactionHash, gasUsed } of transactions) {
    const params = [transactionHash, { disableStorage: true, enableMemory: false }];
    const { structLogs } = await chain.node.request<Tracing>({ method: "debug_traceTransaction", params });
    add(opcodes, "(transactions and calldata)", Number(gasUsed));
    structLogs.forEach((step, index) => {
      const next = structLogs[index + 1];
      const cost = ownCost(step, next);
      const slot = nameOf(step, next);
      add(opcodes, step.op.replace(/^(PUSH|DUP|SWAP|LOG)\d+$/, "$1"), cost);
      add(opcodes, "(transactions and calldata)", -cost);
      if (step.op === "SLOAD" || step.op === "SSTORE") add(storage, slot, cost);
    });
  }
  return { opcodes, storage };
}

function perBattle(costs: Costs, most = Infinity): Record<string, number> {
  const dearest = [...costs].sort((a, b) => b[1] - a[1]).slice(0, most);
  return Object.fromEntries(dearest.map(([name, gas]) => [name, Math.round(gas / BATCH)]));
}

/** Where the gas of one Classic battle in a batch of 25 goes, by opcode and by storage variable. */
export async function profileBenchmark(): Promise<object> {
  const { chain, players } = await steadyState();
  const { entries, start, settle } = await play(chain, classic, players);
  const figures: Record<string, object> = {};
  for (const [stage, transactions] of Object.entries({ entries, start: [start], settle: [settle] })) {
    const { opcodes, storage } = await profile(chain, transactions);
    const total = Math.round(gasOf(transactions) / BATCH);
    figures[stage] = { total, opcodes: perBattle(opcodes, OPCODES_SHOWN), storage: perBattle(storage) };
  }
  return figures;
}
