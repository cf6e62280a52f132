import { readOverview } from "#client";
import { startChain } from "../../packages/cli/src/local/chain.ts";
import { createWorld, type World } from "../../packages/cli/src/local/world.ts";
import { createCrowd } from "../faults/crowd.ts";
import { createDesk } from "../faults/process.ts";

const TICKETS = 2000;
const BATTLES = TICKETS / 4;
/** Has the keeper's process write its own peak of resident memory, in kB, as it exits. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent('process.on("exit",()=>console.error(process.resourceUsage().maxRSS))')}`;

export interface KeeperFigures {
  readonly tickets: number;
  /** From the start of `arena keeper --once` to its exit. */
  readonly seconds: number;
  readonly peakMegabytes: number;
  readonly transactions: number;
}

async function drainQueue(world: World): Promise<KeeperFigures> {
  // The beacon follows the chain's clock, which moves only with blocks.
  await world.node.setIntervalMining({ interval: 1 });
  const desk = createDesk(world.deployment);
  const began = performance.now();
  const keeper = desk.spawn(["keeper", "--once", "--rpc-url", world.rpcUrl], {
    NODE_OPTIONS: `--import=${REPORT_PEAK}`,
  });
  const ending = await keeper.ended;
  const seconds = (performance.now() - began) / 1000;
  await desk.close();

  const { stdout, stderr } = keeper.output;
  const { battleCount, openBattleCount } = await readOverview(world.connection);
  if (ending !== 0 || battleCount !== BATTLES || openBattleCount !== 0) {
    throw new Error(`The keeper ended with ${ending}, having settled ${battleCount - openBattleCount}:\n${stderr}`);
  }
  return {
    tickets: TICKETS,
    seconds: Number(seconds.toFixed(1)),
    peakMegabytes: Math.round((Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6),
    transactions: stdout.split("\n").filter((line) => line.includes('"action":"batch"')).length,
  };
}

/** One run of the real keeper starts and settles a full Classic queue on the local chain. */
export async function keeperBenchmark(): Promise<KeeperFigures> {
  const chain = await startChain(0);
  const world = await createWorld(chain.url);
  try {
    console.error(`keeper: entering ${TICKETS} tickets`);
    await (await createCrowd(world, Array<number>(BATTLES).fill(0))).enter(BATTLES);
    console.error("keeper: starting and settling");
    return await drainQueue(world);
  } finally {
    await world.close();
    await chain.close();
  }
}
