import { enterManyCall, isEchoBattle, readOpenBattles, send, type Wallet } from "#client";
import * as kit from "#local";
import type { World } from "#local";
import { luckOf } from "#rules";

// Classic echo battles, played by hand.

export async function startEchoBattles(world: World, signer: Wallet, bots: readonly number[]) {
  const squads = bots.map((id) => [id]);
  const entries = squads.map((squad) => ({ league: 0, squad, mode: "now" as const }));
  await send(signer, enterManyCall(world.deployment, entries));
  await kit.startBattles(world, squads);
}

/** Waits for the round of the open battles, which started together, and works out their results. */
export async function truths(world: World) {
  const battles = (await readOpenBattles(world.connection)).filter(isEchoBattle);
  return (await kit.truthsOf(world, battles)).map((truth, place) => {
    const lie = kit.lieAgainst(luckOf(truth.seed).seating, truth.verdict, 0);
    return { ...battles[place]!, ...truth, lie, won: truth.champion === 0, path: `/battles/${truth.battle.id}` };
  });
}

export type Truth = Awaited<ReturnType<typeof truths>>[number];

export async function settle(world: World, battles: Truth[], told: "verdict" | "lie") {
  const keeper = await kit.keeperWallet(world, told === "lie" ? "cheat" : "keeper");
  await kit.settle(
    world,
    keeper,
    battles.map((it) => ({ ...it, verdict: it[told] })),
  );
}

/** A battle for each of these bots, to its true result. */
export async function fightEchoes(world: World, signer: Wallet, bots: number[]) {
  await startEchoBattles(world, signer, bots);
  const fought = await truths(world);
  await settle(world, fought, "verdict");
  return fought;
}
