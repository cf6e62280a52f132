import { once } from "node:events";
import { rmSync } from "node:fs";
import { styleText } from "node:util";
import type { Logger } from "pino";
import { DEFAULT_PAGE_PORT, DEFAULT_RPC_PORT, localRecordPath, writeRecord } from "#client/node";
import { type League, LEAGUES } from "#rules";
import { openLog } from "../service.ts";
import { type Demo, startDemo } from "./demo.ts";
import { type FinalBattle, playBattles } from "./headless.ts";

/** A wallet that keeps polling could hold the chain's server open for ever. */
const CLOSING_MS = 2000;

export interface DemoFlags {
  readonly port?: number;
  readonly rpcPort?: number;
  readonly keeper: boolean;
  readonly cheatingKeeper?: boolean;
  readonly headless?: boolean;
  readonly battles?: number;
  readonly league?: string;
  readonly json?: boolean;
}

function headlessLeague({ headless, battles, league: key }: DemoFlags): League | undefined {
  if (!headless && (battles !== undefined || key !== undefined))
    throw new Error("--battles and --league need --headless.");
  if (!headless) return undefined;
  const league = key === undefined ? LEAGUES[0] : LEAGUES.find((known) => known.key === key.toLowerCase());
  if (!league)
    throw new Error(`There is no league "${key}". Choose from ${LEAGUES.map((known) => known.key).join(", ")}.`);
  return league;
}

/** Lets `arena keeper` and the other commands find this demo. */
function leaveRecord({ url, world }: Demo, log: Logger): string | undefined {
  const path = localRecordPath(Number(new URL(world.rpcUrl).port));
  try {
    writeRecord(path, { ...world.deployment, relays: [`${url}/beacon`] }, { replace: true });
    return path;
  } catch {
    log.warn(`${path} cannot be written. Give other commands --deployment ${url}/config.json`);
    return undefined;
  }
}

function welcome({ url, world }: Demo, { json, keeper }: DemoFlags): string {
  const { rpcUrl, deployment } = world;
  if (json) return JSON.stringify({ url, rpcUrl, chainId: deployment.chainId });
  return [
    "",
    `  Botarena is open: ${styleText(["bold", "yellow"], url)}`,
    "",
    `  Play with MetaMask or without a wallet. The page adds the network (${rpcUrl}, chain ${deployment.chainId}).`,
    ...(keeper ? [] : ["  No honest keeper is running. `arena keeper --once` does one pass."]),
    "  Ctrl-C stops everything, and the chain is forgotten.",
    "",
  ].join("\n");
}

function describe({ battle, league, champion, reward, overturned }: FinalBattle): string {
  const dispute = overturned ? " A dispute overturned the keeper's result." : "";
  return `Battle ${battle} (${league}): bot #${champion} is champion, and its owner wins bot #${reward}.${dispute}`;
}

export async function runDemo(flags: DemoFlags): Promise<void> {
  const league = headlessLeague(flags);
  const stop = new AbortController();
  const stopped = once(stop.signal, "abort");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  stop.signal.addEventListener("abort", () => setTimeout(() => process.exit(league ? 1 : 0), CLOSING_MS).unref());

  // Nobody needs to find a headless demo that has its own keeper, so it can run beside another.
  const anyPort = league !== undefined && flags.keeper;
  const { port = anyPort ? 0 : DEFAULT_PAGE_PORT, rpcPort = anyPort ? 0 : DEFAULT_RPC_PORT } = flags;
  const log = await openLog({ json: false, stream: flags.json || league ? process.stderr : process.stdout });
  const demo = await startDemo({ ...flags, port, rpcPort, sparring: !league, log });
  const record = leaveRecord(demo, log);
  try {
    if (league) {
      for await (const battle of playBattles(demo.world, league, flags.battles ?? 1, stop.signal)) {
        console.log(flags.json ? JSON.stringify(battle) : describe(battle));
      }
    } else {
      console.log(welcome(demo, flags));
      await stopped;
    }
  } catch (error) {
    throw stop.signal.aborted ? new Error("Stopped before every battle was final.") : error;
  } finally {
    // No later demo would replace the record of a port that was picked at random.
    if (record && rpcPort === 0) rmSync(record, { force: true });
    await demo.close();
  }
}
