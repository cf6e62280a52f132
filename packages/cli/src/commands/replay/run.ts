import { isDeepStrictEqual } from "node:util";
import {
  type Battle,
  type BattleResult,
  type Bot,
  claimedRules,
  type Connection,
  drawBattles,
  type EchoBattle,
  isEchoBattle,
  isServed,
  nameOfOwnLeague,
  ownBracket,
  pinned,
  type PoolEcho,
  readBattleInputs,
  readBattles,
  readBots,
  readOverview,
  readReplay,
  rulesOfListing,
  toJson,
  unservedAdvice,
} from "#client";
import {
  type BattleInputs,
  type Bracket,
  championOf,
  type EntrantIndex,
  type Fighter,
  fullNameOf,
  hasLots,
  type Hex,
  type League,
  lookup,
  luckOf,
  moduleOf,
  nameOf,
  nameOfClass,
  type Pair,
  pairingsOf,
  powerOf,
  type Rivals,
  type Verdict,
  winnerOf,
} from "#rules";
import { EXIT_WRONG_RESULT, NeedsPersonError, openNetwork, PassingFaultError, requireKnownCode } from "#node";
import type { ReadingFlags } from "../../settings.ts";

const BOUT_NAMES = ["Semifinal 1", "Semifinal 2", "Final"];

export interface Replayed {
  readonly battle: Battle;
  /** It has no `narrate` where only its Referee has the rules. */
  readonly league: Pick<League, "key" | "name" | "rules"> & Partial<Pick<League, "narrate">>;
  readonly inputs: BattleInputs;
  /** Of an echo battle: the echo behind each rival. A wild one has none. */
  readonly echoes: Rivals<PoolEcho | undefined> | undefined;
  readonly seed: Hex;
  /** What the arena has on record. */
  readonly result: BattleResult;
  readonly reward: Bot | undefined;
  /** What the Referee gives. */
  readonly verdict: Verdict;
  /** Of each bout, in a league of the operator's own, where they may be all that is told. */
  readonly scores: readonly Pair<bigint>[] | undefined;
  /** The same, blow by blow, unless this version's rules refuse the inputs. */
  readonly bracket: Bracket | undefined;
  readonly isRight: boolean;
  readonly isFinal: boolean;
}

export interface ToldBout<Who = EntrantIndex> {
  readonly entrants: Pair<Who>;
  readonly winner: Who;
  readonly log: readonly string[];
}

type Fought = Pick<Replayed, "league" | "inputs" | "seed" | "verdict" | "bracket"> & Partial<Pick<Replayed, "scores">>;

export function toldBouts({ league, inputs, seed, verdict, bracket, scores }: Fought, nameFor = nameOf): ToldBout[] {
  return pairingsOf(luckOf(seed).seating, verdict).map((pairing, index) => {
    const [a, b] = pairing.entrants;
    const events = bracket?.bouts[index]?.log ?? [];
    const log = events.flatMap(
      (event) => league.narrate?.(event, [inputs.entrants[a], inputs.entrants[b]], nameFor) ?? [],
    );
    if (scores) log.push(`Scores: ${scores[index]?.join(" to ")}.`);
    return { entrants: pairing.entrants, winner: winnerOf(pairing), log };
  });
}

function champion({ seed, verdict }: Replayed): EntrantIndex {
  return championOf(luckOf(seed).seating, verdict);
}

function recordedWinners({ seed, result }: Replayed): EntrantIndex[] {
  return pairingsOf(luckOf(seed).seating, result.verdict).map(winnerOf);
}

function echoJson(replayed: Replayed): object | undefined {
  const { battle, echoes } = replayed;
  if (!battle.echo || !echoes) return undefined;
  const [ticket] = battle.tickets;
  const rivals = echoes.map((echo, at) => ({
    ticket: battle.tickets[at + 1],
    wild: !echo,
    battle: echo?.battle ?? null,
    owner: echo?.owner ?? null,
  }));
  return { ticket, won: champion(replayed) === 0, class: battle.echo.class, poolSize: battle.echo.poolSize, rivals };
}

export function replayJson(replayed: Replayed): object {
  const { battle, league, seed, result, isRight, isFinal } = replayed;
  const idOf = (entrant: EntrantIndex): number => battle.tickets[entrant];
  return {
    battle: battle.id,
    league: league.key,
    rules: league.rules,
    status: battle.status,
    round: battle.round,
    seed,
    echo: echoJson(replayed),
    bouts: toldBouts(replayed).map(({ entrants, winner, log }) => ({
      tickets: entrants.map(idOf),
      winner: idOf(winner),
      log,
    })),
    champion: idOf(champion(replayed)),
    reward: result.reward || null,
    recordedWinners: recordedWinners(replayed).map(idOf),
    right: isRight,
    final: isFinal,
  };
}

function entrantName({ inputs, echoes }: Replayed, entrant: EntrantIndex): string {
  const name = fullNameOf(inputs.entrants[entrant].squad[0]);
  return echoes?.[entrant - 1] ? `echo ${name}` : name;
}

function describeFighter(bot: Fighter): string {
  const names = bot.modules.map((module) => moduleOf(module).name).join(", ");
  return `  ${fullNameOf(bot)}: generation ${bot.generation}, Power ${powerOf(bot.generation)}; ${names}`;
}

function originOf(echo: PoolEcho | undefined): string {
  if (!echo) return "A wild rival, which nobody owns:";
  return `An echo of battle ${echo.battle}, whose bot ${echo.owner ? `is now held by ${echo.owner}` : "is gone"}:`;
}

