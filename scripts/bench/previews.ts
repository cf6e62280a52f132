// How long a client waits for a link's picture that has not been drawn yet, over HTTP.
import { pageFolder } from "#node/package";
import { NEWEST_LEAGUES } from "#rules";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { until } from "../../test/support/until.ts";
import { enterPlayers, settleAll, startAll, startWorld } from "../../test/support/world.ts";
import { cpuSecondsOf } from "./figures.ts";

const SAMPLES = 5;
/** Its pictures have twelve bots, and take longest. */
const WAR = NEWEST_LEAGUES.findIndex(({ key }) => key === "war");

async function milliseconds(url: string): Promise<number> {
  const start = performance.now();
  const answer = await fetch(url);
  await answer.arrayBuffer();
  if (!answer.ok) throw new Error(`${url} answered ${answer.status}.`);
  return Math.round(performance.now() - start);
}

export async function previewsBenchmark(): Promise<object> {
  const world = await startWorld();
  const counts = Array.from({ length: SAMPLES }, (_, count) => count + 1);
  await enterPlayers(world, [...Array(4 * (SAMPLES + 1)).keys()], WAR);
  await startAll(world);
  await settleAll(world);
  const site = await serveWorld(world, { pageFolder, pollMs: undefined });
  try {
    const { api } = site;
    await until(async () => (await api.battle(SAMPLES + 1).catch(() => undefined))?.result);
    const { items: players } = await api.players({ limit: SAMPLES });
    const paths = {
      warBattle: counts.map((id) => `battles/${id}/preview.png`),
      bot: counts.map((id) => `bots/${id}/preview.png`),
      player: players.map(({ owner }) => `players/${owner}/preview.png`),
      ranking: ["bots", "players", "seasons", `bots&league=${WAR}`, `seasons&league=${WAR}`].map(
        (of) => `hall-of-fame/preview.png?of=${of}`,
      ),
      cached: counts.map((id) => `battles/${id}/preview.png`),
    };
    const [cpuBefore, memoryBefore] = [process.cpuUsage(), process.memoryUsage.rss()];
    const ms = await milliseconds(`${site.url}/battles/${SAMPLES + 1}/preview.png`);
    const cpuMs = Math.round(1000 * cpuSecondsOf(process.cpuUsage(cpuBefore)));
    const figures: Record<string, unknown> = { first: { ms, cpuMs } };
    for (const [kind, own] of Object.entries(paths)) {
      const times: number[] = [];
      for (const path of own) times.push(await milliseconds(`${site.url}/${path}`));
      times.sort((a, b) => a - b);
      figures[kind] = { medianMs: times[Math.floor(SAMPLES / 2)], longestMs: times.at(-1) };
    }
    return { ...figures, addedMb: Math.round((process.memoryUsage.rss() - memoryBefore) / 1e6) };
  } finally {
    await site.close();
    await world.close();
  }
}
