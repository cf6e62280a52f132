// What a battle's events do: its start, its result, a dispute, and a void.
import type { Address, Hex } from "viem";
import type { ArenaParameters, ArgsOf, BattleStatus } from "#client";
import { botIdOf, championOf, cooldownAfter, isWild, lookup, luckOf, recordOf, type Verdict } from "#rules";
import { packEntrants, refereeTimeOf, unpackEntrants, unpackOwners } from "../store/entrants.ts";
import { type BattleRow, eraOf, OVERALL } from "../store/tables.ts";
import { addBot } from "./bots.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";
import { addEcho, drawRivals, type Lineup } from "./echoes.ts";
import { addEchoTally, addTally } from "./records.ts";
import { regroup, release } from "./tickets.ts";

export function start(draft: Draft, args: ArgsOf<"BattleStarted">, block: number): void {
  const { battleId: battle, league, round, startedAt, entrants, pool, echoPlace } = args;
  const [era, echo] = [eraOf(battle), pool ? 1 : 0] as const;
  const owners = entrants.map(({ squad }): Address => {
    const { owner } = draft.tickets.take(squad[0].id);
    draft.battlesOfPlayers.put({ era, owner, battle, league, echo });
    for (const { id: bot } of squad) draft.battlesOfBots.put({ era, bot, battle, league, echo, owner });
    return owner;
  });
  const row: BattleRow = {
    id: battle,
    league,
    echo,
    class: pool?.class ?? 0,
    poolSize: pool?.size ?? 0,
    status: "open",
    changedIn: block,
    startedAt,
    round,
    entrants: packEntrants(entrants, startedAt - args.refereeTime),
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
  };
  draft.battles.put(row);
  if (echoPlace !== undefined) addEcho(draft, row, { entrants, owners }, echoPlace);
}

function battleIn(draft: Draft, id: number, status: BattleStatus): BattleRow {
  const battle = draft.battles.get(id);
  if (battle.status !== status) throw new BrokenHistoryError(`Battle ${id} is ${battle.status}, not ${status}.`);
  return battle;
}

function lineupOf({ entrants, owners }: BattleRow): Lineup {
  return { entrants: unpackEntrants(entrants), owners: unpackOwners(owners) };
}

/** Adds a verdict to the records of a battle's bots, players and echoes, or with a sign of -1 takes it back. */
function score(draft: Draft, battle: BattleRow, lineup: Lineup, seed: Hex, verdict: Verdict, sign: 1 | -1): void {
  const { seating } = luckOf(seed);
  const champion = championOf(seating, verdict);
  lineup.entrants.forEach(({ squad }, place) => {
    const { wins, losses } = recordOf(seating, verdict, place);
    const tally = { wins: sign * wins, losses: sign * losses, battlesWon: place === champion ? sign : 0 };
    if (battle.echo && place > 0) {
      for (const bot of squad) if (!isWild(bot)) addEchoTally(draft, battle, botIdOf(bot), tally);
      return;
    }
    for (const board of [OVERALL, battle.league]) {
      for (const { id } of squad) addTally(draft.botRecords, id, board, tally);
      addTally(draft.playerRecords, lookup(lineup.owners, place, "owner").toLowerCase(), board, tally);
    }
  });
}

function addReward(draft: Draft, { id, reward, rewardGenes, settledAt }: BattleRow, disputeWindow: number): void {
  if (!reward || rewardGenes === null || settledAt === null) return;
  const lockedUntil = settledAt + disputeWindow;
  addBot(draft, { id: reward, genes: rewardGenes, bornAt: settledAt, bornIn: id, lockedUntil, readyAt: lockedUntil });
}

export function settle(draft: Draft, args: ArgsOf<"BattleSettled">, block: number, parameters: ArenaParameters): void {
  const { battleId, seed, verdict, reward, rewardGenes, settler, settledAt, echoPlace } = args;
  const { disputeWindow } = parameters;
  const open = battleIn(draft, battleId, "open");
  if (!draft.rounds.find(open.round)) throw new BrokenHistoryError(`Battle ${battleId} settled without its round.`);

  const paid = lineupOf(open);
  const lockedUntil = settledAt + disputeWindow;
  for (const { id, heat } of paid.entrants.flatMap(({ squad }) => squad)) {
    draft.bots.update(id, { entered: 0, lockedUntil, ...cooldownAfter(heat, settledAt, parameters) });
  }
  if (open.echo && echoPlace !== undefined) addEcho(draft, open, paid, echoPlace);
  const drawn = open.echo ? drawRivals(draft, open, paid, seed, parameters) : undefined;
  score(draft, open, drawn ?? paid, seed, verdict, 1);

  const status = args.byReferee ? "resolved" : "settled";
  const rivals = drawn && {
    entrants: packEntrants(drawn.entrants, open.startedAt - refereeTimeOf(open)),
    owners: drawn.owners.join(),
    origins: JSON.stringify(drawn.origins),
  };
  const result = { seed, verdict, reward, rewardGenes, settler, settledAt };
  const settled: BattleRow = { ...open, ...rivals, ...result, status, changedIn: block };
  draft.battles.put(settled);
  addReward(draft, settled, disputeWindow);
}

/** A reward that moves, or is burnt, has a transfer of its own. */
export function overturn(draft: Draft, args: ArgsOf<"BattleOverturned">, block: number, disputeWindow: number): void {
  const lie = battleIn(draft, args.battleId, "settled");
  const { seed, verdict: falseVerdict, reward: falseReward } = lie;
  if (seed === null || falseVerdict === null) throw new BrokenHistoryError(`Battle ${lie.id} has no result.`);
  const { verdict, disputer, reward = lie.reward, rewardGenes = lie.rewardGenes } = args;
  const lineup = lineupOf(lie);
  score(draft, lie, lineup, seed, falseVerdict, -1);
  score(draft, lie, lineup, seed, verdict, 1);
  regroup(draft, lie.entrants);

  const dispute = { falseVerdict, falseReward, disputer, slashed: String(args.slashed) };
  const truth: BattleRow = { ...lie, status: "overturned", changedIn: block, verdict, reward, rewardGenes, ...dispute };
  draft.battles.put(truth);
  if (falseReward === 0) addReward(draft, truth, disputeWindow);
}

export function voidBattle(draft: Draft, id: number, block: number): void {
  release(draft, battleIn(draft, id, "open").entrants);
  draft.battles.update(id, { status: "voided", changedIn: block });
}
