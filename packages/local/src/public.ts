// `botarena/testing`. index.ts is the wider, internal surface.
import { type Address, custom, getAddress } from "viem";
import { getAddresses } from "viem/actions";
import * as z from "zod/mini";
import {
  arenaAbi,
  arenaCall,
  type Battle,
  botsAbi,
  type Connection,
  type CupPlan,
  cupsAbi,
  type CupSettings,
  cupsOf,
  type Deployment,
  DEVELOPMENT_BEACON,
  PUBLIC_PARAMETERS,
  readOverview,
  type SeenCup,
  type Terms,
} from "#client";
import * as is from "#client/arguments";
import { checkedAsync, contract as address, optional, where, whole } from "#client/arguments";
import { type Conformance, type ConformanceOptions, requireConformance } from "#node/conformance";
import { PUBLIC_CUPS } from "#node/deploy";
import { arenaOn, deployOn, type DevelopmentChain, type LocalArena, openDevelopmentChain } from "./kit/arena.ts";
import { fillCup, finishCup, hostCup } from "./kit/cups.ts";
import { explainRefusal, nameErrorsOf, type Provider } from "./kit/errors.ts";
import { addRivals, giveBots, player } from "./kit/players.ts";
import { dispute, lie, type Outcome, play, type PlayedTicket } from "./kit/tickets.ts";
import { passTime, passUntil, skipCooldown, skipDisputeWindow } from "./kit/time.ts";

export type { Conformance, ConformanceOptions, Outcome, PlayedTicket, Provider };

/** ethers gives an id as a bigint, and viem as a number. */
export type Id = number | bigint;

/** What differs from a public arena's terms. Amounts are in wei, and times in seconds. */
export type ArenaOptions = Partial<Terms & CupSettings>;

export interface Contract<Abi> {
  readonly address: Address;
  readonly abi: Abi;
}

/** It holds no state of its own, so it stays right when the chain goes back to a snapshot. */
export interface TestArena {
  readonly deployment: Deployment;
  /** For the reads of `botarena/client`. */
  readonly connection: Connection;
  readonly arena: Contract<typeof arenaAbi>;
  readonly bots: Contract<typeof botsAbi>;
  readonly cups: Contract<typeof cupsAbi>;

  /** Gives new starters to any address, a contract's too. */
  readonly giveBots: (to: string, count?: number) => Promise<number[]>;
  /** Enters as many rivals as a waiting ticket lacks for a live battle, and gives their tickets. */
  readonly addRivals: (ticket: Id) => Promise<number[]>;
  /** Starts and settles a ticket as an honest keeper does, with added rivals if it is live and lacks any. */
  readonly play: (ticket: Id, options?: { readonly outcome?: Outcome }) => Promise<PlayedTicket>;
  /** The same, but the keeper reports the opposite of the truth. `outcome` is what it reports. */
  readonly lie: (ticket: Id, options?: { readonly outcome?: Outcome }) => Promise<PlayedTicket>;
  readonly dispute: (battle: Id) => Promise<Battle>;

  /** Has a made-up host create a cup: Classic, and closing in an hour, unless the plan says otherwise. */
  readonly hostCup: (plan?: Partial<CupPlan>) => Promise<SeenCup>;
  /** Enters so many made-up players, or one for each free place. */
  readonly fillCup: (cup: Id, count?: number) => Promise<Address[]>;
  /** Closes, opens, draws and judges a cup. */
  readonly finishCup: (cup: Id, options?: { readonly champion?: string }) => Promise<SeenCup>;

  readonly skipCooldown: (...bots: readonly Id[]) => Promise<void>;
  readonly skipDisputeWindow: () => Promise<void>;
  readonly skipTime: (seconds: number) => Promise<void>;

  /** Holds a Referee to the contract in `IReferee.sol`, and to its twin. It throws with every fault that it finds. */
  readonly checkReferee: (referee: string, options?: ConformanceOptions) => Promise<Conformance>;
  /** Checks a Referee, adds its league, skips the notice, and gives the league's id. */
  readonly addLeague: (referee: string, options?: ConformanceOptions) => Promise<number>;
}

/** A misspelt option would leave its default in force, unseen. */
function options(shape: Readonly<Record<string, is.Schema>>): is.Schema {
  const optionals = Object.entries(shape).map(([name, schema]) => [name, optional(schema)] as const);
  return optional(
    z.strictObject(Object.fromEntries(optionals), `an object with any of ${Object.keys(shape).join(", ")}`),
  );
}

const id = whole(1);
const wei = where("wei, as a bigint", (value) => typeof value === "bigint" && value >= 0n);
const provider = where("an EIP-1193 provider, such as the `provider` of Hardhat's `network.create()`", (value) => {
  return typeof (value as Partial<Provider> | null | undefined)?.request === "function";
});
const count = optional(whole(1));
const cupPlan = options({ league: is.text, closesAt: whole(), ...is.cupChoices() });
const record = where("a record as `parseDeployment` gives it", (value) => {
  return typeof (value as Partial<Deployment> | null | undefined)?.parameters?.bond === "bigint";
});
const choice = { ticket: id, options: options({ outcome: z.literal(["win", "lose"], '"win" or "lose"') }) };
const refereeCheck = { referee: address, options: options({ twin: is.league, battles: whole(1) }) };

