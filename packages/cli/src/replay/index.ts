import {
  askReferee,
  type Connection,
  ownBracket,
  pinned,
  readBattleInputs,
  readBattles,
  readCodeReport,
  readOverview,
  unknownCodeWarning,
} from "#client";
import { leagueByRules, lookup } from "#rules";
import { NeedsPersonError, type NetworkOptions, openNetwork, PassingFaultError } from "#client/node";
import { toJson } from "../terminal.ts";
import { type Replayed, replayJson, replayText } from "./report.ts";

const EXIT_WRONG_RESULT = 2;

export interface ReplayFlags extends NetworkOptions {
  readonly json?: boolean;
}

export async function replayBattle(connection: Connection, id: number): Promise<Replayed> {
  const unknownCode = unknownCodeWarning(await readCodeReport(connection));
  if (unknownCode) throw new NeedsPersonError(unknownCode);
  const [[battle], { leagues, battleCount, time }] = await Promise.all([
    readBattles(connection, [id]),
    readOverview(connection),
  ]);
  if (!battle) throw new Error(`There is no battle ${id}. This arena has started ${battleCount}.`);
  if (battle.status === "voided") throw new Error(`Battle ${id} was voided and refunded, so it was never fought.`);
  const { seed, result } = battle;
  if (!seed || !result)
    throw new PassingFaultError(`Battle ${id} has no result yet. It is bound to drand round ${battle.round}.`);

  const { rules, referee } = lookup(leagues, battle.league, "league");
  const league = leagueByRules(rules);
  if (!league)
    throw new NeedsPersonError(`This version does not know the rules ${JSON.stringify(rules)}. Upgrade Botarena.`);
  const inputs = await readBattleInputs(connection, battle);
  const bracket = ownBracket(league, inputs, seed, { log: true });
  const verdict = await askReferee(connection, referee, inputs, seed);
  if (bracket && bracket.verdict !== verdict) {
    throw new NeedsPersonError(
      `The Referee at ${referee} and this version's ${rules} disagree on battle ${id}. Please report it.`,
    );
  }
  return {
    battle,
    league,
    inputs,
    seed,
    result,
    verdict,
    bracket,
    isRight: result.verdict === verdict,
    isFinal: time >= result.finalAt,
  };
}

export async function replay(id: number, flags: ReplayFlags): Promise<void> {
  const { connection } = await openNetwork(flags);
  const replayed = await replayBattle(await pinned(connection), id);
  console.log(flags.json ? toJson(replayJson(replayed)) : replayText(replayed));
  if (!replayed.isRight) process.exitCode = EXIT_WRONG_RESULT;
}
