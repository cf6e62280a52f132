import { lookup } from "#rules";
import { type Connection, type Target, targetOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import type { arenaAbi, lensAbi } from "../generated/abis.ts";
import type { Abilities } from "../model/arena.ts";
import { version1 } from "./version-1.ts";
import { version2 } from "./version-2.ts";
import { version3 } from "./version-3.ts";
import type { GasFigures, Version } from "./version.ts";

const VERSIONS: readonly Version[] = [version1, version2, version3];

type Versioned = Pick<Deployment, "parameters">;

/** Only the client calls this. Everything else asks what an arena can do. */
export function versionOf({ parameters }: Versioned): Version {
  return lookup(VERSIONS, parameters.version - 1, "version of the contracts");
}

export function abilitiesOf(deployment: Versioned): Abilities {
  return versionOf(deployment).can;
}

/** What a successor would mend in this arena. For the newest version there is nothing. */
export function mendedBySuccessor(deployment: Versioned): readonly string[] {
  return versionOf(deployment).mendedSince;
}

export function gasFiguresOf(deployment: Versioned): GasFigures {
  return versionOf(deployment).gas;
}

/** For a view that means the same in each version that has it. The ABI is the arena's own, with the newest's type. */
export function onArena(at: Connection): Target<typeof arenaAbi> {
  return targetOf("arena", versionOf(at.deployment).arenaAbi as typeof arenaAbi, at);
}

export function onLens(at: Connection): Target<typeof lensAbi> {
  return targetOf("lens", versionOf(at.deployment).lensAbi as typeof lensAbi, at);
}
