import {
  batchCall,
  ether,
  fetchRound,
  type LiveBattle,
  type Overview,
  readKeeper,
  readOpenBattles,
  readOverview,
  readQueue,
  seedOf,
  send,
  type Wallet,
} from "#client";
import { leagueByRules, lookup, luckOf, matchTickets, playBracket } from "#rules";
import type { World } from "../local/world.ts";
import { type Lifetime, repeat } from "../service.ts";

const TURN_MS = 500;
/** The bit of a verdict that says who won the final. */
const FINAL = 0b100;

async function startOne({ connection, deployment }: World, cheat: Wallet, { time }: Overview): Promise<void> {
  const [four] = matchTickets(await readQueue(connection), { now: time, spreadStep: deployment.parameters.spreadStep });
  if (!four) return;
  await send(
    cheat,
    batchCall(deployment, { rounds: [], results: [], foursomes: [[four[0].id, four[1].id, four[2].id, four[3].id]] }),
  );
}

/** Crowns the runner-up, once the battle's round is out. */
async function lieAbout(world: World, cheat: Wallet, battle: LiveBattle, { leagues }: Overview): Promise<boolean> {
  const { deployment } = world;
  const round = await fetchRound(deployment.drand, world.beaconUrl, battle.round);
  const league = leagueByRules(lookup(leagues, battle.league, "league").rules);
  if (!round || !league) return false;
  const { verdict } = playBracket(league, battle.inputs, luckOf(seedOf(deployment, battle.id, round.randomness)));
  await send(
    cheat,
    batchCall(deployment, {
      rounds: [round],
      results: [{ battleId: battle.id, fingerprint: battle.fingerprint, verdict: verdict ^ FINAL }],
      foursomes: [],
    }),
  );
  return true;
}

/** A bonded keeper that takes battles one at a time and lies about each, until it is caught or has told enough lies. */
export async function runCheat(world: World, cheat: Wallet, mostLies: number, lifetime: Lifetime): Promise<void> {
  const { connection } = world;
  let lies = 0;
  await repeat(lifetime, TURN_MS, async () => {
    if (lies >= mostLies || !(await readKeeper(connection, cheat.account.address)).admitted) return "done";
    const [overview, [battle]] = await Promise.all([readOverview(connection), readOpenBattles(connection)]);
    if (!battle) return overview.paused ? undefined : startOne(world, cheat, overview);
    if (!(await lieAbout(world, cheat, battle, overview))) return;
    lies++;
    lifetime.log.warn(`Settled battle ${battle.id} with the wrong champion`);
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