function describeEntrants({ battle: { echo }, inputs, echoes }: Replayed): string[] {
  const squads = inputs.entrants.map(({ squad }) => squad.map(describeFighter));
  if (!echo || !echoes) return squads.flat();
  const pool = nameOfClass(echo.class);
  const headings = ["The ticket:", ...echoes.map(originOf)];
  return [
    `Its rivals come from the pool of ${pool}, which held ${echo.poolSize}. The rules and the arena agree on the draw.`,
    ...squads.flatMap((squad, at) => [lookup(headings, at, "entrant"), ...squad]),
  ];
}

function conclusion(replayed: Replayed): string {
  if (replayed.isRight) {
    const corrected = replayed.battle.status === "overturned" ? " A dispute corrected what its keeper had sent." : "";
    const judges = replayed.bracket ? "the rules and the Referee agree" : "the Referee agrees";
    return `The recorded result is right: ${judges} with it.${corrected}`;
  }
  const winners = recordedWinners(replayed)
    .map((entrant) => entrantName(replayed, entrant))
    .join(", ");
  const remedy = replayed.isFinal ? "Its dispute window has closed." : "`arena watch --once` disputes it.";
  return `The recorded result is WRONG: it gives the bouts to ${winners}. ${remedy}`;
}

export function replayText(replayed: Replayed): string {
  const { battle, league, inputs, seed, bracket } = replayed;
  const name = (entrant: EntrantIndex): string => entrantName(replayed, entrant);
  const bouts = toldBouts(replayed, fullNameOf).flatMap(({ entrants: [a, b], winner, log }, index) => {
    const ifLevel = hasLots(inputs) ? `${name(winner)} wins by lot` : `the younger, ${name(winner)}, wins`;
    const verdict = bracket?.bouts[index]?.level ? `It is level, so ${ifLevel}.` : `${name(winner)} wins.`;
    return ["", `${BOUT_NAMES[index]}: ${name(a)} against ${name(b)}`, ...[...log, verdict].map((line) => `  ${line}`)];
  });
  const reward = replayed.reward ? `The reward is ${fullNameOf(replayed.reward)}.` : "No reward was minted.";
  return [
    `${battle.echo ? "Echo battle" : "Battle"} ${battle.id}, ${league.name} league (${league.rules}). Seed ${seed}, from drand round ${battle.round}.`,
    ...describeEntrants(replayed),
    ...(replayed.scores ? ["These rules are the operator's own."] : []),
    ...(bracket || !league.narrate
      ? []
      : ["This version's rules refuse these inputs, so the winners are the Referee's."]),
    ...bouts,
    "",
    `${name(champion(replayed))} is champion. ${reward}`,
    conclusion(replayed),
  ].join("\n");
}

/** Draws the rivals by this version's own rules, and requires the arena to have drawn the same. */
async function checkedEchoes(
  connection: Connection,
  battle: EchoBattle,
  rules: Pick<League, "tacticsCount">,
  seed: Hex,
): Promise<Rivals<PoolEcho | undefined>> {
  const { inputs, echoes } = lookup(await drawBattles(connection, [{ battle, rules, seed }]), 0, "draw");
  const origins = echoes.map((echo) => echo?.battle);
  if (isDeepStrictEqual([inputs, origins], [battle.inputs, battle.echo.origins])) return echoes;
  throw new NeedsPersonError(
    `The arena and this version's rules draw other rivals for battle ${battle.id}. Please report it.`,
  );
}

export async function replayBattle(connection: Connection, id: number): Promise<Replayed> {
  await requireKnownCode(connection);
  const [[battle], { leagues, battleCount, time }] = await Promise.all([
    readBattles(connection, [id]),
    readOverview(connection),
  ]);
  if (!battle) throw new Error(`There is no battle ${id}. This arena has started ${battleCount}.`);
  if (battle.status === "voided") throw new Error(`Battle ${id} was voided and refunded, so it was never fought.`);
  const { seed, result } = battle;
  if (!seed || !result)
    throw new PassingFaultError(`Battle ${id} has no result yet. It is bound to drand round ${battle.round}.`);

  const listing = lookup(leagues, battle.league, "league");
  if (!isServed(listing)) throw new NeedsPersonError(unservedAdvice(listing));
  const [{ referee, trusted }, rules, name] = [listing, claimedRules(listing), nameOfOwnLeague(listing)];
  const league = rulesOfListing(listing, connection.trust);
  const inputs = await readBattleInputs(connection, battle);
  const echoes = isEchoBattle(battle) ? await checkedEchoes(connection, battle, listing, seed) : undefined;
  const bracket = league && ownBracket(league, inputs, seed, { log: true });
  const { verdict, bouts } = await readReplay(connection, referee, inputs, seed);
  if (bracket && bracket.verdict !== verdict) {
    const [other, remedy] = trusted
      ? ["its twin", "Correct the twin."]
      : [`this version's ${rules}`, "Please report it."];
    throw new NeedsPersonError(`The Referee at ${referee} and ${other} disagree on battle ${id}. ${remedy}`);
  }
  return {
    battle,
    league: league ?? { rules, name, key: name.toLowerCase() },
    inputs,
    echoes,
    seed,
    result,
    reward: result.reward ? (await readBots(connection, [result.reward]))[0] : undefined,
    verdict,
    scores: trusted ? bouts.map(({ scores }) => scores) : undefined,
    bracket,
    isRight: result.verdict === verdict,
    isFinal: time >= result.finalAt,
  };
}

export async function replay(id: number, flags: ReadingFlags): Promise<void> {
  const { connection } = await openNetwork(flags);
  const replayed = await replayBattle(await pinned(connection), id);
  console.log(flags.json ? toJson(replayJson(replayed)) : replayText(replayed));
  if (!replayed.isRight) process.exitCode = EXIT_WRONG_RESULT;
}
