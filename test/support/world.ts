import { type Deployment, readOpenBattles, readQueue } from "#client";
import { matchTickets } from "#rules";
import {
  chainTime,
  createWorld,
  enter,
  keeperWallet,
  type Overrides,
  player,
  settle,
  startBattles,
  startChain,
  truthsOf,
  type World,
} from "#local";

export { buy, chainTime, passTime, player } from "#local";

/** A chain on a free port with an arena on it. Nothing moves unless the test moves it. */
export async function startWorld(parameters: Overrides = {}): Promise<World> {
  const chain = await startChain(0);
  const world = await createWorld(chain.url, parameters);
  return { ...world, close: () => world.close().then(() => chain.close()) };
}

/** The same chain, as another record describes it. */
export function withRecord(world: World, deployment: Deployment): World {
  return { ...world, deployment, connection: { client: world.node, deployment } };
}

/** Has each named player buy a squad and enter it. Returns the tickets. */
export async function enterPlayers(world: World, names: readonly (string | number)[], league = 0) {
  const tickets: number[] = [];
  for (const name of names) tickets.push(await enter(world, await player(world, name), { league }));
  return tickets;
}

/** Starts every live battle that the queue holds, by hand, as the demo's keeper. */
export async function startAll(world: World) {
  const clock = { now: await chainTime(world), spreadStep: world.deployment.parameters.spreadStep };
  const foursomes = matchTickets(await readQueue(world.connection), clock).map((four) => four.map(({ id }) => id));
  return startBattles(world, foursomes);
}

/** Settles every open battle by hand. `lie` is XORed into each verdict, and makes the cheat the sender. */
export async function settleAll(world: World, lie = 0) {
  const truths = await truthsOf(world, await readOpenBattles(world.connection));
  const told = truths.map((truth) => ({ ...truth, verdict: truth.verdict ^ lie }));
  return settle(world, await keeperWallet(world, lie ? "cheat" : "keeper"), told);
}
