// An arena of version 2 or 3 on public settings, played through the kit, which is blind to the version.
import type { Address } from "viem";
import {
  type Battle,
  type Call,
  type Deployment,
  eventsIn,
  PUBLIC_PARAMETERS,
  readBattles,
  type Start,
  type TicketMode,
} from "#client";
import * as kit from "#local";
import { deployRelease } from "../../support/releases.ts";
import { arena, build, keeper, local } from "./arena.ts";
import { chain } from "./chain.ts";
import type { Actor } from "./play.ts";

export function send(by: Actor, call: Call) {
  return by.sendTransaction!(call);
}

/** Whether the arena takes the call. */
export function isTaken(by: Actor, call: Call) {
  return send(by, call).then(
    () => true,
    (error: Error) =>
      /reverted with custom error|unrecognized custom error/.test(error.message) ? false : Promise.reject(error),
  );
}

export class Stage {
  readonly deployment: Deployment;
  readonly client = chain.node;
  readonly #local: kit.LocalArena;

  constructor(deployment: Deployment) {
    this.deployment = deployment;
    this.#local = kit.arenaOn(chain, deployment, local.admin);
  }

  static async of(version: 2 | 3) {
    const deployment =
      version === 2
        ? await deployRelease(2, local.admin, "http://127.0.0.1", PUBLIC_PARAMETERS)
        : (await kit.deployOn(chain, local.admin, { keepers: [], build })).deployment;
    const stage = new Stage(deployment);
    await kit.bondKeeper(stage.#local, keeper.address as Address);
    return stage;
  }

  /** For `writeBot`. */
  get home() {
    return arena.attach(this.deployment.contracts.arena) as typeof arena;
  }

  buy(owner: Actor, count = 1) {
    return kit.buy(this.#local, owner.address as Address, count);
  }

  /** Enters these bots, or else new ones. Returns the ticket. */
  enter(owner: Actor, mode: TicketMode, league = 0, squad?: readonly number[]) {
    return kit.enter(this.#local, owner.address as Address, { league, squad, mode });
  }

  /** The battles that have started. */
  async start(starts: readonly Start[], by: Actor = keeper) {
    const { logs } = await kit.startBattles(this.#local, starts, by.address as Address);
    const started = eventsIn(logs, this.deployment).filter((event) => event.eventName === "BattleStarted");
    const ids = started.map(({ args }) => args.battleId);
    return readBattles(this, ids);
  }

  /** Waits for these battles' rounds, and returns the call that settles them honestly. */
  async settleCall(battles: readonly Battle[], starts?: readonly Start[]) {
    return kit.settleCall(this.#local, await kit.truthsOf(this.#local, battles), starts);
  }
}
