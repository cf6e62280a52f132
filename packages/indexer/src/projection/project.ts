import { zeroAddress } from "viem";
import { type BattleStatus, startOf } from "#client";
import { cooldownAfter, type CooldownTimes, type Fighter, groupOf, heatAt, traitsOf, weightOf } from "#rules";
import { botIdsIn, packEntrants, unpackEntrants } from "../store/entrants.ts";
import { type BattleRow, type BotRow, eraOf, OVERALL } from "../store/tables.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";
import type { ArenaEvent, ArgsOf } from "./events.ts";
import { addTally, NO_TALLY, score } from "./records.ts";

const NO_RESULT = {
  ...{ seed: null, verdict: null, reward: null, rewardGenes: null, settler: null, settledAt: null },
  ...{ falseVerdict: null, disputer: null, slashed: null },
};

/** Its owner comes with the transfer that follows. */
function addBot(draft: Draft, birth: Pick<BotRow, "id" | "genes" | "bornAt" | "bornIn" | "lockedUntil">): void {
  const { id, genes, bornAt, bornIn, lockedUntil } = birth;
  const [owner, readyAt] = [zeroAddress, lockedUntil];
  draft.bots.put({ id, genes, bornAt, bornIn, heat: 0, readyAt, lockedUntil, entered: 0, owner });
  addTally(draft.botRecords, id, OVERALL, NO_TALLY);
}

function transfer(draft: Draft, { from, to, tokenId }: ArgsOf<"Transfer">): void {
  const id = Number(tokenId);
  if (draft.bots.get(id).owner !== from) throw new BrokenHistoryError(`Bot ${id} left ${from}, who never had it.`);
  draft.bots.update(id, { owner: to });
}

function enter(draft: Draft, args: ArgsOf<"Entered">, times: CooldownTimes): void {
  const { ticket: id, tactics, enteredAt, wings } = args;
  const enlist = (botId: number): Fighter => {
    const bot = draft.bots.get(botId);
    if (bot.entered) throw new BrokenHistoryError(`Bot ${botId} entered twice.`);
    draft.bots.update(botId, { entered: 1 });
    const { generation, modules } = traitsOf(bot.genes);
    return { id: botId, generation, modules, bornAt: bot.bornAt, heat: heatAt(bot, enteredAt, times) };
  };
  const weights = [id, ...wings].map((botId) => weightOf(draft.botRecords.find(botId, OVERALL) ?? NO_TALLY));
  draft.tickets.put({
    id,
    league: draft.leagues.get(args.league).id,
    owner: draft.bots.get(id).owner,
    enteredAt,
    group: groupOf(weights),
    entrant: packEntrants([{ squad: [enlist(id), ...wings.map(enlist)], tactics }]),
  });
}

function release(draft: Draft, entrants: string): void {
  for (const id of botIdsIn(entrants)) draft.bots.update(id, { entered: 0 });
}

function start(draft: Draft, args: ArgsOf<"BattleStarted">, block: number): void {
  const { battleId: battle, startedAt } = args;
  const { league, inputs } = startOf(args);
  const era = eraOf(battle);
  const owners = inputs.entrants.map(({ squad }) => {
    const { owner } = draft.tickets.take(squad[0].id);
    draft.battlesOfPlayers.put({ era, owner, battle, league });
    for (const { id: bot } of squad) draft.battlesOfBots.put({ era, bot, battle, league, owner });
    return owner;
  });
  draft.battles.put({
    id: battle,
    league,
    status: "open",
    changedIn: block,
    startedAt,
    round: Number(args.round),
    entrants: packEntrants(inputs.entrants),
    owners: owners.join(),
    ...NO_RESULT,
  });
}

function battleIn(draft: Draft, id: number, status: BattleStatus): BattleRow {
  const battle = draft.battles.get(id);
  if (battle.status !== status) throw new BrokenHistoryError(`Battle ${id} is ${battle.status}, not ${status}.`);
  return battle;
}

function settle(draft: Draft, args: ArgsOf<"BattleSettled">, block: number, times: CooldownTimes): void {
  const { battleId, seed, verdict, reward, rewardGenes, settler, settledAt } = args;
  const battle = battleIn(draft, battleId, "open");
  if (!draft.rounds.find(battle.round)) throw new BrokenHistoryError(`Battle ${battleId} settled without its round.`);
  const lockedUntil = settledAt + times.disputeWindow;
  for (const { id, heat } of unpackEntrants(battle.entrants).flatMap(({ squad }) => squad)) {
    draft.bots.update(id, { entered: 0, lockedUntil, ...cooldownAfter(heat, settledAt, times) });
  }
  score(draft, battle, seed, verdict, 1);
  addBot(draft, { id: reward, genes: rewardGenes, bornAt: settledAt, bornIn: battleId, lockedUntil });
  const status = args.byReferee ? "resolved" : "settled";
  draft.battles.update(battleId, { status, changedIn: block, seed, verdict, reward, rewardGenes, settler, settledAt });
}

function overturn(draft: Draft, args: ArgsOf<"BattleOverturned">, block: number): void {
  const { battleId, verdict, disputer } = args;
  const battle = battleIn(draft, battleId, "settled");
  const { seed, verdict: falseVerdict } = battle;
  if (seed === null || falseVerdict === null) throw new BrokenHistoryError(`Battle ${battleId} has no result.`);
  score(draft, battle, seed, falseVerdict, -1);
  score(draft, battle, seed, verdict, 1);
  const slashed = String(args.slashed);
  draft.battles.update(battleId, { status: "overturned", changedIn: block, verdict, falseVerdict, disputer, slashed });
}

/** What one event does to the rows. It reads nothing but the draft. */
export function project(draft: Draft, { eventName, args, block }: ArenaEvent, times: CooldownTimes): void {
  switch (eventName) {
    case "LeagueAdded":
      // PostgreSQL's text cannot hold a NUL, and a Referee may call itself anything.
      return draft.leagues.put({ id: args.league, rules: args.rules.replaceAll("\0", "\uFFFD") });
    case "StarterBought":
      return addBot(draft, { ...args, bornIn: null, lockedUntil: 0 });
    case "Transfer":
      return transfer(draft, args);
    case "Entered":
      return enter(draft, args, times);
    case "Left":
      return release(draft, draft.tickets.take(args.ticket).entrant);
    case "BattleStarted":
      return start(draft, args, block);
    case "RoundRecorded":
      return draft.rounds.put({
        id: Number(args.round),
        randomness: args.randomness,
        signature: args.signature.slice(2),
      });
    case "BattleSettled":
      return settle(draft, args, block, times);
    case "BattleOverturned":
      return overturn(draft, args, block);
    case "BattleVoided":
      release(draft, battleIn(draft, args.battleId, "open").entrants);
      return draft.battles.update(args.battleId, { status: "voided", changedIn: block });
  }
}
