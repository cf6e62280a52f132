import { type Connection, type LeagueListing, readCodeReport, unknownCodeWarning } from "#client";
import { NeedsPersonError, PassingFaultError } from "#node";

/** A warning holds nothing up. A passing fault may end by itself. The rest need a person. */
type Severity = "warning" | "passing" | "person";

const SEVERITIES = {
  "low-balance": "warning",
  "idle-unknown-league": "warning",
  rpc: "passing",
  beacon: "passing",
  "clock-lag": "passing",
  "fee-ceiling": "passing",
  "not-mined": "passing",
  reverted: "passing",
  "no-funds": "person",
  "not-keeper": "person",
  "small-bond": "person",
  "unknown-code": "person",
  "unknown-league": "person",
  "referee-differs": "person",
} as const satisfies Record<string, Severity>;

export const PROBLEM_CODES: readonly string[] = Object.keys(SEVERITIES);

export interface Problem {
  readonly code: keyof typeof SEVERITIES;
  /** The battle, league or cup, where there can be several problems of one code. */
  readonly subject?: number | string;
  /** Names the cause, and the remedy if there is one. */
  readonly message: string;
}

export function severityOf({ code }: Problem): Severity {
  return SEVERITIES[code];
}

export function isHeldUp(problems: readonly Problem[]): boolean {
  return problems.some((problem) => severityOf(problem) !== "warning");
}

/** A node that is behind shows the key as it was, so these may end when it catches up. */
const OF_THE_KEY: readonly Problem["code"][] = ["no-funds", "not-keeper", "small-bond"];

/** Throws the worst problem, as the error that gives its exit code. */
export function requireSolved(problems: readonly Problem[]): void {
  const isBehind = problems.some(({ code }) => code === "clock-lag");
  const certain = problems.filter(({ code }) => !(isBehind && OF_THE_KEY.includes(code)));
  const { person: [lasting] = [], passing: [passing] = [] } = Object.groupBy(certain, severityOf);
  if (lasting) throw new NeedsPersonError(lasting.message);
  if (passing) throw new PassingFaultError(passing.message);
}

/** Code that is not a release's can hide a lie, or lead a keeper into one, so nothing is done through it. */
export async function codeProblems(connection: Connection): Promise<Problem[]> {
  const message = unknownCodeWarning(await readCodeReport(connection));
  return message ? [{ code: "unknown-code", message }] : [];
}

/** What to do when the rules in TypeScript and a league's Referee differ. */
export function remedyForDifference({ trusted }: LeagueListing): string {
  return trusted
    ? "Check the league's Referee, and any twin, with `arena admin league check`."
    : "Upgrade Botarena, or report it.";
}
