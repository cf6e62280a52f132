import { randomInt } from "node:crypto";
import type { Address } from "viem";
import { buyCall, enterCall, type LeagueListing, type Overview, readBotsOf, send, type Wallet } from "#client";
import { leagueByRules, weightOf } from "#rules";
import { sparringKey } from "#client/node";
import type { World } from "../local/world.ts";

/** A made-up player of the local chain, who buys and enters as anyone does. */
export class SparringPlayer {
  readonly address: Address;
  readonly #world: World;
  readonly #wallet: Wallet;

  constructor(world: World, wallet: Wallet) {
    this.address = wallet.account.address;
    this.#world = world;
    this.#wallet = wallet;
  }

  /** Enters the rested bots nearest to a group, and buys starters if too few are rested. */
  async enter(league: LeagueListing, { time }: Overview, group = 0): Promise<void> {
    const { deployment } = this.#world;
    let rested = await this.#restedBots(time, group);
    if (rested.length < league.squadSize) {
      await send(this.#wallet, buyCall(deployment, league.squadSize - rested.length));
      rested = await this.#restedBots(time, group);
    }
    const tactics = randomInt(leagueByRules(league.rules)?.tacticsCount ?? 1);
    await send(
      this.#wallet,
      enterCall(deployment, { league: league.id, squad: rested.slice(0, league.squadSize), tactics }),
    );
  }

  async #restedBots(time: number, group: number): Promise<number[]> {
    const bots = await readBotsOf(this.#world.connection, this.address);
    return bots
      .filter(({ entered, readyAt }) => !entered && readyAt <= time)
      .sort((a, b) => Math.abs(weightOf(a) - 2 * group) - Math.abs(weightOf(b) - 2 * group))
      .map(({ id }) => id);
  }
}

export function recruitSparringPlayers(world: World, count: number): Promise<SparringPlayer[]> {
  return Promise.all(
    Array.from(
      { length: count },
      async (_, index) => new SparringPlayer(world, await world.fundedWallet(sparringKey(index))),
    ),
  );
}
