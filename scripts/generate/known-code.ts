import { readFileSync } from "node:fs";
import { type Hex, keccak256 } from "viem";
import { blankedHash, type CodeSlots, type KnownCode } from "#client";
import { LEAGUES } from "#rules";
import { KNOWN_REFEREES } from "../../packages/client/src/generated/referees.ts";
import { artifactOf, type CodeReferences, FOLDER, HEADER, namedImmutablesOf } from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";

const CHECKED_CONTRACTS = ["Arena", "Bots", "Beacon", "Lens"];

interface Compiled {
  readonly deployedBytecode: Hex;
  /** By name. */
  readonly immutableReferences: CodeReferences;
  readonly deployedLinkReferences?: Readonly<Record<string, CodeReferences>>;
}

type Build = (name: string) => Compiled;

function frozenBuild(release: number): Build {
  return (name) =>
    JSON.parse(readFileSync(`test/release-${release}/frozen/contracts/${name}.json`, "utf8")) as Compiled;
}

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

/** These contracts and the libraries that they link, in each release from the first. Code that stayed is listed once. */
export function codeTable(builds: readonly Build[], contracts: readonly string[]): KnownCode[] {
  const table = new Map<string, KnownCode>();
  for (const [index, build] of builds.entries()) {
    const names = new Set(contracts);
    for (const name of names) {
      const { deployedBytecode, immutableReferences, deployedLinkReferences = {} } = build(name);
      const libraries = offsetsByName(...Object.values(deployedLinkReferences));
      const slots = { immutables: offsetsByName(immutableReferences), libraries };
      const hash = blankedHash(deployedBytecode, slots);
      table.set(hash, { name, releases: [...(table.get(hash)?.releases ?? []), index + 1], hash, ...slots });
      for (const library of Object.keys(libraries)) names.add(library);
    }
  }
  return [...table.values()];
}

export function knownCode(): GeneratedFile {
  return {
    path: `${FOLDER}/known-code.ts`,
    text: `${HEADER}
export const KNOWN_CODE = ${JSON.stringify(codeTable([frozenBuild(1), currentBuild], CHECKED_CONTRACTS))} as const;
`,
  };
}

/** It only ever adds, because arenas go on running the Referees that earlier releases compiled. */
export function knownReferees(): GeneratedFile {
  const current = LEAGUES.map(
    ({ name, rules }) => [keccak256(artifactOf(`${name}Referee`).deployedBytecode), rules] as const,
  );
  return {
    path: `${FOLDER}/referees.ts`,
    text: `// \`npm run generate\` adds to this list. Remove a line only if no release had it.

/** The hash of each Referee's code that this project has published, with the rules that it plays. */
export const KNOWN_REFEREES: Readonly<Record<string, string>> = ${JSON.stringify({ ...KNOWN_REFEREES, ...Object.fromEntries(current) })};
`,
  };
}
