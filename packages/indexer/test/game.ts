import { type Address, numberToHex } from "viem";
import { getAddresses } from "viem/actions";
import * as client from "#client";
import { type Four, LEAGUES, luckOf, matchTickets, playBracket, SeededRolls } from "#rules";
import { LOCAL_ROLES } from "#client/node";
import type { World } from "../../cli/src/local/world.ts";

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
  async play(ending: Ending, league = this.below(LEAGUES.length)) {
    this.#time += [100, 400, 5000][this.below(3)]!;
    await this.transfer();
    const players = this.shuffled(this.#accounts.slice(0, PLAYERS));
    const leaver = await this.enter(players[5]!, this.below(LEAGUES.length));
    for (const player of players.slice(0, 4 + this.below(2))) await this.enter(player, league);
    await this.#send(players[5]!, client.arenaCall(this.#world.deployment, "leaveQueue", [leaver, players[5]!]));
    for (const battle of await this.#start()) await this.#end(battle, ending);
  }

  async enter(player: Address, league: number) {
    const { squadSize, tacticsCount } = LEAGUES[league]!;
    const ready = async () => (await this.#botsOf(player)).filter(({ readyAt }) => readyAt <= this.#time);
    if ((await ready()).length < squadSize) await this.#buy(player, squadSize);
    const squad = this.shuffled(await ready()).map(({ id }) => id);
    const entry = { league, squad: squad.slice(0, squadSize), tactics: this.below(tacticsCount) };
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
    const foursomes = matched.map((four) => four.map(({ id }) => id) as unknown as Four<number>);
    await this.#send(LOCAL_ROLES.keeper, client.batchCall(deployment, { rounds: [], results: [], foursomes }));
    return (await client.readOpenBattles(connection)).filter(({ id }) => id > battleCount);
  }

  async #end({ id, league, round, inputs, fingerprint }: client.LiveBattle, ending: Ending) {
    const { deployment } = this.#world;
    if (ending === "open") return;
    this.#time += ending === "voided" ? client.VOID_AFTER_SECONDS : 30;
    if (ending === "voided") return this.#send(0, client.arenaCall(deployment, "voidBattle", [id]));
    const signed = client.expandRound(round, client.signDevelopmentRound(round));
    if (ending === "resolved") return this.#send(0, client.arenaCall(deployment, "resolve", [id, signed.signature]));

    const truth = playBracket(LEAGUES[league]!, inputs, luckOf(client.seedOf(deployment, id, signed.randomness)));
    const results = [
      { battleId: id, fingerprint, verdict: truth.verdict ^ (ending === "settled" ? 0 : 1 + this.below(7)) },
    ];
    const settler = ending === "settled" ? LOCAL_ROLES.keeper : LOCAL_ROLES.cheat;
    await this.#send(settler, client.batchCall(deployment, { rounds: [signed], results, foursomes: [] }));
    if (ending !== "overturned") return;
    await this.#send(LOCAL_ROLES.watcher, client.arenaCall(deployment, "dispute", [id]));
    const cheat = this.#accounts[LOCAL_ROLES.cheat]!;
    await this.#send(LOCAL_ROLES.admin, client.arenaCall(deployment, "admitKeeper", [cheat]));
    await this.#send(0, client.arenaCall(deployment, "postBond", [cheat], deployment.parameters.slash));
  }

  async #send(sender: Address | number, { to, data, value }: client.Call) {
    const from = typeof sender === "number" ? this.#accounts[sender] : sender;
    await this.#world.node.setNextBlockTimestamp({ timestamp: BigInt(++this.#time) });
    const transaction = { from, to, data, value: numberToHex(value), gas: numberToHex(16_000_000) };
    await this.#world.node.request({ method: "eth_sendTransaction", params: [transaction] } as any);
    await this.afterMove();
  }
}
