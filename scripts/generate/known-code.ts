import { type Hex, keccak256 } from "viem";
import { blankedHash, type CodeSlots, type KnownCode } from "#client";
import { type League, LEAGUES } from "#rules";
import { refereeNameOf } from "../../packages/client/src/deployment.ts";
import {
  artifactOf,
  type Build,
  clientModule,
  type CodeReferences,
  type Compiled,
  frozenBuild,
  namedImmutablesOf,
} from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";

const CHECKED_CONTRACTS = ["Arena", "Bots", "Beacon", "Lens"];
/** They stand beside an arena of any version, and came with release 3. */
const COMPANIONS = ["Cups", "Names"];
const RELEASED_REFEREES: Readonly<Record<string, Hex>> = {
  "classic/1": "0x645ed2b8cae3ce051c35b7aac821278f19a95f9c1f0ae261283aae387453ceae",
  "gauntlet/1": "0x532eaf21af0ad1bc2b1a17362c4cd0b24a346c7f9ac5c84a29b9cffdfc8d0e3d",
  "war/1": "0xc084baf8841d5913f802e4478d2f1edadaef6e804c94f1164a0ffffc11a797c7",
  "gauntlet/2": "0x18c22ce8b2c840427636064d65b7f042561affa77a23ea8535fd3609085484ae",
  "war/2": "0xeef6ae9648604fb171de8d41c88783ec0c6e4f51531a40c86f525c0c5e38d07f",
};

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

/** These contracts and the libraries that they link, in each release from `first`. Code that stayed is listed once. */
export function codeTable(builds: readonly Build[], contracts: readonly string[], first = 1): KnownCode[] {
  const table = new Map<string, KnownCode>();
  for (const [index, build] of builds.entries()) {
    const names = new Set(contracts);
    for (const name of names) {
      const { deployedBytecode, immutableReferences, deployedLinkReferences = {} } = build(name);
      const libraries = offsetsByName(...Object.values(deployedLinkReferences));
      const slots = { immutables: offsetsByName(immutableReferences), libraries };
      const hash = blankedHash(deployedBytecode, slots);
      table.set(hash, { name, releases: [...(table.get(hash)?.releases ?? []), first + index], hash, ...slots });
      for (const library of Object.keys(libraries)) names.add(library);
    }
  }
  return [...table.values()];
}

export function knownCode(): GeneratedFile {
  const table = [
    ...codeTable([frozenBuild(1), frozenBuild(2), currentBuild], CHECKED_CONTRACTS),
    ...codeTable([currentBuild], COMPANIONS, 3),
  ];
  return clientModule("known-code", `export const KNOWN_CODE = ${JSON.stringify(table)} as const;`);
}

/** The rules that each code hash plays. Arenas run a released Referee for ever, so its code may not change. */
export function refereeTable(
  leagues: readonly League[],
  build: (name: string) => Pick<Compiled, "deployedBytecode">,
): Record<Hex, string> {
  const table: Record<Hex, string> = {};
  for (const league of leagues) {
    const name = refereeNameOf(league);
    const hash = keccak256(build(name).deployedBytecode);
    if (table[hash]) throw new Error(`${name} has the code of ${table[hash]}, so it does not play ${league.rules}.`);
    if (hash !== (RELEASED_REFEREES[league.rules] ?? hash))
      throw new Error(`The code of ${name} has changed, but ${league.rules} is released. Add a new version instead.`);
    table[hash] = league.rules;
  }
  return table;
}

export function knownReferees(): GeneratedFile {
  return clientModule(
    "referees",
    "/** The hash of each Referee's code, with the rules that it plays. */",
    `export const KNOWN_REFEREES: Readonly<Record<string, string>> = ${JSON.stringify(refereeTable(LEAGUES, artifactOf))};`,
  );
}
