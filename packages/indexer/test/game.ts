import { type Address, encodeFunctionData } from "viem";
import { getAddresses } from "viem/actions";
import * as client from "#client";
import { championOf, forgeProblem, type Four, NEWEST_LEAGUES, luckOf, matchTickets, SeededRolls } from "#rules";
import { LOCAL_ROLES } from "#node";
import { settleCall, truthOf, type World } from "#local";

export const ENDINGS = ["settled", "overturned", "resolved", "voided", "unchallenged lie", "open"] as const;
export type Ending = (typeof ENDINGS)[number];

const PLAYERS = 6;
/** Later than any clock, so that every block's time is the game's choice, and a seed gives one history. */
const FIRST_TIME = 4_000_000_000;

/** Plays at random on a real chain, with the node's own accounts, which need no signing. */
export class Game {
  /** Called after each transaction. */
  afterMove: () => Promise<unknown> = () => Promise.resolve();
  readonly #world: World;
  readonly #rolls: SeededRolls;
  readonly #accounts: Address[];
  #time: number;

  private constructor(world: World, seed: number, accounts: Address[], time: number) {
    this.#world = world;
    this.#rolls = new SeededRolls(seed);
    this.#accounts = accounts;
    this.#time = time;
  }

  static async on(world: World, seed: number) {
    const { time } = await client.readOverview(world.connection);
    return new Game(world, seed, await getAddresses(world.node), Math.max(time, FIRST_TIME));
  }

  below(count: number) {
    return this.#rolls.int("pick", 0, count - 1);
  }

