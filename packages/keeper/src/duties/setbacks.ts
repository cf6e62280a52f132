import { BaseError, HttpRequestError, TimeoutError, UnknownRpcError } from "viem";
import type { Battle } from "#client";
import { lookup } from "#rules";
import type { Head } from "../head.ts";
import { describeError, type Problem, unknownRules } from "../problems.ts";

/** viem wraps whatever a custom transport throws in the last of these. */
const UNANSWERED = [HttpRequestError, TimeoutError, UnknownRpcError];

/** Makes one battle's failure a problem, so that the others are still served. It throws only if no node answered. */
export function battleFailure({ id }: Battle, error: unknown): Problem {
  if (error instanceof BaseError && error.walk((cause) => UNANSWERED.some((kind) => cause instanceof kind)))
    throw error;
  return { code: "rpc", subject: id, message: `A request about battle ${id} failed: ${describeError(error)}` };
}

/** One problem for each league of these battles, which are left alone because this version does not know it. */
export function leftAlone({ overview }: Head, battles: readonly Battle[], what: string): Problem[] {
  return [...Map.groupBy(battles, ({ league }) => league)].map(([league, { length }]) => ({
    code: "unknown-league",
    subject: league,
    message: `${unknownRules(lookup(overview.leagues, league, "league"))} ${what}: ${length}.`,
  }));
}
