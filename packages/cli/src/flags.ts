import { InvalidArgumentError } from "commander";

/** A parser for a flag that takes a whole number, ends included. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
      throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  };
}

export const port: (text: string) => number = wholeNumber(0, 65_535);

/** Text for `addHelpText("after", …)`. */
export function examples(...lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ ${line}`).join("\n")}`;
}
