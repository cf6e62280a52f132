import { isDeepStrictEqual } from "node:util";
import type { Abi } from "viem";
import { abiJson, clientModule, frozenBuild } from "./artifacts.ts";
import type { GeneratedFile } from "./solidity.ts";

/** The views that the client reads in versions 1 and 2. Every page loads these ABIs, so they hold no others. */
const VIEWS = {
  Arena: [
    ...["parameters", "extraParameters", "prices", "bots", "beacon", "predecessor", "pendingOwner"],
    ...["battleCount", "openBattleCount", "allOpenBattles", "isQueued", "waitingTickets", "poolSize"],
    ...["keeperOf", "creditOf", "workerAt"],
  ],
  Lens: [
    ...["arena", "overview", "pulse", "bots", "botsOf", "queue", "waitingTickets", "echoes", "verdictsOf"],
    ...["battles", "anyBattles", "openBattles", "allOpenBattles", "disputableBattles", "allDisputableBattles"],
  ],
};

/** Its events, the functions that write, and the views in use. `errorsAbi` has the Arena's errors. */
function fragmentsOf(release: number, name: keyof typeof VIEWS): Abi {
  const kept = frozenBuild(release)(name).abi.filter((item) => {
    if (item.type === "function") return item.stateMutability.endsWith("payable") || VIEWS[name].includes(item.name);
    return item.type === (name === "Lens" ? "error" : "event");
  });
  return JSON.parse(abiJson(kept)) as Abi;
}

/** Version 2 has every fragment of version 1, so they are written once. */
function constantsOf(name: keyof typeof VIEWS): string {
  const [first, second] = [fragmentsOf(1, name), fragmentsOf(2, name)];
  const added = second.filter((item) => !first.some((older) => isDeepStrictEqual(older, item)));
  if (first.length + added.length !== second.length) throw new Error(`Release 2's ${name} lacks part of release 1's.`);
  const constant = name.toLowerCase();
  return `export const ${constant}1Abi = ${JSON.stringify(first)} as const;

export const ${constant}2Abi = [...${constant}1Abi, ${JSON.stringify(added).slice(1)} as const;
`;
}

export function releasedAbis(): GeneratedFile {
  return clientModule("released-abis", constantsOf("Arena"), constantsOf("Lens"));
}
