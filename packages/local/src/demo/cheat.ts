import {
  ether,
  isEchoBattle,
  type Overview,
  readKeeper,
  readOpenBattles,
  readOverview,
  readQueue,
  timeOfRound,
  type Wallet,
} from "#client";
import { championOf, lookup, luckOf, matchTickets, type Verdict } from "#rules";
import { lieAgainst, settle, startBattles, truthsOf, WRONG_FINAL } from "../kit/keeping.ts";
import type { World } from "../world.ts";
import { type Lifetime, repeat } from "#node/service";

const TURN_MS = 500;

interface Lie {
  readonly verdict: Verdict;
  /** Completes "Settled battle 1 …". */
  readonly told: string;
}

/** Crowns the runner-up. Against echoes that would often change no reward, so a ticket that lost is crowned instead. */
export function lieOf(truth: Verdict, seating: number, isEcho: boolean): Lie {
  if (!isEcho) return { verdict: truth ^ WRONG_FINAL, told: "with the wrong champion" };
  const told =
    championOf(seating, truth) === 0 ? "as a loss, stealing the ticket's win" : "as a win, inventing a reward";
  return { verdict: lieAgainst(seating, truth, 0), told };
}

async function startOne(world: World, cheat: Wallet, { time }: Overview): Promise<void> {
  const queue = await readQueue(world.connection);
  const [four] = matchTickets(queue, { now: time, spreadStep: world.deployment.parameters.spreadStep });
  const tickets = four ?? queue.filter(({ mode }) => mode === "now").slice(0, 1);
  if (tickets.length > 0) await startBattles(world, [tickets.map(({ id }) => id)], cheat);
}

/** A bonded keeper that takes battles one at a time and lies about each, until it is caught or has told enough lies. */
export async function runCheat(world: World, cheat: Wallet, mostLies: number, lifetime: Lifetime): Promise<void> {
  const { connection } = world;
  let lies = 0;
  await repeat(lifetime, TURN_MS, async () => {
    if (lies >= mostLies || !(await readKeeper(connection, cheat.account.address)).admitted) return "done";
    const [overview, [battle]] = await Promise.all([readOverview(connection), readOpenBattles(connection)]);
    if (!battle) return overview.paused ? undefined : startOne(world, cheat, overview);
    if (overview.time < timeOfRound(world.deployment.drand, battle.round)) return;
    const truth = lookup(await truthsOf(world, [battle]), 0, "battle");
    const lie = lieOf(truth.verdict, luckOf(truth.seed).seating, isEchoBattle(battle));
    await settle(world, cheat, [{ ...truth, verdict: lie.verdict }]);
    lies++;
    lifetime.log.warn(`Settled battle ${battle.id} ${lie.told}`);
  });
}

/** Waits until a dispute has suspended the cheat, and says what it cost. */
export async function reportCapture(world: World, cheat: Wallet, lifetime: Lifetime): Promise<void> {
  await repeat(lifetime, TURN_MS, async () => {
    const { admitted, bond } = await readKeeper(world.connection, cheat.account.address);
    if (admitted) return;
    lifetime.log.warn(`Caught: suspended, and slashed ${ether(world.deployment.parameters.bond - bond)}`);
    return "done";
  });
}
