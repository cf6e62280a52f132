import { once } from "node:events";
import { rmSync } from "node:fs";
import { styleText } from "node:util";
import type { Logger } from "pino";
import { readBots } from "#client";
import { DEFAULT_PAGE_PORT, DEFAULT_RPC_PORT, localRecordPath, writeRecord } from "#node";
import { fullNameOf, leagueByName, NEWEST_LEAGUES } from "#rules";
import { onStopSignal, openLog } from "#node/service";
import { type Demo, startDemo } from "#local";
import { type FinalBattle, type FinalCup, playBattles, playSealedCup, type Programme } from "./headless.ts";

/** The demo's own keeper needs seconds. One that is run from outside may come at any time, so it has no limit. */
const OWN_KEEPER_TIMEOUT_MS = 300_000;

export interface DemoFlags {
  readonly port?: number;
  readonly rpcPort?: number;
  readonly keeper: boolean;
  readonly cheatingKeeper?: boolean;
  readonly headless?: boolean;
  readonly battles?: number;
  readonly league?: string;
  readonly echoes?: boolean;
  readonly cup?: number;
  readonly json?: boolean;
}

function programmeOf({ headless, battles, league: key, echoes = false, cup }: DemoFlags): Programme | undefined {
  if (!headless && (battles !== undefined || key !== undefined))
    throw new Error("--battles and --league need --headless.");
  if (!headless && (echoes || cup !== undefined)) throw new Error(`--${echoes ? "echoes" : "cup"} needs --headless.`);
  if (!headless) return undefined;
  const league = key === undefined ? NEWEST_LEAGUES[0] : leagueByName(NEWEST_LEAGUES, key);
  if (!league)
    throw new Error(`There is no league "${key}". Choose from ${NEWEST_LEAGUES.map((known) => known.key).join(", ")}.`);
  return { league, count: battles ?? 1, echoes };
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

async function describe({ world }: Demo, final: FinalBattle): Promise<string> {
  const { battle, league, champion, reward, overturned, ticket, won } = final;
  const name = async (id: number): Promise<string> => (await readBots(world.connection, [id])).map(fullNameOf).join();
  const dispute = overturned ? " A dispute overturned the keeper's result." : "";
  const heading = `${ticket === undefined ? "Battle" : "Echo battle"} ${battle} (${league})`;
  if (ticket === undefined || won) {
    const prize = reward ? `, and its owner wins ${await name(reward)}` : "";
    return `${heading}: ${await name(champion)} is champion${prize}.${dispute}`;
  }
  const rival = champion === 0 ? "a wild bot" : `the echo of ${await name(champion)}`;
  return `${heading}: ${await name(ticket)} loses, and ${rival} is champion.${dispute}`;
}

function describeCup({ cup, league, entrants, champion, verified }: FinalCup): string {
  const check = verified ? "The rules agree with every verdict." : "The rules DISAGREE with the chain.";
  return `Cup ${cup} (${league}, ${entrants} entrants): ${champion ?? "nobody"} is champion. ${check}`;
}

export async function runDemo(flags: DemoFlags): Promise<void> {
  const programme = programmeOf(flags);
  const stop = new AbortController();
  const stopped = once(stop.signal, "abort");
  onStopSignal(programme ? 1 : 0, () => stop.abort());

  // Nobody needs to find a headless demo that has its own keeper, so it can run beside another.
  const anyPort = programme !== undefined && flags.keeper;
  const { port = anyPort ? 0 : DEFAULT_PAGE_PORT, rpcPort = anyPort ? 0 : DEFAULT_RPC_PORT } = flags;
  const log = await openLog({ json: false, stream: flags.json || programme ? process.stderr : process.stdout });
  const demo = await startDemo({ ...flags, port, rpcPort, sparring: !programme, log });
  const record = leaveRecord(demo, log);
  const waiting = { signal: stop.signal, timeoutMs: flags.keeper ? OWN_KEEPER_TIMEOUT_MS : undefined };
  try {
    if (programme && flags.cup !== undefined) {
      const cup = await playSealedCup(demo.world, programme.league, flags.cup, waiting);
      console.log(flags.json ? JSON.stringify(cup) : describeCup(cup));
      if (!cup.verified) process.exitCode = 1;
    } else if (programme) {
      for await (const battle of playBattles(demo.world, programme, waiting)) {
        console.log(flags.json ? JSON.stringify(battle) : await describe(demo, battle));
      }
    } else {
      console.log(welcome(demo, flags));
      await stopped;
    }
  } catch (error) {
    throw stop.signal.aborted ? new Error("Stopped before every result was final.") : error;
  } finally {
    // No later demo would replace the record of a port that was picked at random.
    if (record && rpcPort === 0) rmSync(record, { force: true });
    await demo.close();
  }
}
