import { type Hex, keccak256 } from "viem";
import { blankedHash, type CodeSlots, type KnownCode } from "#client";
import { type League, LEAGUES } from "#rules";
import { refereeNameOf } from "../../packages/client/src/deployment.ts";
import {
  artifactOf,
  type Build,
  clientModule,
  type CodeReferences,
  FROZEN_BUILDS,
  namedImmutablesOf,
  refereeOf,
  releasedRefereeOf,
} from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";

const CHECKED_CONTRACTS = ["Arena", "Bots", "Beacon", "Lens"];
/** They stand beside an arena of any version, and came with version 3. */
const COMPANIONS = ["Cups", "Names"];

export const currentBuild: Build = (name) => {
  const artifact = artifactOf(name);
  return { ...artifact, immutableReferences: namedImmutablesOf(artifact) };
};

function offsetsByName(...references: CodeReferences[]): CodeSlots["immutables"] {
  const offsets: Record<string, number[]> = {};
  for (const [name, places] of references.flatMap((byName) => Object.entries(byName)))
    (offsets[name.replace(/^_/, "")] ??= []).push(...places.map(({ start }) => start));
  return offsets;
}

/** These contracts and the libraries that they link, in each version from `first`. Code that stayed is listed once. */
export function codeTable(builds: readonly Build[], contracts: readonly string[], first = 1): KnownCode[] {
  const table = new Map<string, KnownCode>();
  for (const [index, build] of builds.entries()) {
    const names = new Set(contracts);
    for (const name of names) {
      const { deployedBytecode, immutableReferences, deployedLinkReferences = {} } = build(name);
      const libraries = offsetsByName(...Object.values(deployedLinkReferences));
      const slots = { immutables: offsetsByName(immutableReferences), libraries };
      const hash = blankedHash(deployedBytecode, slots);
      table.set(hash, { name, versions: [...(table.get(hash)?.versions ?? []), first + index], hash, ...slots });
      for (const library of Object.keys(libraries)) names.add(library);
    }
  }
  return [...table.values()];
}

export function knownCode(): GeneratedFile {
  const table = [
    ...codeTable([...FROZEN_BUILDS, currentBuild], CHECKED_CONTRACTS),
    ...codeTable([currentBuild], COMPANIONS, 3),
  ];
  return clientModule("known-code", `export const KNOWN_CODE = ${JSON.stringify(table)} as const;`);
}

/** The rules that each code hash plays. Arenas run a released Referee for ever, so its code may not change. */
export function refereeTable(leagues: readonly League[], codeOf = refereeOf): Record<Hex, string> {
  const table: Record<Hex, string> = {};
  for (const league of leagues) {
    const name = refereeNameOf(league);
    const hash = keccak256(codeOf(league).deployedBytecode);
    if (table[hash]) throw new Error(`${name} has the code of ${table[hash]}, so it does not play ${league.rules}.`);
    const released = releasedRefereeOf(league);
    if (released && hash !== keccak256(released.deployedBytecode))
      throw new Error(`The code of ${name} has changed, but ${league.rules} is released. Add a new version instead.`);
    table[hash] = league.rules;
  }
  return table;
}

export function knownReferees(): GeneratedFile {
  return clientModule(
    "referees",
    "/** The hash of each Referee's code, with the rules that it plays. */",
    `export const KNOWN_REFEREES: Readonly<Record<string, string>> = ${JSON.stringify(refereeTable(LEAGUES))};`,
  );
}
