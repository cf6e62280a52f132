import { createInterface } from "node:readline/promises";
import { NeedsPersonError } from "./faults.ts";

/** Returns only if the person agrees, at the terminal or beforehand with `--yes`. */
export async function confirm(question: string, { yes }: { readonly yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new NeedsPersonError(`${question} There is no terminal to ask at, so add --yes.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject, and mean no.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error("Cancelled. Nothing was sent.");
}
