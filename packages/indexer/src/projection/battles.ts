import type { Address } from "viem";
import { type BattleStatus, entrantOf, modeOf, startOf, unpackBot } from "#client";
import { cooldownAfter, type Entrant, lookup } from "#rules";
import { packEntrants, unpackEntrants } from "../store/entrants.ts";
import { type BattleRow, eraOf } from "../store/tables.ts";
import { addBot } from "./bots.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";
import { addEcho, drawRivals } from "./echoes.ts";
import type { ArgsOf, FixedTerms } from "./events.ts";
import { score } from "./records.ts";
import { markEntered, release } from "./tickets.ts";

type Start = ArgsOf<"BattleStarted" | "EchoBattleStarted">;
type Place = Pick<BattleRow, "league" | "echo" | "class" | "poolSize">;

function open(draft: Draft, start: Start, block: number, place: Place, tickets: readonly Entrant[]): BattleRow {
  const { battleId: battle, startedAt } = start;
  const { league, echo } = place;
  const era = eraOf(battle);
  const owners = tickets.map(({ squad }): Address => {
    const { owner } = draft.bots.get(squad[0].id);
    draft.battlesOfPlayers.put({ era, owner, battle, league, echo });
    for (const { id: bot } of squad) draft.battlesOfBots.put({ era, bot, battle, league, echo, owner });
    return owner;
  });
  draft.battles.put({
    id: battle,
    league,
    echo,
    class: place.class,
    poolSize: place.poolSize,
    status: "open",
    changedIn: block,
    startedAt,
    round: Number(start.round),
    entrants: packEntrants(tickets),
    owners: owners.join(),
    origins: null,
    seed: null,
    verdict: null,
    reward: null,
    rewardGenes: null,
    settler: null,
    settledAt: null,
    falseVerdict: null,
    falseReward: null,
    disputer: null,
    slashed: null,
  });
  return draft.battles.get(battle);
}

export function startLiveBattle(draft: Draft, args: ArgsOf<"BattleStarted">, block: number): void {
  const { league, inputs } = startOf(args);
  for (const ticket of args.tickets) draft.tickets.take(ticket);
  open(draft, args, block, { league, echo: 0, class: 0, poolSize: 0 }, inputs.entrants);
}

export function startEchoBattle(draft: Draft, args: ArgsOf<"EchoBattleStarted">, block: number): void {
  const words = args.squad.map(unpackBot);
  const ticket = entrantOf(args.ticket, words);
  // A patient ticket has just left the live queue, which freed its bots.
  if (modeOf(lookup(args.squad, 0, "bot")) === "patient") for (const { id } of ticket.squad) markEntered(draft, id);
  else draft.tickets.take(args.ticket);
  const { league } = lookup(words, 0, "bot");
  addEcho(
    draft,
    open(draft, args, block, { league, echo: 1, class: args.poolClass, poolSize: args.poolSize }, [ticket]),
  );
}

function battleIn(draft: Draft, id: number, status: BattleStatus): BattleRow {
  const battle = draft.battles.get(id);
  if (battle.status !== status) throw new BrokenHistoryError(`Battle ${id} is ${battle.status}, not ${status}.`);
  return battle;
}

type Reward = Pick<ArgsOf<"BattleSettled">, "battleId" | "reward" | "rewardGenes">;

function addReward(draft: Draft, given: Reward, bornAt: number, { disputeWindow }: FixedTerms): void {
  const { battleId: bornIn, reward: id, rewardGenes: genes } = given;
  const lockedUntil = bornAt + disputeWindow;
  addBot(draft, { id, genes, bornAt, bornIn, lockedUntil, readyAt: lockedUntil });
}

export function settle(draft: Draft, args: ArgsOf<"BattleSettled">, block: number, terms: FixedTerms): void {
  const { battleId, seed, verdict, reward, rewardGenes, settler, settledAt } = args;
  const started = battleIn(draft, battleId, "open");
  if (!draft.rounds.find(started.round)) throw new BrokenHistoryError(`Battle ${battleId} settled without its round.`);
  const lockedUntil = settledAt + terms.disputeWindow;
  for (const { id, heat } of unpackEntrants(started.entrants).flatMap(({ squad }) => squad)) {
    draft.bots.update(id, { entered: 0, lockedUntil, ...cooldownAfter(heat, settledAt, terms) });
  }
  const battle = started.echo ? { ...started, ...drawRivals(draft, started, seed, terms.poolFloor) } : started;
  score(draft, battle, seed, verdict, 1);
  if (reward !== 0) addReward(draft, args, settledAt, terms);
  const status = args.byReferee ? "resolved" : "settled";
  draft.battles.put({ ...battle, status, changedIn: block, seed, verdict, reward, rewardGenes, settler, settledAt });
}

/** A reward that moves, or is burnt, has a transfer of its own. */
export function overturn(
  draft: Draft,
  args: ArgsOf<"BattleOverturned" | "EchoBattleOverturned">,
  block: number,
  terms: FixedTerms,
): void {
  const { battleId, verdict, disputer } = args;
  const battle = battleIn(draft, battleId, "settled");
  const { seed, settledAt, verdict: falseVerdict, reward: falseReward } = battle;
  if (seed === null || settledAt === null || falseVerdict === null) {
    throw new BrokenHistoryError(`Battle ${battleId} has no result.`);
  }
  score(draft, battle, seed, falseVerdict, -1);
  score(draft, battle, seed, verdict, 1);
  if ("reward" in args) {
    if (falseReward === 0 && args.reward !== 0) addReward(draft, args, settledAt, terms);
    draft.battles.update(battleId, { reward: args.reward, rewardGenes: args.rewardGenes });
  }
  const dispute = { falseVerdict, falseReward, disputer, slashed: String(args.slashed) };
  draft.battles.update(battleId, { status: "overturned", changedIn: block, verdict, ...dispute });
}

export function voidBattle(draft: Draft, id: number, block: number): void {
  release(draft, battleIn(draft, id, "open").entrants);
  draft.battles.update(id, { status: "voided", changedIn: block });
}
