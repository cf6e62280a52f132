import { BaseError } from "viem";
import { contractErrorOf, explainContractError } from "#client";

/** A warning holds nothing up. A passing fault may end by itself. The rest need a person. */
export type Severity = "warning" | "passing" | "person";

export const SEVERITIES = {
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
  "unknown-league": "person",
  "referee-differs": "person",
} as const satisfies Record<string, Severity>;

export interface Problem {
  readonly code: keyof typeof SEVERITIES;
  /** Names the cause, and the remedy if there is one. */
  readonly message: string;
}

export function worstOf(problems: readonly Problem[]): Severity | undefined {
  const severities: readonly Severity[] = problems.map(({ code }) => SEVERITIES[code]);
  return (["person", "passing", "warning"] as const).find((severity) => severities.includes(severity));
}

export function isHeldUp(problems: readonly Problem[]): boolean {
  return problems.some(({ code }) => SEVERITIES[code] !== "warning");
}

/** An error in one line. viem's full messages are never used: they quote the URL, which may hold an API key. */
export function describeError(error: unknown): string {
  const refusal = contractErrorOf(error);
  if (refusal) return explainContractError(refusal);
  if (!(error instanceof Error)) return String(error);
  const text = error instanceof BaseError ? error.details || error.shortMessage : error.message;
  return text.replace(/\s+/g, " ").trim();
}
