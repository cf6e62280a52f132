import {
  type Battle,
  batchCall,
  drawEchoBattles,
  ether,
  fetchRound,
  isEchoBattle,
  type Overview,
  readAllOpenBattles,
  readKeeper,
  readOverview,
  readWaitingTickets,
  seedOf,
  send,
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
  const { now = [], ...waiting } = Object.groupBy(await readWaitingTickets(connection), ({ mode }) => mode);
  const clock = { now: time, spreadStep: deployment.parameters.spreadStep };
  const [four] = matchTickets(Object.values(waiting).flat(), clock);
  if (!four && now.length === 0) return;
  const foursomes = four ? [[four[0].id, four[1].id, four[2].id, four[3].id] as const] : [];
  const echoTickets = four ? [] : [lookup(now, 0, "ticket").id];
  await send(cheat, batchCall(deployment, { rounds: [], results: [], foursomes, echoTickets }));
}

/** Nothing, until the battle's round is out. */
async function lieAbout(world: World, cheat: Wallet, battle: Battle, { leagues }: Overview): Promise<Lie | undefined> {
  const { connection, deployment } = world;
  const round = await fetchRound(deployment.drand, world.beaconUrl, battle.round);
  const rules = leagueByRules(lookup(leagues, battle.league, "league").rules);
  if (!round || !rules) return undefined;
  const seed = seedOf(deployment, battle.id, round.randomness);
  const [draw] = isEchoBattle(battle) ? await drawEchoBattles(connection, [{ battle, rules, seed }]) : [];
  const { inputs } = draw ?? battle;
  if (!inputs) return undefined;
  const lie = lieOf(playBracket(rules, inputs, luckOf(seed)).verdict, luckOf(seed).seating, isEchoBattle(battle));
  const results = [{ battleId: battle.id, fingerprint: battle.fingerprint, verdict: lie.verdict }];
  await send(cheat, batchCall(deployment, { rounds: [round], results, foursomes: [] }));
  return lie;
}

/** A bonded keeper that takes battles one at a time and lies about each, until it is caught or has told enough lies. */
export async function runCheat(world: World, cheat: Wallet, mostLies: number, lifetime: Lifetime): Promise<void> {
  const { connection } = world;
  let lies = 0;
  await repeat(lifetime, TURN_MS, async () => {
    if (lies >= mostLies || !(await readKeeper(connection, cheat.account.address)).admitted) return "done";
    const [overview, [battle]] = await Promise.all([readOverview(connection), readAllOpenBattles(connection)]);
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
