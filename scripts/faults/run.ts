import { privateKeyToAddress } from "viem/accounts";
import { readOpenBattles, readOverview, readRunningCups } from "#client";
import { openParts } from "#node/service";
import { NEWEST_LEAGUES, lookup, SeededRolls } from "#rules";
import { developmentKey, LOCAL_ROLES } from "#node";
import { createWorld, type LocalChain, startChain, type World } from "#local";
import { startAnvil } from "./anvil.ts";
import { type Audit, audit } from "./audit.ts";
import { type Booking, createCrowd, CUP_CLOSINGS, fillCups } from "./crowd.ts";
import { type FaultName, FAULTS, type Stage } from "./faults.ts";
import { Miner } from "./miner.ts";
import { createDesk, type Desk } from "./process.ts";
import { type Proxy, startProxy } from "./proxy.ts";
import { Supervisor } from "./supervisor.ts";

export const NODES = { hardhat: (): Promise<LocalChain> => startChain(0), anvil: startAnvil };
export const FAULT_NAMES = Object.keys(FAULTS) as FaultName[];

const BATTLES_A_FAULT = 5;
const KEY = developmentKey(LOCAL_ROLES.cronKeeper);
const API_KEY = "Zq7xK2pW9mRt4vLb";

export interface FaultRun {
  readonly node: keyof typeof NODES;
  /** At least one for each kind of fault. */
  readonly battles: number;
  readonly seed: number;
  readonly progress?: (line: string) => void;
}

export interface FaultReport extends Audit {
  /** How often the keeper met each fault. */
  readonly faults: Partial<Record<FaultName, number>>;
  readonly endings: Readonly<Record<string, number>>;
  readonly failures: readonly string[];
  /** The exit code of one more `--once`, after the faults. */
  readonly lastExit: number | string;
  readonly leakedSecret: boolean;
  /** All that the keeper wrote. */
  readonly output: string;
}

/** Each promise of the keeper that the run broke. */
export function breachesOf({ battles }: FaultRun, report: FaultReport): string[] {
  const promises = {
    "every battle is started once": report.started === battles && report.ticketsLeft === 0,
    "battles of both kinds are fought": report.echoBattles > 0 && report.echoBattles < battles,
    "every battle is settled once and rightly": report.settledOnceAndRightly === battles,
    "every cup is opened whole, and won rightly": report.cupsWonRightly === CUP_CLOSINGS.length,
    "the keeper is never slashed": !report.slashed,
    "no nonce is stuck": report.stuckNonces === 0 && report.lastExit === 0,
    "no fault needs a person": report.failures.length === 0,
    "no key reaches the log": !report.leakedSecret,
    "every kind of fault is met": FAULT_NAMES.every((name) => report.faults[name]) && "SIGKILL" in report.endings,
  };
  return Object.entries(promises).flatMap(([promise, kept]) => (kept ? [] : [promise]));
}

/** Every kind of fault in a seeded order, again and again, each with its share of the battles. */
async function inflict(stage: Stage, { battles, progress }: FaultRun): Promise<FaultReport["faults"]> {
  const count = FAULT_NAMES.length * Math.ceil(battles / BATTLES_A_FAULT / FAULT_NAMES.length);
  const faults: FaultReport["faults"] = {};
  const deck: FaultName[] = [];
  for (let turn = 1; turn <= count; turn++) {
    if (deck.length === 0) deck.push(...FAULT_NAMES);
    const name = lookup(deck.splice(stage.roll(0, deck.length - 1), 1), 0, "fault");
    stage.miner.entered = Math.floor((battles * turn) / count);
    progress?.(`fault ${turn} of ${count}: ${name}`);
    await FAULTS[name](stage);
    faults[name] = (faults[name] ?? 0) + 1;
    await stage.miner.pass(stage.roll(0, 4));
  }
  return faults;
}

function keeperArguments({ url }: Proxy): string[] {
  const urls = (count: number): string => Array.from({ length: count }, (_, n) => `${url}/${n}/${API_KEY}`).join();
  return ["keeper", "--rpc-url", urls(4), "--relay", urls(2), "--interval", "0.1", "--resend-after", "0.5"];
}

async function play(run: FaultRun, world: World, proxy: Proxy, desk: Desk): Promise<FaultReport> {
  const rolls = new SeededRolls(run.seed);
  const roll = (least: number, most: number): number => rolls.int("fault", least, most);
  const bookings = Array.from({ length: run.battles }, (): Booking => {
    const league = roll(0, NEWEST_LEAGUES.length - 1);
    return roll(0, 1) ? league : { echoesOf: league };
  });
  const miner = new Miner(world, await createCrowd(world, bookings));
  await fillCups(world);
  await miner.takeOver();
  const keeper = privateKeyToAddress(KEY);
  const supervisor = new Supervisor(desk, keeperArguments(proxy));
  let faults: FaultReport["faults"];
  try {
    faults = await inflict({ world, proxy, miner, keeper, roll, kill: () => supervisor.kill() }, run);
    await miner.until("the last battle", async () => {
      const { battleCount } = await readOverview(world.connection);
      return battleCount >= run.battles && (await readOpenBattles(world.connection)).length === 0;
    });
    await miner.until("the last cup", async () => (await readRunningCups(world.connection)).length === 0);
  } catch (cause) {
    await supervisor.stop();
    throw new Error(`${(cause as Error).message} The keeper last wrote:\n${supervisor.output.slice(-3000)}`, { cause });
  }
  await supervisor.stop();

  const last = desk.spawn([...keeperArguments(proxy), "--once"]);
  await miner.until("the last run's end", () => last.child.exitCode !== null);
  const lastExit = await last.ended;
  const output = supervisor.output + last.output.stdout + last.output.stderr;
  const leakedSecret = [API_KEY, KEY.slice(2)].some((secret) => output.includes(secret));
  const { endings, failures } = supervisor;
  return { ...(await audit(world, keeper)), faults, endings, failures, lastExit, leakedSecret, output };
}

/** The real keeper, as a process, against a node with a mempool, behind a proxy that does what it can to break it. */
export async function runFaults(run: FaultRun): Promise<FaultReport> {
  const { close, ...report } = await openParts(async (keep) => {
    const chain = keep(await NODES[run.node]());
    const world = keep(await createWorld(chain.url));
    return play(run, world, keep(await startProxy(world)), keep(createDesk(world.deployment)));
  });
  await close();
  return report;
}