const { version: _, ...DEFAULT_OPTIONS } = { ...PUBLIC_PARAMETERS, ...PUBLIC_CUPS };
const SCHEMAS_BY_TYPE: Readonly<Record<string, is.Schema>> = { bigint: wei, boolean: is.flag };
const schemaLike = (value: unknown): is.Schema => SCHEMAS_BY_TYPE[typeof value] ?? whole(0, 2 ** 32 - 1);
const arenaOptions = options(
  Object.fromEntries(Object.entries(DEFAULT_OPTIONS).map(([name, value]) => [name, schemaLike(value)])),
);

type Helpers = Omit<TestArena, "deployment" | "connection" | "arena" | "bots" | "cups">;

/** Each helper after the schemas of its arguments. */
type CheckedHelpers = { readonly [Name in keyof Helpers]: readonly [Record<string, is.Schema>, Helpers[Name]] };

async function addLeague(arena: LocalArena, referee: Address, check?: ConformanceOptions): Promise<number> {
  await requireConformance(arena.node, referee, check);
  await arena.send(arena.admin, arenaCall(arena.deployment, "addLeague", [referee]));
  const { leagues } = await readOverview(arena.connection);
  await passUntil(arena, leagues.at(-1)?.opensAt ?? 0);
  return leagues.length - 1;
}

function helpersOf(arena: LocalArena): CheckedHelpers {
  return {
    giveBots: [{ to: address, count }, (to, count = 1) => giveBots(arena, getAddress(to), count)],
    addRivals: [{ ticket: id }, (ticket) => addRivals(arena, Number(ticket))],
    play: [choice, (ticket, { outcome } = {}) => play(arena, Number(ticket), outcome)],
    lie: [choice, (ticket, { outcome } = {}) => lie(arena, Number(ticket), outcome)],
    dispute: [{ battle: id }, (battle) => dispute(arena, Number(battle))],
    hostCup: [{ plan: cupPlan }, async (plan) => hostCup(arena, await player(arena, "host"), plan)],
    fillCup: [{ cup: id, count }, (cup, count) => fillCup(arena, Number(cup), count)],
    finishCup: [
      { cup: id, options: options({ champion: address }) },
      (cup, { champion } = {}) => finishCup(arena, Number(cup), champion ? getAddress(champion) : undefined),
    ],
    skipCooldown: [{ bot: id }, (...bots) => skipCooldown(arena, bots.map(Number))],
    skipDisputeWindow: [{}, () => skipDisputeWindow(arena)],
    skipTime: [{ seconds: whole(1) }, (seconds) => passTime(arena, seconds)],
    checkReferee: [refereeCheck, (referee, check) => requireConformance(arena.node, getAddress(referee), check)],
    addLeague: [refereeCheck, (referee, check) => addLeague(arena, getAddress(referee), check)],
  };
}

function testArenaOf(arena: LocalArena): TestArena {
  const { deployment, connection } = arena;
  const guarded = Object.entries(helpersOf(arena)).map(([name, [signature, helper]]) => {
    const explained = (...args: never[]) =>
      (helper as (...args: never[]) => Promise<unknown>)(...args).catch(explainRefusal);
    return [name, checkedAsync(Object.defineProperty(explained, "name", { value: name }), () => signature)] as const;
  });
  return {
    deployment,
    connection,
    arena: { address: deployment.contracts.arena, abi: arenaAbi },
    bots: { address: deployment.contracts.bots, abi: botsAbi },
    // An attached arena may have no cups, and can still play.
    get cups() {
      return { address: cupsOf(deployment).address, abi: cupsAbi };
    },
    ...(Object.fromEntries(guarded) as Helpers),
  };
}

async function chainOf(given: Provider): Promise<DevelopmentChain> {
  const request = (asked: unknown): Promise<unknown> => given.request(asked as never);
  const chain = await openDevelopmentChain(custom({ request }, { retryCount: 0 }));
  nameErrorsOf(given);
  return chain;
}

/** Deploys an arena with cups on a development chain. The chain's first account is its admin. */
export const deployArena = checkedAsync(
  async function deployArena(given: Provider, changes: ArenaOptions = {}): Promise<TestArena> {
    const chain = await chainOf(given);
    const [admin] = await getAddresses(chain.node);
    if (!admin) throw new Error("The chain has no account of its own to deploy from.");
    const defined = Object.entries(changes).filter(([, value]) => value !== undefined);
    const { runningFee, allowsStakes, ...terms } = { ...DEFAULT_OPTIONS, ...(Object.fromEntries(defined) as object) };
    const plan = { parameters: { ...PUBLIC_PARAMETERS, ...terms }, cups: { runningFee, allowsStakes } };
    return testArenaOf(await deployOn(chain, chain.walletOf(admin), plan).catch(explainRefusal));
  },
  () => ({ provider, options: arenaOptions }),
);

/** The same helpers for an arena that is on a development chain already. */
export const attachArena = checkedAsync(
  async function attachArena(given: Provider, deployment: Deployment): Promise<TestArena> {
    const chain = await chainOf(given);
    if (deployment.drand.chainHash !== DEVELOPMENT_BEACON.chainHash) {
      throw new Error("This arena does not use the development beacon, so its rounds cannot be made here.");
    }
    const { admin } = await readOverview({ client: chain.node, deployment });
    return testArenaOf(arenaOn(chain, deployment, chain.walletOf(admin)));
  },
  () => ({ provider, deployment: record }),
);
