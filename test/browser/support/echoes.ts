import {
  drawBattles,
  enterManyCall,
  fetchRound,
  isEchoBattle,
  readOpenBattles,
  seedOf,
  send,
  startCall,
  timeOfRound,
  type Wallet,
} from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { championOf, classic, luckOf, playBracket } from "#rules";
import type { World } from "#local";
import { chainTime, passTime, settleCall } from "../../support/world.ts";

// Classic echo battles, played by hand.

const VERDICTS = [0, 1, 2, 3, 4, 5, 6, 7];

export async function enterForEchoes(world: World, signer: Wallet, bots: readonly number[]) {
  const entries = bots.map((id) => ({ league: 0, squad: [id], mode: "now" as const }));
  await send(signer, enterManyCall(world.deployment, entries));
}

export async function startEchoBattles(world: World, signer: Wallet, echoTickets: number[]) {
  await enterForEchoes(world, signer, echoTickets);
  const keeper = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
  await send(
    keeper,
    startCall(
      world.deployment,
      echoTickets.map((ticket) => [ticket]),
    ),
  );
}

/** Waits for the round of the open battles, which started together, and works out their results. */
export async function truths(world: World) {
  const battles = (await readOpenBattles(world.connection)).filter(isEchoBattle);
  const { drand } = world.deployment;
  await passTime(world, timeOfRound(drand, battles[0]!.round) - (await chainTime(world)));
  const round = (await fetchRound(drand, world.beaconUrl, battles[0]!.round))!;
  const requests = battles.map((battle) => ({
    battle,
    rules: classic,
    seed: seedOf(world.deployment, battle.id, round.randomness),
  }));
  return (await drawBattles(world.connection, requests)).map((draw, index) => {
    const { battle, seed } = requests[index]!;
    const { verdict, champion } = playBracket(classic, draw.inputs, luckOf(seed));
    const lie = VERDICTS.find((other) => (championOf(luckOf(seed).seating, other) === 0) !== (champion === 0))!;
    return { ...battle, ...draw, round, verdict, lie, won: champion === 0, path: `/battles/${battle.id}` };
  });
}

export type Truth = Awaited<ReturnType<typeof truths>>[number];

export async function settle(world: World, battles: Truth[], told: "verdict" | "lie") {
  const results = battles.map((it) => ({ battleId: it.id, fingerprint: it.fingerprint, verdict: it[told] }));
  const keeper = await world.fundedWallet(developmentKey(told === "lie" ? LOCAL_ROLES.cheat : LOCAL_ROLES.keeper));
  await send(keeper, settleCall(world, [battles[0]!.round], results));
}

/** A battle for each of these bots, to its true result. */
export async function fightEchoes(world: World, signer: Wallet, bots: number[]) {
  await startEchoBattles(world, signer, bots);
  const fought = await truths(world);
  await settle(world, fought, "verdict");
  return fought;
}