  shuffled<Item>(items: readonly Item[]) {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.below(rest.length), 1));
  }

  /** A battle with this ending, and around it purchases, leaves, transfers and tickets that stay waiting. */
  async play(ending: Ending, league = this.below(NEWEST_LEAGUES.length)) {
    this.#time += [100, 400, 5000][this.below(3)]!;
    await this.transfer();
    const players = this.shuffled(this.#accounts.slice(0, PLAYERS));
    const leaver = await this.enter(players[5]!, this.below(NEWEST_LEAGUES.length));
    for (const player of players.slice(0, 4 + this.below(2))) await this.enter(player, league);
    await this.#send(players[5]!, client.arenaCall(this.#world.deployment, "leaveQueue", [leaver, players[5]!]));
    for (const battle of await this.#start()) await this.#end(battle, ending);
  }

  /** Echo battles with this ending: one for each way to ask for one. A fourth ticket leaves, and a fifth stays waiting. */
  async playEchoes(ending: Ending, league = this.below(NEWEST_LEAGUES.length)) {
    const { connection, deployment } = this.#world;
    this.#time += 5000;
    const [a, b, c, d] = this.shuffled(this.#accounts.slice(0, PLAYERS)) as unknown as Four<Address>;
    const switched = await this.enter(a, league, this.below(2) ? "live" : "patient");
    const echoTickets = [switched, await this.enter(b, league, "now"), await this.enter(c, league, "patient")];
    await this.#send(a, client.arenaCall(deployment, "fightNow", [switched]));
    await this.#send(d, client.arenaCall(deployment, "leaveQueue", [await this.enter(d, league, "now"), d]));
    await this.enter(d, league, this.below(2) ? "now" : "patient");
    const { battleCount } = await client.readOverview(connection);
    this.#time += deployment.parameters.patience;
    await this.#send(
      LOCAL_ROLES.keeper,
      client.startCall(
        deployment,
        echoTickets.map((ticket) => [ticket]),
      ),
    );
    const ids = echoTickets.map((_, place) => battleCount + 1 + place);
    for (const battle of await client.readBattles(connection, ids)) await this.#end(battle, ending);
    return client.readBattles(connection, ids);
  }

  /** Melts three of the longest-serving bots of one player. */
  async forge() {
    this.#time += 5000;
    const player = this.#accounts[this.below(PLAYERS)]!;
    await this.#buy(player, 3);
    const [a, b, c] = (await this.#botsOf(player)).reverse() as [client.Bot, client.Bot, client.Bot];
    const { modules } = [a, b, c].find((bot) => !forgeProblem([a, b, c], bot.modules))!;
    await this.#send(player, client.forgeCall(this.#world.deployment, [a, b, c], modules));
  }

  /** Takes a bot that has lost a bout to this successor, and gives it as it was. */
  async bringOverTo(successor: client.Deployment) {
    this.#time += 5000;
    const owned = await Promise.all(this.#accounts.slice(0, PLAYERS).map((player) => this.#botsOf(player)));
    const bot = owned.flat().find(({ losses }) => losses > 0)!;
    const args = [successor.contracts.arena, BigInt(bot.id)] as const;
    const data = encodeFunctionData({ abi: client.botsAbi, functionName: "approve", args });
    await this.#send(bot.owner, { to: this.#world.deployment.contracts.bots, data, value: 0n });
    await this.#send(bot.owner, client.arenaCall(successor, "bringOver", [[bot.id]]));
    return bot;
  }

  async enter(player: Address, league: number, mode: client.TicketMode = "live") {
    const { squadSize, tacticsCount } = NEWEST_LEAGUES[league]!;
    const ready = async () => (await this.#botsOf(player)).filter(({ readyAt }) => readyAt <= this.#time);
    if ((await ready()).length < squadSize) await this.#buy(player, squadSize);
    const squad = this.shuffled(await ready()).map(({ id }) => id);
    const entry = { league, squad: squad.slice(0, squadSize), tactics: this.below(tacticsCount), mode };
    await this.#send(player, client.enterCall(this.#world.deployment, entry));
    return squad[0]!;
  }

  async transfer() {
    const [from, to] = this.shuffled(this.#accounts.slice(0, PLAYERS)) as [Address, Address];
    await this.#buy(from, 1);
    const [bot] = this.shuffled((await this.#botsOf(from)).filter(({ lockedUntil }) => lockedUntil <= this.#time));
    await this.#send(from, client.transferCall(this.#world.deployment, from, to, bot!.id));
  }

  async wait(seconds: number, blocks = 1) {
    this.#time += seconds;
    await this.#world.node.setNextBlockTimestamp({ timestamp: BigInt(this.#time) });
    for (let mined = 0; mined < blocks; mined++) await this.#world.node.request({ method: "evm_mine" } as any);
    this.#time = (await client.readOverview(this.#world.connection)).time + 60;
  }

  async #botsOf(player: Address) {
    return (await client.readBotsOf(this.#world.connection, player)).filter(({ entered }) => !entered);
  }

  #buy(player: Address, count: number) {
    return this.#send(player, client.buyCall(this.#world.deployment, count));
  }

  async #start() {
    const { connection, deployment } = this.#world;
    const { battleCount } = await client.readOverview(connection);
    this.#time += 20;
    const clock = { now: this.#time, spreadStep: deployment.parameters.spreadStep };
    const matched = matchTickets(await client.readQueue(connection), clock);
    const foursomes = matched.map((four) => four.map(({ id }) => id));
    await this.#send(LOCAL_ROLES.keeper, client.startCall(deployment, foursomes));
    return (await client.readOpenBattles(connection)).filter(({ id }) => id > battleCount);
  }

  async #end(battle: client.Battle, ending: Ending) {
    const { id, league } = battle;
    const { connection, deployment } = this.#world;
    if (ending === "open") return;
    this.#time += ending === "voided" ? client.VOID_AFTER_SECONDS : 30;
    if (ending === "voided") return this.#send(0, client.arenaCall(deployment, "voidBattle", [id]));
    const truth = await truthOf(this.#world, (await client.readOverview(connection)).leagues[league]!, battle);
    const { round, seed } = truth;
    if (ending === "resolved") return this.#send(0, client.arenaCall(deployment, "resolve", [id, round.signature]));

    const lies = this.shuffled([1, 2, 3, 4, 5, 6, 7].map((flips) => truth.verdict ^ flips));
    // Two lies in three about an echo battle withhold a reward or invent one.
    const turnsIt = (lie: number) => (championOf(luckOf(seed).seating, lie) === 0) !== (truth.champion === 0);
    const lie = battle.echo && id % 3 !== 0 ? lies.find(turnsIt)! : lies[0]!;
    const told = ending === "settled" ? truth : { ...truth, verdict: lie };
    const settler = ending === "settled" ? LOCAL_ROLES.keeper : LOCAL_ROLES.cheat;
    await this.#send(settler, settleCall(this.#world, [told]));
    if (ending !== "overturned") return;
    await this.#send(LOCAL_ROLES.watcher, client.arenaCall(deployment, "dispute", [id]));
    const cheat = this.#accounts[LOCAL_ROLES.cheat]!;
    await this.#send(LOCAL_ROLES.admin, client.arenaCall(deployment, "admitKeeper", [cheat]));
    await this.#send(0, client.arenaCall(deployment, "postBond", [cheat], deployment.parameters.slash));
  }

  async #send(sender: Address | number, call: client.Call) {
    const from = typeof sender === "number" ? this.#accounts[sender]! : sender;
    await this.#world.node.setNextBlockTimestamp({ timestamp: BigInt(++this.#time) });
    await this.#world.send(from, call);
    await this.afterMove();
  }
}
