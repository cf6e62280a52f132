// The kit's cups, for players who go by a name.
import { type Cup, type CupPick, type CupPlan, enterCupCall, leagueOfCup, sealEntry, send } from "#client";
import * as kit from "#local";
import { player, type World } from "#local";
import { starterTraits } from "#rules";

export { advanceCup as playCupToEnd } from "#local";

/** A Classic cup that closes in an hour, unless the plan says otherwise. */
export async function hostCup(world: World, plan: Partial<CupPlan> = {}, host: string | number = "host") {
  return kit.hostCup(world, await player(world, host), plan);
}

/** Enters with starters' builds, or with starters that it buys. Returns the sealed entry. */
export async function enterCup(world: World, cup: Cup, name: string | number, pick: Partial<CupPick> = {}) {
  return kit.enterCup(world, await player(world, name), cup, pick);
}

/** An entry that the timelock will never open. Its secret still does. */
export async function enterSpoilt(world: World, cup: Cup, name: string | number, pick: Partial<CupPick> = {}) {
  const wallet = await player(world, name);
  const squad = Array.from({ length: leagueOfCup(cup).squadSize }, (_, place) => ({
    id: place + 1,
    ...starterTraits(1),
  }));
  const entry = await sealEntry(world.deployment, cup, { entrant: wallet.account.address, squad, ...pick });
  await send(wallet, enterCupCall(world.deployment, cup, { ...entry, ciphertext: `0x${"00".repeat(160)}` }));
  return entry;
}
