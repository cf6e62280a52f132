import { type Address, getAddress, isAddress, stringify } from "viem";
import * as z from "zod/mini";
import type { League } from "#rules";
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
const NO_EXTRAS: Extras = { forgePrice: 0n, patience: 0, poolFloor: 0, priceNotice: 0 };

export type Frozen<Value> = Value extends object ? { readonly [Key in keyof Value]: Frozen<Value[Key]> } : Value;
type StoredDeployment = Frozen<z.output<ReturnType<typeof deploymentSchema>>>;

/** Where one arena lives and what it was deployed with. Stored as JSON, with amounts as decimal strings. */
export interface Deployment extends Omit<StoredDeployment, "parameters"> {
  /** Every term, with the prices that it began with. `readPrices` gives those in force. */
  readonly parameters: ArenaParameters;
}

export type Predecessor = NonNullable<Deployment["predecessor"]>;
export type CupsRecord = NonNullable<Deployment["cups"]>;
/** What is fixed when Cups is deployed. */
export type CupSettings = Pick<CupsRecord, "runningFee" | "allowsStakes">;

export class DeploymentFormatError extends Error {
  override readonly name = "DeploymentFormatError";
}

/** A record leaves out a version that follows from whether it has `extras`. */
function impliedVersion(extras: Extras | undefined): number {
  return extras ? 2 : 1;
}

function deploymentSchema() {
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
  const hex = (digits: number): z.ZodMiniString<string> =>
    z.string(`${digits} hex digits`).check(z.regex(new RegExp(`^[0-9a-f]{${digits}}$`), `${digits} hex digits`));
  const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.object(shape, "an object");
  const addresses = z.record(z.string(), address, "an object");
  return object({
    version: z.literal(DEPLOYMENT_VERSION, `${DEPLOYMENT_VERSION}; a higher version needs a newer Botarena`),
    chainId: whole,
    /** No event of the arena is older. */
    firstBlock: whole,
    /** The admin that the constructor was given. The role may have moved since. */
    deployer: address,
    contracts: object({ arena: address, bots: address, beacon: address, artwork: address, lens: address }),
    /** Where `ARENA_LIBRARIES` are. A version-1 arena has none. */
    libraries: z.optional(addresses),
    /** The Referees deployed with the arena, by their rules. The chain has the current list of leagues. */
    referees: addresses,
    parameters: object({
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
    }),
    /** As the record has them. `parameters` has them too. */
    extras: z.optional(object({ forgePrice: wei, patience: whole, poolFloor: whole, priceNotice: whole })),
    /** The arena whose bots this one takes in. With no `version` it is of 1 or 2, whose bots are read alike. */
    predecessor: z.optional(
      object({ arena: address, bots: address, lens: address, cups: z.optional(address), version }),
    ),
    /** An arena of an older release has cups and names only once `arena deploy --add-cups` has added them. */
    cups: z.optional(
      object({
        address,
        /** No event of it is older. It may have been added long after the arena. */
        firstBlock: whole,
        /** What a place costs to run, in wei. */
        runningFee: wei,
        allowsStakes: z.boolean("true or false"),
        /** By their rules, in the order of its leagues. */
        referees: addresses,
      }),
    ),
    /** The Names contract, which a successor keeps. */
    names: z.optional(address),
    /** No event of Names is older. Without it, an indexer looks for them from the chain's first block. */
    namesFirstBlock: z.optional(whole),
    drand: object({ chainHash: hex(64), publicKey: hex(192), genesisTime: whole, period: whole }),
    /** Where the beacon's rounds are served, unless an operator names others. */
    relays: z.array(z.url("a URL"), "a list"),
  });
}

/** Every contract that a record names. */
export function contractsOf({ contracts, libraries, referees, predecessor, cups, names }: Deployment): Address[] {
  const former = [predecessor?.arena, predecessor?.bots, predecessor?.lens, predecessor?.cups];
  const listed = [contracts, libraries, referees, cups?.referees].flatMap((named) => Object.values(named ?? {}));
  return [...listed, ...former, cups?.address, names].filter((address) => address !== undefined);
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

/** Amounts become decimal strings of wei. */
export function toJson(value: unknown): string {
  return stringify(value, null, 2);
}

export function stringifyDeployment(deployment: Deployment): string {
  return `${toJson(storedFormOf(deployment))}\n`;
}
