import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { createTestClient, createWalletClient, http, parseEther } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { hardhat } from "viem/chains";
import { buyCall, enterCall, parseDeployment, readBotsOf, send, type TicketMode } from "#client";
import { playerKey } from "#node";
import { whileServing } from "../tasks/process.ts";
import { secondsSince } from "./figures.ts";

const RESULT_DEADLINE_MS = 120_000;

/** From a lone player's entry to the result in its bot's record. */
async function timeEntry(url: string, rpcUrl: string, mode: TicketMode): Promise<number> {
  const config = (await (await fetch(`${url}/config.json`)).json()) as { deployment: unknown };
  const deployment = parseDeployment(config.deployment);
  const settings = { chain: hardhat, transport: http(rpcUrl), pollingInterval: 100 };
  const account = privateKeyToAccount(playerKey(`newcomer ${mode}`));
  const wallet = createWalletClient({ ...settings, account });
  const myBots = (): ReturnType<typeof readBotsOf> => readBotsOf({ client: wallet, deployment }, account.address);
  await createTestClient({ ...settings, mode: "hardhat" }).setBalance({
    address: account.address,
    value: parseEther("1"),
  });
  await send(wallet, buyCall(deployment, 1));

  const squad = (await myBots()).map(({ id }) => id);
  const start = performance.now();
  await send(wallet, enterCall(deployment, { league: 0, squad, mode }));
  const signal = AbortSignal.timeout(RESULT_DEADLINE_MS);
  while ((await myBots()).some(({ entered }) => entered)) await sleep(100, undefined, { signal });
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
