// Cups in a world, with real seals and its own beacon. They work beside an arena of any version that has cups.
import {
  type Cup,
  type CupPick,
  type CupPlan,
  cupStageOf,
  cupTermsOf,
  enterCupCall,
  fetchRound,
  hostCupCall,
  hostedCupId,
  leagueOfCup,
  nextCupWork,
  readCup,
  sealEntry,
  send,
  stepDueAt,
} from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import type { World } from "#local";
import { defaultTactics, starterTraits } from "#rules";
import { buy, chainTime, passTime, player } from "./world.ts";

/** A Classic cup that closes in an hour, unless the plan says otherwise. Its host is the player of this name. */
export async function hostCup(world: World, plan: Partial<CupPlan> = {}, host: string | number = "host") {
  const { deployment, connection } = world;
  const terms = cupTermsOf(deployment, { league: "classic", closesAt: (await chainTime(world)) + 3600, ...plan });
  const receipt = await send(await player(world, host), hostCupCall(deployment, terms));
  return readCup(connection, hostedCupId(deployment, receipt));
}

/** Enters the player of this name, with starters' builds or with starters that it buys. Returns its sealed entry. */
export async function enterCup(world: World, cup: Cup, name: string | number, pick: Partial<CupPick> = {}) {
  const wallet = await player(world, name);
  const entrant = wallet.account.address;
  const league = leagueOfCup(cup);
  const builds = Array.from({ length: league.squadSize }, (_, place) =>
    starterTraits(Number(entrant.slice(0, 8)) + place),
  );
  const owned = async () => (await buy(world, wallet, league.squadSize)).map((id) => ({ id }));
  const squad = pick.squad ?? (cup.format === "own-bots" ? await owned() : builds);
  const entry = await sealEntry(world.deployment, cup, { entrant, tactics: defaultTactics(league), ...pick, squad });
  await send(wallet, enterCupCall(world.deployment, cup, entry));
  return entry;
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

/** Does the keeper's work by hand, and moves the clock on, until the cup has ended or reaches the stage `until`. */
export async function playCupToEnd(world: World, id: number, until?: "opening" | "drawing" | "judging") {
  const { deployment, connection } = world;
  const keeper = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
  const roundOf = (round: number) => fetchRound(deployment.drand, world.beaconUrl, round);
  for (;;) {
    const cup = await readCup(connection, id);
    const { name, step, until: stageEnds = Infinity } = cupStageOf(deployment, cup, cup.seenAt);
    if (cup.endedAt !== undefined || name === until) return cup;
    const role = step?.kind === "call-off" ? "anyone" : "keeper";
    const work = await nextCupWork(connection, cup, { role, roundOf });
    const dueAt = step ? stepDueAt(step, role) : Infinity;
    const next = Math.min(stageEnds, dueAt > cup.seenAt ? dueAt : Infinity);
    if (work) await send(keeper, work.call);
    else if (next < Infinity) await passTime(world, next - cup.seenAt);
    else throw new Error(`Cup ${id} is stuck at the stage ${name}.`);
  }
}
