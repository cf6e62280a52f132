// Holds a Referee to the contract that IReferee.sol states, in free calls. It finds mistakes. It cannot find malice,
// which may hide in inputs that it never tries.
import { type Address, type Client, type ContractFunctionReturnType, type Hex, hexToBytes, keccak256 } from "viem";
import { estimateContractGas, getCode, readContract } from "viem/actions";
import { refereeAbi, refereeBattleOf } from "#client";
import {
  type BattleInputs,
  drawLots,
  type Entrant,
  type Fighter,
  hashWords,
  LAST_GENERATION,
  type League,
  lookup,
  luckOf,
  MAX_HEAT,
  moduleId,
  modulesOf,
  pairingsOf,
  playBracket,
  SEATINGS,
  SeededRolls,
  seedWithSeating,
  SLOTS,
} from "#rules";
import { NeedsPersonError, ownFailure } from "./faults.ts";

/** As in IReferee.sol. */
const REFEREE_GAS = 8_000_000;
const LIMITS = { rulesBytes: 32, squadSize: 8 };
/** Each seating ten times. */
const DEFAULT_BATTLES = 10 * SEATINGS;
const YEAR = 365 * 86_400;

export interface ConformanceOptions {
  /** The same rules in TypeScript, which must then give the same scores. */
  readonly twin?: League | undefined;
  /** How many battles to try. The first are always the same. */
  readonly battles?: number | undefined;
}

export interface Conformance {
  readonly rules: string;
  /** What `--trust-referee` takes. */
  readonly codeHash: Hex;
  readonly battles: number;
  /** Of the longest battle found, as a transaction would pay it. */
  readonly longestGas: number;
}

type Replay = ContractFunctionReturnType<typeof refereeAbi, "view", "replay">;
type Shape = Pick<League, "rules" | "squadSize" | "tacticsCount">;

/** The instructions whose result is not fixed by the call's data, by what they read. */
const IMPURE_OPCODES: Readonly<Record<string, readonly number[]>> = {
  storage: [0x54, 0x55, 0x5c, 0x5d],
  "the block": [0x40, 0x41, 0x42, 0x43, 0x44, 0x45, 0x48, 0x4a],
  "its caller or transaction": [0x32, 0x33, 0x3a, 0x49, 0x5a],
  "another account": [0x31, 0x3b, 0x3c, 0x3f, 0x47, 0xf0, 0xf1, 0xf2, 0xf4, 0xf5, 0xfa, 0xff],
};
const [PUSH1, PUSH32, INVALID] = [0x60, 0x7f, 0xfe];

/** Two calls that agree would prove nothing, so the code is read. Solidity ends it with INVALID, and data follows. */
function impurities(code: Hex): string[] {
  const [bytes, used] = [hexToBytes(code), new Set<number>()];
  for (let at = 0; at < bytes.length && bytes[at] !== INVALID; at++) {
    const opcode = bytes[at] ?? INVALID;
    used.add(opcode);
    if (opcode >= PUSH1 && opcode <= PUSH32) at += opcode - PUSH1 + 1;
  }
  return Object.entries(IMPURE_OPCODES)
    .filter(([, opcodes]) => opcodes.some((opcode) => used.has(opcode)))
    .map(([what]) => `Determinism: its code reads ${what}, so an honest result could later be found wrong.`);
}

function shapeFaults(shape: Shape, twin: League | undefined): string[] {
  const { rules, squadSize, tacticsCount } = shape;
  const differing = (["rules", "squadSize", "tacticsCount"] as const).filter(
    (name) => twin && twin[name] !== shape[name],
  );
  return [
    /^[a-z][a-z\d-]*\/\d+$/.test(rules) && rules.length <= LIMITS.rulesBytes
      ? []
      : `Shape: rules() must be a name and a version such as "sumo/1", in at most ${LIMITS.rulesBytes} bytes.`,
    squadSize >= 1 && squadSize <= LIMITS.squadSize ? [] : `Shape: squadSize() must be from 1 to ${LIMITS.squadSize}.`,
    tacticsCount >= 1 ? [] : "Shape: tacticsCount() must be at least 1.",
    differing.length === 0 ? [] : `Twin: it differs from the Referee in ${differing.join(" and ")}.`,
  ].flat();
}

interface Case {
  readonly number: number;
  readonly seed: Hex;
  readonly inputs: BattleInputs;
}

/** The seatings come in turn, and ends of ranges often. Every fifth battle is among copies, where bouts end level. */
function caseOf({ squadSize, tacticsCount }: Shape, number: number): Case {
  const seed = seedWithSeating(BigInt(hashWords(number)) >> 1n, number % SEATINGS);
  const rolls = new SeededRolls(number);
  const upTo = (most: number): number => [0, most][rolls.int("end", 0, 5)] ?? rolls.next() % (most + 1);

  const startedAt = 50 * YEAR + upTo(80 * YEAR);
  const oldest = lookup([YEAR / 365, YEAR / 5, 20 * YEAR], rolls.int("age", 0, 2), "age");
  const fighter = (): Fighter => ({
    id: upTo(1000),
    generation: upTo(LAST_GENERATION),
    modules: SLOTS.map((_, slot) => moduleId(slot, upTo(modulesOf(slot).length - 1))),
    bornAt: startedAt - upTo(oldest),
    heat: upTo(MAX_HEAT),
  });
  const entrant = (): Entrant => ({
    squad: [fighter(), ...Array.from({ length: squadSize - 1 }, fighter)],
    tactics: upTo(tacticsCount - 1),
  });
  const first = entrant();
  const rival = (): Entrant => (number % 5 === 0 ? first : entrant());
  return { number, seed, inputs: drawLots({ startedAt, entrants: [first, rival(), rival(), rival()] }, seed) };
}

