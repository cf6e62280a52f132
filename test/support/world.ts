import { getBlock } from "viem/actions";
import {
  type Batch,
  batchCall,
  buyCall,
  drawBattles,
  enterCall,
  fetchRound,
  readBotsOf,
  readOpenBattles,
  readOverview,
  readQueue,
  seedOf,
  send,
  startCall,
  timeOfRound,
  type Wallet,
} from "#client";
import { defaultTactics, leagueByRules, luckOf, matchTickets, playBracket } from "#rules";
import { developmentKey, LOCAL_ROLES, playerKey } from "#node";
import { createWorld, type Overrides, startChain, type World } from "#local";

/** A chain on a free port with an arena on it. Nothing moves unless the test moves it. */
export async function startWorld(parameters: Overrides = {}): Promise<World> {
  const chain = await startChain(0);
  const world = await createWorld(chain.url, parameters);
  return { ...world, close: () => world.close().then(() => chain.close()) };
}

export function player(world: World, name: string | number) {
  return world.fundedWallet(playerKey(String(name)));
}

export async function chainTime(world: World) {
  return Number((await getBlock(world.node)).timestamp);
}

export async function passTime(world: World, seconds: number) {
  await world.node.increaseTime({ seconds });
  await world.node.mine({ blocks: 1 });
}

/** Buys starters and returns their ids, ascending. */
export async function buy(world: World, wallet: Wallet, count: number) {
  await send(wallet, buyCall(world.deployment, count));
  const bots = await readBotsOf(world.connection, wallet.account.address);
  return bots
    .slice(0, count)
    .map(({ id }) => id)
    .reverse();
}

/** Has each named player buy a squad and enter it. Returns the tickets. */
export async function enterPlayers(world: World, names: readonly (string | number)[], league = 0) {
  const { leagues } = await readOverview(world.connection);
  const rules = leagueByRules(leagues[league]!.rules);
  const tactics = rules ? defaultTactics(rules) : 0;
  const tickets: number[] = [];
  for (const name of names) {
    const wallet = await player(world, name);
    const squad = await buy(world, wallet, leagues[league]!.squadSize);
    await send(wallet, enterCall(world.deployment, { league, squad, tactics }));
    tickets.push(squad[0]!);
  }
  return tickets;
}

/** Starts every battle that the queue holds, by hand, as the demo's keeper. */
export async function startAll(world: World) {
  const clock = { now: await chainTime(world), spreadStep: world.deployment.parameters.spreadStep };
  const foursomes = matchTickets(await readQueue(world.connection), clock).map((four) => four.map(({ id }) => id));
  const keeper = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
  return send(keeper, startCall(world.deployment, foursomes));
}

export function settleCall({ deployment }: World, rounds: Batch["rounds"], results: Batch["results"]) {
  return batchCall(deployment, { rounds, results });
}

/** Settles every open battle by hand. `lie` is XORed into each verdict, and makes the cheat the sender. */
export async function settleAll(world: World, lie = 0) {
  const { deployment, connection } = world;
  const { leagues, time } = await readOverview(connection);
  const battles = await readOpenBattles(connection);
  const due = Math.max(...battles.map(({ round }) => timeOfRound(deployment.drand, round)));
  if (due > time) await passTime(world, due - time);
  const numbers = [...new Set(battles.map(({ round }) => round))];
  const rounds = await Promise.all(
    numbers.map(async (round) => (await fetchRound(deployment.drand, world.beaconUrl, round))!),
  );
  const requests = battles.map((battle) => ({
    battle,
    rules: leagueByRules(leagues[battle.league]!.rules)!,
    seed: seedOf(deployment, battle.id, rounds[numbers.indexOf(battle.round)]!.randomness),
  }));
  const draws = await drawBattles(connection, requests);
  const results = requests.map(({ battle: { id, fingerprint }, rules, seed }, place) => {
    return { battleId: id, fingerprint, verdict: playBracket(rules, draws[place]!.inputs, luckOf(seed)).verdict ^ lie };
  });
  const keeper = await world.fundedWallet(developmentKey(lie ? LOCAL_ROLES.cheat : LOCAL_ROLES.keeper));
  return send(keeper, settleCall(world, rounds, results));
}
