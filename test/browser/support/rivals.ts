import { enterCall, readBots, send } from "#client";
import {
  type BattleInputs,
  classic,
  type Entrant,
  luckOf,
  playBracket,
  SEATINGS,
  starterTraits,
  type Traits,
} from "#rules";
import type { World } from "#local";
import { buy, player } from "../../support/world.ts";

const STARTERS_A_RIVAL = 25;

function entrant(id: number, traits: Traits = starterTraits(id)): Entrant {
  return { squad: [{ ...traits, id, bornAt: 0, heat: 0 }], tactics: 0 };
}

/** In Classic, the seating is the only luck. */
function firstAlwaysWins(battle: BattleInputs) {
  const seatings = Array.from({ length: SEATINGS }, (_, seating) => ({ ...luckOf("0x0"), seating }));
  return seatings.every((luck) => playBracket(classic, battle, luck).champion === 0);
}

/** Three players enter Classic with starters that this bot beats however the bracket is drawn. */
export async function enterPushovers(world: World, id: number) {
  const [bot] = await readBots(world.connection, [id]);
  const wallets = await Promise.all([0, 1, 2].map((rival) => player(world, `pushover ${rival} of ${id}`)));
  const pools: number[][] = [];
  for (const wallet of wallets) pools.push(await buy(world, wallet, STARTERS_A_RIVAL));
  const trios = pools[0]!.flatMap((a) => pools[1]!.flatMap((b) => pools[2]!.map((c) => [a, b, c] as const)));
  const trio = trios.find(([a, b, c]) =>
    firstAlwaysWins({ startedAt: 0, entrants: [entrant(id, bot), entrant(a), entrant(b), entrant(c)] }),
  );
  if (!trio) throw new Error(`No three of these starters always lose to bot ${id}.`);
  for (const [rival, wallet] of wallets.entries()) {
    await send(wallet, enterCall(world.deployment, { league: 0, squad: [trio[rival]!] }));
  }
}
