import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { enterCall, parseDeployment, readBots, send, type TicketMode } from "#client";
import { arenaOn, buy, localTransport, openDevelopmentChain } from "#local";
import { playerKey } from "#node";
import { whileServing } from "../tasks/process.ts";
import { secondsSince } from "./figures.ts";

const RESULT_DEADLINE_MS = 120_000;

/** From a lone player's entry to the result in its bot's record. */
async function timeEntry(url: string, rpcUrl: string, mode: TicketMode): Promise<number> {
  const config = (await (await fetch(`${url}/config.json`)).json()) as { deployment: unknown };
  const deployment = parseDeployment(config.deployment);
  const chain = await openDevelopmentChain(localTransport(rpcUrl));
  const wallet = await chain.fundedWallet(playerKey(`newcomer ${mode}`));
  const arena = arenaOn(chain, deployment, wallet);
  const squad = await buy(arena, wallet, 1);
  const start = performance.now();
  await send(wallet, enterCall(deployment, { league: 0, squad, mode }));
  const signal = AbortSignal.timeout(RESULT_DEADLINE_MS);
  while ((await readBots(arena.connection, squad)).some(({ entered }) => entered))
    await sleep(100, undefined, { signal });
  return secondsSince(start);
}

export function demoBenchmark(): Promise<object> {
  const start = performance.now();
  const demo = spawn(process.execPath, ["bin/arena.js", "demo", "--port", "0", "--rpc-port", "0", "--json"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  return whileServing(demo, async (line) => {
    const secondsToOpen = secondsSince(start);
    const { url, rpcUrl } = JSON.parse(line) as { url: string; rpcUrl: string };
    // The opening battles would take the newcomer in at once, and flatter the figure.
    await sleep(5000);
    const secondsToResult = await timeEntry(url, rpcUrl, "patient");
    return { secondsToOpen, secondsToResult, secondsToEchoResult: await timeEntry(url, rpcUrl, "now") };
  });
}
