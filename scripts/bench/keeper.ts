import { readOpenBattles, readOverview } from "#client";
import { FOURSOME } from "#rules";
import type { World } from "#local";
import { startWorld } from "../../test/support/world.ts";
import { type Booking, createCrowd } from "../faults/crowd.ts";
import { createDesk } from "../faults/process.ts";
import { cpuSecondsOf, rounded, secondsSince } from "./figures.ts";

const TICKETS = 2000;
/** Has the keeper's process write what it used as it exits. */
const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { peakMegabytes } from "${import.meta.resolve("./figures.ts")}";
  process.on("exit", () => console.error(JSON.stringify({ ...process.cpuUsage(), peakMegabytes: peakMegabytes() })));
`)}`;

async function drainQueue(world: World, battles: number): Promise<object> {
  // The beacon follows the chain's clock, which moves only with blocks.
  await world.node.setIntervalMining({ interval: 1 });
  const desk = createDesk(world.deployment);
  const [began, usedBefore] = [performance.now(), process.cpuUsage()];
  const keeper = desk.spawn(["keeper", "--once", "--rpc-url", world.rpcUrl], {
    NODE_OPTIONS: `--import=${REPORT_USAGE}`,
  });
  const ending = await keeper.ended;
  const [seconds, chain] = [secondsSince(began), process.cpuUsage(usedBefore)];
  await desk.close();

  const { stdout, stderr } = keeper.output;
  const { battleCount } = await readOverview(world.connection);
  const settled = battleCount - (await readOpenBattles(world.connection)).length;
  if (ending !== 0 || settled !== battles) {
    throw new Error(`The keeper ended with ${ending}, having settled ${settled}:\n${stderr}`);
  }
  const usage = JSON.parse(stderr.trim().split("\n").at(-1) ?? "") as NodeJS.CpuUsage & { peakMegabytes: number };
  return {
    tickets: TICKETS,
    // From the start of `arena keeper --once` to its exit, and meanwhile in the keeper's process and in the chain's.
    seconds,
    cpuSeconds: { keeper: rounded(cpuSecondsOf(usage), 1), chain: rounded(cpuSecondsOf(chain), 1) },
    peakMegabytes: usage.peakMegabytes,
    transactions: stdout.split("\n").filter((line) => line.includes('"action":"batch"')).length,
  };
}

async function measure(booking: Booking, battles: number): Promise<object> {
  const world = await startWorld();
  try {
    console.error(`keeper: entering ${TICKETS} tickets for ${battles} battles`);
    await (await createCrowd(world, Array<Booking>(battles).fill(booking))).enter(battles);
    console.error("keeper: starting and settling");
    return await drainQueue(world, battles);
  } finally {
    await world.close();
  }
}

/** One run of the real keeper starts and settles a full Classic queue on the local chain: live, and against echoes. */
export async function keeperBenchmark(): Promise<object> {
  return { ...(await measure(0, TICKETS / FOURSOME)), echoes: await measure({ echoesOf: 0 }, TICKETS) };
}
