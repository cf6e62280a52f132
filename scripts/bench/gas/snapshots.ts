import { isDeepStrictEqual } from "node:util";
import { NEWEST_LEAGUES } from "#rules";
import { artifactOf, DEPLOYED_CONTRACTS } from "../../generate/artifacts.ts";
import type { GeneratedFile } from "../../generate/solidity.ts";
import { type CupGas, measureCups } from "./cups.ts";
import { type GasByLeague, type LeagueGas, measureGas } from "./measure.ts";

const FEW_WAITING = 10;
const MANY_WAITING = 5000;
const MAX_CODE_BYTES = 24_576;
const SPARE_BYTES = 2000;
type Figures = LeagueGas & CupGas;
type Targets = Partial<Figures>;
const CLASSIC_TARGETS: Targets = {
  enter: 47_000,
  enterNow: 47_000,
  enterPatient: 47_000,
  batch1: 590_000,
  batch25: 360_000,
  repricing25: 365_000,
  echo1: 390_000,
  echo25: 134_000,
  cup2: 1_200_000,
  cup16: 3_500_000,
};
const TARGETS: Readonly<Record<string, Targets>> = {
  classic: CLASSIC_TARGETS,
  // A live battle stores its tactics in a word of their own.
  gauntlet: {
    ...CLASSIC_TARGETS,
    batch1: 615_000,
    batch25: 385_000,
    repricing25: 390_000,
    cup2: 1_400_000,
    cup16: 4_500_000,
  },
  war: {
    enter: 65_000,
    batch1: 780_000,
    batch25: 560_000,
    echo1: 450_000,
    echo25: 200_000,
    cup2: 1_800_000,
    cup16: 6_500_000,
  },
};

function requireTargets(gas: Record<string, Targets>): void {
  for (const { key } of NEWEST_LEAGUES) {
    for (const [figure, target] of Object.entries(TARGETS[key] ?? {})) {
      const measured = gas[key]?.[figure as keyof Figures] ?? Infinity;
      if (measured > target) throw new Error(`${key} ${figure} is ${measured} gas, over its ${target}.`);
    }
  }
}

async function withCups(battles: GasByLeague): Promise<Record<string, Targets>> {
  const cups = await measureCups();
  return Object.fromEntries(Object.entries(battles).map(([key, figures]) => [key, { ...figures, ...cups[key] }]));
}

export async function gasBenchmark(): Promise<object> {
  const [battles = {}] = await measureGas([FEW_WAITING]);
  return withCups(battles);
}

/** Gas and code size as they are now. It fails if gas misses a target, or depends on the length of the queue. */
export async function snapshots(): Promise<GeneratedFile[]> {
  const [few = {}, many] = await measureGas([FEW_WAITING, MANY_WAITING]);
  if (!isDeepStrictEqual(few, many)) {
    throw new Error(`Gas differs with ${MANY_WAITING} tickets waiting: ${JSON.stringify({ few, many })}`);
  }
  const gas = await withCups(few);
  requireTargets(gas);
  const sizes = Object.fromEntries(
    DEPLOYED_CONTRACTS.map((name) => [name, artifactOf(name).deployedBytecode.length / 2 - 1]),
  );
  const spare = MAX_CODE_BYTES - (sizes.Arena ?? MAX_CODE_BYTES);
  if (spare < SPARE_BYTES) throw new Error(`The Arena has ${spare} bytes to spare, and should have ${SPARE_BYTES}.`);
  return [
    { path: "snapshots/gas.json", text: JSON.stringify(gas, null, 2) },
    { path: "snapshots/size.json", text: JSON.stringify(sizes, null, 2) },
  ];
}