function replayFault({ number, seed, inputs }: Case, [verdict, bouts]: Replay): string | undefined {
  if (verdict >= 8) return `Verdict: battle ${number} has the verdict ${verdict}, and one is below 8.`;
  for (const [index, due] of pairingsOf(luckOf(seed).seating, verdict).entries()) {
    const { entrants, scores, winner } = lookup(bouts, index, "bout");
    const bout = `bout ${index} of battle ${number}`;
    if (winner !== due.winner) return `Verdict: side ${winner} wins ${bout}, but the verdict's bit says otherwise.`;
    if (entrants.join() !== due.entrants.join()) {
      return `Seating: ${bout} is between the entrants ${entrants.join(" and ")}, but the seed seats ${due.entrants.join(" and ")}. The wrong bots would be rewarded.`;
    }
    const idOf = (side: 0 | 1): number => inputs.entrants[due.entrants[side]].squad[0].id;
    if (scores[0] === scores[1] && winner !== (idOf(1) > idOf(0) ? 1 : 0)) {
      return `Level bouts: ${bout} is level, and does not go to the center with the higher id.`;
    }
  }
  return undefined;
}

function twinFault(twin: League, { number, seed, inputs }: Case, [, bouts]: Replay): string | undefined {
  const told = (played: readonly { readonly scores: readonly unknown[]; readonly winner: number }[]): string =>
    played.map(({ scores, winner }) => `${scores.join(" to ")} for side ${winner}`).join(", ");
  try {
    const own = told(playBracket(twin, inputs, luckOf(seed)).bouts);
    return own === told(bouts) ? undefined : `Twin: it scores battle ${number} ${own}, and the Referee ${told(bouts)}.`;
  } catch (error) {
    return `Twin: it throws in battle ${number}: ${String(error)}`;
  }
}

/** A node that does not answer says nothing of the Referee. */
async function unlessRefused<Answer>(asked: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await asked;
  } catch (error) {
    if (ownFailure(error)) throw error;
    return undefined;
  }
}

/** Each battle is given the gas of the longest so far, so that only a longer one needs an estimate. */
async function tryBattles(
  client: Client,
  referee: Address,
  cases: readonly Case[],
  twin: League | undefined,
): Promise<{ longestGas: number; faults: string[] }> {
  let longestGas = 0;
  /** The first of each kind, by the word before its colon. */
  const faults = new Map<string, string>();
  for (const tried of cases) {
    const args = [refereeBattleOf(tried.inputs, tried.seed)] as const;
    const request = { address: referee, abi: refereeAbi, functionName: "replay", args } as const;
    const replay = () => unlessRefused(readContract(client, { ...request, gas: BigInt(longestGas) } as typeof request));
    let answer = longestGas > 0 ? await replay() : undefined;
    if (!answer) {
      const gas = await unlessRefused(estimateContractGas(client, request as never));
      longestGas = Math.max(longestGas, Number(gas ?? 0));
      answer = gas === undefined ? undefined : await replay();
    }
    const found = answer
      ? [replayFault(tried, answer), twin && twinFault(twin, tried, answer)]
      : [`Verdict: it reverts, or runs out of gas, on the legal battle ${tried.number} (seed ${tried.seed}).`];
    if (longestGas > REFEREE_GAS)
      found.push(`Gas: battle ${tried.number} takes ${longestGas}, and it has ${REFEREE_GAS}.`);
    for (const fault of found) {
      const kind = fault?.split(":")[0];
      if (fault && kind && !faults.has(kind)) faults.set(kind, fault);
    }
    // Every further battle would take as long to fail.
    if (!answer || longestGas > REFEREE_GAS) break;
  }
  return { longestGas, faults: [...faults.values()] };
}

/** It throws with every kind of fault that it finds. */
export async function requireConformance(
  client: Client,
  referee: Address,
  { twin, battles = DEFAULT_BATTLES }: ConformanceOptions = {},
): Promise<Conformance> {
  const contract = { address: referee, abi: refereeAbi };
  const answers = await unlessRefused(
    Promise.all([
      getCode(client, contract),
      readContract(client, { ...contract, functionName: "rules" }),
      readContract(client, { ...contract, functionName: "squadSize" }),
      readContract(client, { ...contract, functionName: "tacticsCount" }),
    ]),
  );
  if (!answers) throw new NeedsPersonError(`${referee} is not a Referee contract. Check the address and its network.`);
  const [code = "0x", rules, squadSize, tacticsCount] = answers;
  const shape = { rules, squadSize, tacticsCount };

  const misshapen = shapeFaults(shape, twin);
  const cases = Array.from({ length: misshapen.length > 0 ? 0 : battles }, (_, number) => caseOf(shape, number));
  const { longestGas, faults } = await tryBattles(client, referee, cases, twin);
  const all = [...misshapen, ...impurities(code), ...faults];
  if (all.length === 0) return { rules, codeHash: keccak256(code), battles, longestGas };
  throw new NeedsPersonError([`The Referee at ${referee} breaks the contract in IReferee.sol.`, ...all].join("\n- "));
}
