import { useMemo } from "react";
import type { Bot } from "#client";

/** The same list for as long as it can be, since the search for lineups is slow. */
export function useBotsWhere(bots: readonly Bot[], test: (bot: Bot) => boolean): readonly Bot[] {
  const passes = bots.map((bot) => Number(test(bot))).join("");
  return useMemo(() => bots.filter((_, at) => passes[at] === "1"), [bots, passes]);
}
