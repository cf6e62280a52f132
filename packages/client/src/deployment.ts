import { type Address, getAddress, isAddress } from "viem";
import * as z from "zod/mini";
import type { League } from "#rules";
import type { DrandChain } from "./drand/chain.ts";
import { type ArenaParameters, NEWEST_VERSION, type Prices } from "./parameters.ts";

export const LOCAL_CHAIN_ID = 31337;
export const DEPLOYMENT_VERSION = 1;
/** The parts of the Arena that are deployed by themselves, and linked. */
export const ARENA_LIBRARIES: readonly string[] = ["Admin", "Starting", "Settling", "Recourse", "Forge", "Succession"];

/** Each version of a league has a contract of its own: `WarReferee` for "war/1", `War2Referee` for "war/2". */
export function refereeNameOf({ name, rules }: Pick<League, "name" | "rules">): string {
  const version = rules.slice(rules.indexOf("/") + 1);
  return `${name}${version === "1" ? "" : version}Referee`;
}

/** The terms that a record stores apart from its `parameters`. That of a version-1 arena has none. */
type Extras = Pick<ArenaParameters, "forgePrice" | "patience" | "poolFloor" | "priceNotice">;
export const NO_EXTRAS: Extras = { forgePrice: 0n, patience: 0, poolFloor: 0, priceNotice: 0 };

export interface Predecessor extends Readonly<Record<"arena" | "bots" | "lens", Address>> {
  /** The version of its contracts. Older records do not tell it: it is then 1 or 2, whose bots are read alike. */
  readonly version?: number;
}

/** What is fixed when Cups is deployed. */
export interface CupSettings {
  /** What a place costs to run, in wei. */
  readonly runningFee: bigint;
  readonly allowsStakes: boolean;
}

export interface CupsRecord extends CupSettings {
  readonly address: Address;
  /** No event of it is older. It may have been added long after the arena. */
  readonly firstBlock: number;
  /** By their rules, in the order of its leagues. */
  readonly referees: Readonly<Record<string, Address>>;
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
  /** Where `ARENA_LIBRARIES` are. A version-1 arena has none. */
  readonly libraries?: Readonly<Record<string, Address>>;
  /** The Referees deployed with the arena, by their rules. The chain has the current list of leagues. */
  readonly referees: Readonly<Record<string, Address>>;
  /** Every term, with the prices that it began with. `readPrices` gives those in force. */
  readonly parameters: ArenaParameters;
  /** As the record has them. `parameters` has them too. */
  readonly extras?: Extras;
  /** The arena whose bots this one takes in. */
  readonly predecessor?: Predecessor;
  /** An arena of an older release has cups and names only once `arena deploy --add-cups` has added them. */
  readonly cups?: CupsRecord | undefined;
  /** The Names contract, which a successor keeps. */
  readonly names?: Address | undefined;
  /** No event of Names is older. Without it, an indexer looks for them from the chain's first block. */
  readonly namesFirstBlock?: number | undefined;
  readonly drand: DrandChain;
  /** Where the beacon's rounds are served, unless an operator names others. */
  readonly relays: readonly string[];
}

export class DeploymentFormatError extends Error {
  override readonly name = "DeploymentFormatError";
}

/** A record leaves out a version that follows from whether it has `extras`. */
type StoredParameters = Omit<ArenaParameters, keyof Extras | "version"> & { readonly version?: number };
type StoredDeployment = Omit<Deployment, "parameters"> & { readonly parameters: StoredParameters };

function impliedVersion(extras: Extras | undefined): number {
  return extras ? 2 : 1;
}

function deploymentSchema(): z.ZodMiniType<StoredDeployment> {
  const address = z.pipe(
    z.string("an address").check(z.refine((text) => isAddress(text, { strict: false }), "an address")),
    z.transform((text) => getAddress(text)),
  );
  const wei = z.pipe(
    z.string("wei, in quotes").check(z.regex(/^\d+$/, "wei, in quotes")),
    z.transform<string, bigint>(BigInt),
  );
  const whole = z.int("a whole number").check(z.nonnegative("a whole number"));
  const known = `from 1 to ${NEWEST_VERSION}; a higher version needs a newer Botarena`;
  const version = z.optional(z.int(known).check(z.gte(1, known), z.lte(NEWEST_VERSION, known)));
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
          version,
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
      predecessor: z.optional(z.object({ arena: address, bots: address, lens: address, version }, "an object")),
      cups: z.optional(
        z.object(
          {
            address,
            firstBlock: whole,
            runningFee: wei,
            allowsStakes: z.boolean("true or false"),
            referees: z.record(z.string(), address, "an object"),
          },
          "an object",
        ),
      ),
      names: z.optional(address),
      namesFirstBlock: z.optional(whole),
      drand: z.object({ chainHash: hex(64), publicKey: hex(192), genesisTime: whole, period: whole }, "an object"),
      relays: z.array(z.url("a URL"), "a list"),
    },
    "an object",
  );
}

/** The deployment with these parameters, and its `extras` in step with them. */
export function withParameters(deployment: Omit<Deployment, "parameters">, parameters: ArenaParameters): Deployment {
  const { version, forgePrice, patience, poolFloor, priceNotice } = parameters;
  const { extras: _, ...rest } = deployment;
  return { ...rest, parameters, ...(version > 1 && { extras: { forgePrice, patience, poolFloor, priceNotice } }) };
}

/** The record at other prices, for the calls that pay. */
export function atPrices(
  deployment: Deployment,
  { entryFee, starterPrice, forgePrice, keeperShare }: Prices,
): Deployment {
  return withParameters(deployment, { ...deployment.parameters, entryFee, starterPrice, forgePrice, keeperShare });
}

/** Checks a record that has been read as JSON. */
export function parseDeployment(json: unknown): Deployment {
  const wrong = (field: string, expected: string | undefined): Error =>
    new DeploymentFormatError(`In the deployment record, ${field} must be ${expected}.`);
  const { data, error } = deploymentSchema().safeParse(json);
  if (error) throw wrong(error.issues[0]?.path.join(".") || "the whole", error.issues[0]?.message);
  const { parameters, extras } = data;
  const { version = impliedVersion(extras) } = parameters;
  if (version > 1 && !extras) throw wrong("extras", "an object");
  return withParameters(data, { ...parameters, ...NO_EXTRAS, ...extras, version });
}

/** A deployment as its record has it, but for the amounts, which are still bigints. */
function storedFormOf(deployment: Deployment): StoredDeployment {
  const { version, forgePrice, patience, poolFloor, priceNotice, ...parameters } = deployment.parameters;
  const { extras } = withParameters(deployment, deployment.parameters);
  const stored = version === impliedVersion(extras) ? parameters : { version, ...parameters };
  return { ...deployment, parameters: stored, extras };
}

export function stringifyDeployment(deployment: Deployment): string {
  const inDecimal = (_: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);
  return `${JSON.stringify(storedFormOf(deployment), inDecimal, 2)}\n`;
}
