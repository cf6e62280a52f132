import { type Address, getAddress, isAddress } from "viem";
import * as z from "zod/mini";
import type { League } from "#rules";
import type { DrandChain } from "./drand/chain.ts";
import type { ArenaParameters, ExtraParameters } from "./parameters.ts";

export const LOCAL_CHAIN_ID = 31337;
export const DEPLOYMENT_VERSION = 1;
/** The parts of the Arena that are deployed by themselves, and linked. */
export const ARENA_LIBRARIES: readonly string[] = ["Admin", "Recourse", "Forge", "Succession", "Pages"];

/** Each version of a league has a contract of its own: `WarReferee` for "war/1", `War2Referee` for "war/2". */
export function refereeNameOf({ name, rules }: Pick<League, "name" | "rules">): string {
  const version = rules.slice(rules.indexOf("/") + 1);
  return `${name}${version === "1" ? "" : version}Referee`;
}

/** Where one arena lives and what it was deployed with. Stored as JSON, with amounts as decimal strings. */
export interface Deployment {
  readonly version: typeof DEPLOYMENT_VERSION;
  readonly chainId: number;
  /** No event of the arena is older. */
  readonly firstBlock: number;
  /** The admin that the constructor was given. The role may have moved since. */
  readonly deployer: Address;
  readonly contracts: Readonly<Record<"arena" | "bots" | "beacon" | "artwork" | "lens", Address>>;
  /** Where `ARENA_LIBRARIES` are. A release-1 arena has none. */
  readonly libraries?: Readonly<Record<string, Address>>;
  /** The Referees deployed with the arena, by their rules. The chain has the current list of leagues. */
  readonly referees: Readonly<Record<string, Address>>;
  /** With the prices that it began with. `readPrices` gives those in force. */
  readonly parameters: ArenaParameters;
  /** A release-1 arena has none, and so no echoes and no change of prices. */
  readonly extras?: ExtraParameters;
  /** The arena whose bots this one takes in: its Arena, its Bots and its Lens. */
  readonly predecessor?: Readonly<Record<"arena" | "bots" | "lens", Address>>;
  readonly drand: DrandChain;
  /** Where the beacon's rounds are served, unless an operator names others. */
  readonly relays: readonly string[];
}

export class DeploymentFormatError extends Error {
  override readonly name = "DeploymentFormatError";
}

function deploymentSchema(): z.ZodMiniType<Deployment> {
  const address = z.pipe(
    z.string("an address").check(z.refine((text) => isAddress(text, { strict: false }), "an address")),
    z.transform((text) => getAddress(text)),
  );
  const wei = z.pipe(
    z.string("wei, in quotes").check(z.regex(/^\d+$/, "wei, in quotes")),
    z.transform<string, bigint>(BigInt),
  );
  const whole = z.int("a whole number").check(z.nonnegative("a whole number"));
  const hex = (digits: number): z.ZodMiniString =>
    z.string(`${digits} hex digits`).check(z.regex(new RegExp(`^[0-9a-f]{${digits}}$`), `${digits} hex digits`));
  return z.object(
    {
      version: z.literal(DEPLOYMENT_VERSION, `${DEPLOYMENT_VERSION}; a higher version needs a newer Botarena`),
      chainId: whole,
      firstBlock: whole,
      deployer: address,
      contracts: z.object(
        { arena: address, bots: address, beacon: address, artwork: address, lens: address },
        "an object",
      ),
      libraries: z.optional(z.record(z.string(), address, "an object")),
      referees: z.record(z.string(), address, "an object"),
      parameters: z.object(
        {
          entryFee: wei,
          starterPrice: wei,
          keeperShare: wei,
          bond: wei,
          slash: wei,
          spreadStep: whole,
          margin: whole,
          disputeWindow: whole,
          gracePeriod: whole,
          cooldownMinute: whole,
        },
        "an object",
      ),
      extras: z.optional(
        z.object({ forgePrice: wei, patience: whole, poolFloor: whole, priceNotice: whole }, "an object"),
      ),
      predecessor: z.optional(z.object({ arena: address, bots: address, lens: address }, "an object")),
      drand: z.object({ chainHash: hex(64), publicKey: hex(192), genesisTime: whole, period: whole }, "an object"),
      relays: z.array(z.url("a URL"), "a list"),
    },
    "an object",
  );
}

/** Checks a record that has been read as JSON. */
export function parseDeployment(json: unknown): Deployment {
  const result = deploymentSchema().safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new DeploymentFormatError(
    `In the deployment record, ${issue?.path.join(".") || "the whole"} must be ${issue?.message}.`,
  );
}

export function stringifyDeployment(deployment: Deployment): string {
  return `${JSON.stringify(deployment, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value), 2)}\n`;
}
