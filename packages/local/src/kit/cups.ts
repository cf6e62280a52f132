// Cups, with real seals. They work beside an arena of any version that has cups.
import type { Address, Hex } from "viem";
import {
  type Cup,
  type CupPick,
  type CupPlan,
  cupSeedOf,
  cupStageOf,
  cupTermsOf,
  enterCupCall,
  entryIndexOf,
  fieldOfCup,
  hostCupCall,
  hostedCupId,
  leagueOfCup,
  nextCupWork,
  readCup,
  type SealedEntry,
  sealEntry,
  type SeenCup,
  stepDueAt,
  type Wallet,
} from "#client";
import { playCup, starterTraits } from "#rules";
import { hireKeeper, keeperWallet, type LocalArena } from "./arena.ts";
import { buy, player } from "./players.ts";
import { aimNextBlock, chainTime, developmentRound, passUntil } from "./time.ts";

const OPEN_SECONDS = 3600;
const SEEDS_TRIED = 400;

/** A Classic cup that closes in an hour, unless the plan says otherwise. */
export async function hostCup(arena: LocalArena, host: Wallet, plan: Partial<CupPlan> = {}): Promise<SeenCup> {
  const { deployment, connection } = arena;
  const closesAt = (await chainTime(arena)) + OPEN_SECONDS;
  const terms = cupTermsOf(deployment, { league: "classic", closesAt, ...plan });
  return readCup(connection, hostedCupId(deployment, await arena.send(host, hostCupCall(deployment, terms))));
}

/** New starters, or in open design the builds of starters, which differ by entrant and cup. */
async function squadFor(arena: LocalArena, wallet: Wallet, cup: Cup): Promise<CupPick["squad"]> {
  const { squadSize } = leagueOfCup(cup);
  if (cup.format === "own-bots") return (await buy(arena, wallet, squadSize)).map((id) => ({ id }));
  const first = Number(wallet.account.address.slice(0, 8)) + (cup.id - 1) * squadSize;
  return Array.from({ length: squadSize }, (_, place) => starterTraits(first + place));
}

export async function enterCup(
  arena: LocalArena,
  wallet: Wallet,
  cup: Cup,
  pick: Partial<CupPick> = {},
): Promise<SealedEntry> {
  const squad = pick.squad ?? (await squadFor(arena, wallet, cup));
  const entry = await sealEntry(arena.deployment, cup, { entrant: wallet.account.address, ...pick, squad });
  await arena.send(wallet, enterCupCall(arena.deployment, cup, entry));
  return entry;
}

/** Enters so many made-up players, or one for each free place. Returns their addresses. */
export async function fillCup(arena: LocalArena, id: number, count?: number): Promise<Address[]> {
  const cup = await readCup(arena.connection, id);
  const entrants: Address[] = [];
  for (let added = 0; added < (count ?? cup.places - cup.entries.length); added++) {
    const wallet = await player(arena, `entrant ${cup.entries.length + added} of cup ${id}`);
    await enterCup(arena, wallet, cup);
    entrants.push(wallet.account.address);
  }
  return entrants;
}

/** Does a keeper's work, and moves the clock on, until the cup has ended or reaches the stage `until`. */
export async function advanceCup(
  arena: LocalArena,
  id: number,
  until?: "opening" | "drawing" | "judging",
): Promise<SeenCup> {
  const { deployment, connection } = arena;
  const keeper = await keeperWallet(arena, "keeper");
  const roundOf = (round: number) => Promise.resolve(developmentRound(round));
  for (;;) {
    const cup = await readCup(connection, id);
    const { name, step, until: stageEnds = Infinity } = cupStageOf(deployment, cup, cup.seenAt);
    if (cup.endedAt !== undefined || name === until) return cup;
    const role = step?.kind === "call-off" ? "anyone" : "keeper";
    const work = await nextCupWork(connection, cup, { role, roundOf });
    const dueAt = step ? stepDueAt(step, role) : Infinity;
    const next = Math.min(stageEnds, dueAt > cup.seenAt ? dueAt : Infinity);
    if (work) await arena.send(keeper, work.call);
    else if (next < Infinity) await passUntil(arena, next);
    else throw new Error(`Cup ${id} is stuck at the stage ${name}.`);
  }
}

/** Opens the entries, and times the draw so that its seed crowns this entrant. */
async function aimDraw(arena: LocalArena, id: number, champion: Address): Promise<void> {
  const entered = await readCup(arena.connection, id);
  const entry = entryIndexOf(entered, champion);
  if (entry === undefined) throw new Error(`${champion} has not entered cup ${id}.`);
  if (entered.drawn) throw new Error(`Cup ${id} is drawn, so its champion can no longer be chosen.`);
  if (entered.entries.length < 2) throw new Error(`Cup ${id} has one entry, and would be called off. Fill it first.`);

  const cup = await advanceCup(arena, id, "drawing");
  const state = cup.entries[entry]?.state;
  if (state !== "legal") throw new Error(`The entry of ${champion} in cup ${id} is still ${state}, so it cannot win.`);
  const crowns = (randomness: Hex): boolean =>
    playCup(leagueOfCup(cup), fieldOfCup(cup), cupSeedOf(arena.deployment, id, randomness)).champion === entry;
  if (await aimNextBlock(arena, SEEDS_TRIED, crowns)) return;
  throw new Error(
    `${champion} wins cup ${id} under no seed that was tried. Give it other rivals, or a league with more luck, such as Gauntlet.`,
  );
}

/** Takes a cup to its end. With under two entries, that is a call-off. */
export async function finishCup(arena: LocalArena, id: number, champion?: Address): Promise<SeenCup> {
  await hireKeeper(arena, "keeper");
  if (champion) await aimDraw(arena, id, champion);
  return advanceCup(arena, id);
}
