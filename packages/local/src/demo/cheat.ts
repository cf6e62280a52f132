import {
  type Battle,
  batchCall,
  drawBattles,
  ether,
  fetchRound,
  isEchoBattle,
  type Overview,
  readOpenBattles,
  readKeeper,
  readOverview,
  readQueue,
  seedOf,
  send,
  startCall,
  type Wallet,
} from "#client";
import { championOf, leagueByRules, lookup, luckOf, matchTickets, playBracket, type Verdict } from "#rules";
import type { World } from "../world.ts";
import { type Lifetime, repeat } from "#node/service";

const TURN_MS = 500;
/** The bit of a verdict that says who won the final. */
const FINAL = 0b100;
const VERDICTS = [0, 1, 2, 3, 4, 5, 6, 7];

export interface Lie {
  readonly verdict: Verdict;
  /** Completes "Settled battle 1 …". */
  readonly told: string;
}

/** Crowns the runner-up. Against echoes that would often change no reward, so a ticket that lost is crowned instead. */
export function lieOf(truth: Verdict, seating: number, isEcho: boolean): Lie {
  if (!isEcho) return { verdict: truth ^ FINAL, told: "with the wrong champion" };
  const ticketWins = VERDICTS.filter((verdict) => championOf(seating, verdict) === 0);
  if (ticketWins.includes(truth)) return { verdict: truth ^ FINAL, told: "as a loss, stealing the ticket's win" };
  return { verdict: lookup(ticketWins, 0, "verdict"), told: "as a win, inventing a reward" };
}

async function startOne({ connection, deployment }: World, cheat: Wallet, { time }: Overview): Promise<void> {
  const queue = await readQueue(connection);
  const [four] = matchTickets(queue, { now: time, spreadStep: deployment.parameters.spreadStep });
  const tickets = four ?? queue.filter(({ mode }) => mode === "now").slice(0, 1);
  if (tickets.length > 0) await send(cheat, startCall(deployment, [tickets.map(({ id }) => id)]));
}

/** Nothing, until the battle's round is out. */
async function lieAbout(world: World, cheat: Wallet, battle: Battle, { leagues }: Overview): Promise<Lie | undefined> {
  const { connection, deployment } = world;
  const round = await fetchRound(deployment.drand, world.beaconUrl, battle.round);
  const rules = leagueByRules(lookup(leagues, battle.league, "league").rules);
  if (!round || !rules) return undefined;
  const seed = seedOf(deployment, battle.id, round.randomness);
  const { inputs } = lookup(await drawBattles(connection, [{ battle, rules, seed }]), 0, "draw");
  const lie = lieOf(playBracket(rules, inputs, luckOf(seed)).verdict, luckOf(seed).seating, isEchoBattle(battle));
  const results = [{ battleId: battle.id, fingerprint: battle.fingerprint, verdict: lie.verdict }];
  await send(cheat, batchCall(deployment, { rounds: [round], results }));
  return lie;
}

/** A bonded keeper that takes battles one at a time and lies about each, until it is caught or has told enough lies. */
export async function runCheat(world: World, cheat: Wallet, mostLies: number, lifetime: Lifetime): Promise<void> {
  const { connection } = world;
  let lies = 0;
  await repeat(lifetime, TURN_MS, async () => {
    if (lies >= mostLies || !(await readKeeper(connection, cheat.account.address)).admitted) return "done";
    const [overview, [battle]] = await Promise.all([readOverview(connection), readOpenBattles(connection)]);
    if (!battle) return overview.paused ? undefined : startOne(world, cheat, overview);
    const lie = await lieAbout(world, cheat, battle, overview);
    if (!lie) return;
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
