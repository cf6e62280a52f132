// An arena of version 2 or 3 on public settings, played through the client, which is blind to the version.
import type { Address } from "viem";
import {
  arenaCall,
  batchCall,
  type Battle,
  buyCall,
  type Call,
  type Deployment,
  DEVELOPMENT_BEACON,
  enterCall,
  eventsIn,
  PUBLIC_PARAMETERS,
  readBattles,
  readOverview,
  askArena,
  seedOf,
  startCall,
  type Start,
  type TicketMode,
  timeOfRound,
} from "#client";
import { deployArena } from "#node";
import { deployRelease } from "../../support/releases.ts";
import { admin, arena, build, connection, keeper } from "./arena.ts";
import { now, waitUntil } from "./chain.ts";
import { type Actor, range, signedRound } from "./play.ts";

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
  readonly client = connection.client;

  constructor(deployment: Deployment) {
    this.deployment = deployment;
  }

  static async of(version: 2 | 3) {
    const { client } = connection;
    const deployment =
      version === 2
        ? await deployRelease(2, client, "http://127.0.0.1", PUBLIC_PARAMETERS)
        : await deployArena(client, { parameters: PUBLIC_PARAMETERS, drand: DEVELOPMENT_BEACON, relays: [], build });
    await send(admin, arenaCall(deployment, "admitKeeper", [keeper.address as Address]));
    await send(admin, arenaCall(deployment, "postBond", [keeper.address as Address], PUBLIC_PARAMETERS.bond));
    return new Stage(deployment);
  }

  /** For `writeBot`. */
  get home() {
    return arena.attach(this.deployment.contracts.arena) as typeof arena;
  }

  async buy(owner: Actor, count = 1) {
    await send(owner, buyCall(this.deployment, count));
    return range((await readOverview(this)).botCount - count + 1, count);
  }

  /** Enters these bots, or else a new one. Returns the ticket. */
  async enter(owner: Actor, mode: TicketMode, league = 0, given?: readonly number[]) {
    const squad = given ?? (await this.buy(owner));
    await send(owner, enterCall(this.deployment, { league, squad, mode }));
    return squad[0];
  }

  /** The battles that have started. */
  async start(starts: readonly Start[], by: Actor = keeper) {
    const { logs } = (await (await send(by, startCall(this.deployment, starts))).wait())!;
    const started = eventsIn(logs as any, this.deployment).filter((event) => event.eventName === "BattleStarted");
    return readBattles(
      this,
      started.map(({ args }) => args.battleId),
    );
  }

  /** Waits for the round of battles that started together, and returns the call that settles them honestly. */
  async settleCall(battles: readonly Battle[], starts: readonly Start[] = []) {
    const round = signedRound(battles[0].round);
    await waitUntil(Math.max(now(), timeOfRound(this.deployment.drand, round.round)));
    const seeded = battles.map((battle) => ({ battle, seed: seedOf(this.deployment, battle.id, round.randomness) }));
    const verdicts = await askArena(this, seeded);
    const results = battles.map(({ id, fingerprint }, at) => ({ battleId: id, fingerprint, verdict: verdicts[at] }));
    return batchCall(this.deployment, { rounds: [round], results, starts });
  }
}
