import { buildProblem, type CupLineup, type League, leagueByRules, playCup } from "#rules";
import type { Connection } from "../connection.ts";
import { readCodeReport, unknownCodeWarning } from "../known-code.ts";
import { type PollOptions, pollUntil } from "../polling.ts";
import { type Cup, fieldOfCup } from "./cup.ts";
import { NoSuchCupError, readCup, type SeenCup } from "./reads.ts";
import { cupStageOf, type CupStageName } from "./stage.ts";

export interface CupWaitOptions extends PollOptions {
  /** The stages to wait for, besides the cup's end. */
  readonly stages?: readonly CupStageName[] | undefined;
}

/** Waits until a cup is won or called off. It polls at the client's `pollingInterval`, and needs no logs. */
export function waitForCup(connection: Connection, id: number, options: CupWaitOptions = {}): Promise<SeenCup> {
  const wanted = ["won", "called-off", ...(options.stages ?? [])];
  const look = async (atBlock: Connection): Promise<SeenCup | undefined> => {
    const cup = await readCup(atBlock, id);
    return wanted.includes(cupStageOf(connection.deployment, cup, cup.seenAt).name) ? cup : undefined;
  };
  return pollUntil(connection, look, (error) => error instanceof NoSuchCupError, options);
}

function isLegal(league: League, cup: Cup, { squad, tactics }: CupLineup): boolean {
  const fitsFormat = cup.format === "own-bots" || squad.every(({ generation }) => generation === cup.generation);
  const isBuildable = squad.every(({ modules }) => buildProblem(modules) === undefined);
  return fitsFormat && isBuildable && squad.length === league.squadSize && tactics < league.tacticsCount;
}

/** Where a cup, as far as it has got, differs from what this version's rules make of its lineups and seed. */
export function cupProblems(cup: Cup): string[] {
  const league = leagueByRules(cup.rules);
  if (!league) return ["This version does not know the code of the cup's Referee."];
  const illegal = cup.entries.filter((entry) => entry.state === "legal" && !isLegal(league, cup, entry.lineup));
  if (illegal.length > 0) return illegal.map(({ entrant }) => `The lineup of ${entrant} is illegal, but was let in.`);

  const field = fieldOfCup(cup);
  const played = cup.seed && playCup(league, field, cup.seed);
  const wrong = cup.verdicts.findIndex((verdict, index) => verdict !== played?.fights[index]?.verdict);
  if (wrong >= 0) return [`Fight ${wrong + 1} has another verdict than the rules give.`];
  if (!cup.champion) return [];

  const legal = cup.entries.filter(({ state }) => state === "legal");
  const isAllJudged = played && played.fights.length === cup.verdicts.length;
  const rightful = legal.length === 1 ? legal[0] : isAllJudged ? cup.entries[played.champion ?? -1] : undefined;
  return rightful?.entrant === cup.champion ? [] : [`${cup.champion} was crowned, but did not win.`];
}

export interface CupVerification {
  readonly cup: SeenCup;
  /** The contracts' code is known, and every verdict so far and the champion are those that the rules give. */
  readonly verified: boolean;
  readonly problems: readonly string[];
}

/** Checks the contracts' code, and plays the cup again here. */
export async function verifyCup(connection: Connection, id: number): Promise<CupVerification> {
  const [cup, report] = await Promise.all([readCup(connection, id), readCodeReport(connection)]);
  const warning = unknownCodeWarning(report);
  const problems = warning ? [warning] : cupProblems(cup);
  return { cup, verified: problems.length === 0, problems };
}
