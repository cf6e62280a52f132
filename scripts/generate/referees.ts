import { keccak256 } from "viem";
import { LEAGUES } from "#rules";
import { KNOWN_REFEREES } from "../../packages/client/src/generated/referees.ts";
import { artifactOf } from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";

/** It only ever adds, because arenas go on running the Referees that earlier releases compiled. */
export function knownReferees(): GeneratedFile {
  const current = LEAGUES.map(
    ({ name, rules }) => [keccak256(artifactOf(`${name}Referee`).deployedBytecode), rules] as const,
  );
  return {
    path: "packages/client/src/generated/referees.ts",
    text: `// \`npm run generate\` adds to this list. Remove a line only if no release had it.

/** The hash of each Referee's code that this project has published, with the rules that it plays. */
export const KNOWN_REFEREES: Readonly<Record<string, string>> = ${JSON.stringify({ ...KNOWN_REFEREES, ...Object.fromEntries(current) })};
`,
  };
}
