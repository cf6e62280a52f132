import { BaseError } from "viem";

/** An error in one line. viem's own message would hold the node's URL, which may hold an API key. */
export function summaryOf(error: unknown): string {
  if (error instanceof AggregateError) return summaryOf(error.errors[0]);
  if (error instanceof BaseError) return `${error.shortMessage} ${error.details ?? ""}`.replace(/\s+/g, " ").trim();
  return error instanceof Error ? error.message : String(error);
}
