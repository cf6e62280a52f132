import { type Cup, fightsOf, leagueOfCup, readCup, type ReplayableFight } from "#client";
import { PassingFaultError } from "#node";
import { botNameOf, cupEntryAt, luckOf, type NumberedBot, playBracket } from "#rules";
import type { ReadingFlags } from "../../settings.ts";
import { openCups } from "../cup/open.ts";
import { entrantAt, entryName, printCup } from "../cup/show.ts";
import { type ToldBout, toldBouts } from "./run.ts";

/** By this version's rules, with places in the cup's list of entries. Whether the chain agrees is for its check to say. */
function boutsOf(cup: Cup, fight: ReplayableFight): ToldBout<number>[] {
  const { inputs, seed } = fight;
  const league = leagueOfCup(cup);
  const bracket = playBracket(league, inputs, luckOf(seed), { log: true });
  const entryAt = (place: number): number => cupEntryAt(fight, place);
  const nameFor = (bot: NumberedBot): string => {
    const place = inputs.entrants.findIndex(({ squad }) => squad.some(({ id }) => id === bot.id));
    return `${botNameOf(bot)} (${entryAt(place) + 1})`;
  };
  const bouts = toldBouts({ league, inputs, seed, bracket, verdict: bracket.verdict }, nameFor);
  // Whoever wins the first two bouts of a best of three would meet themselves in the third.
  return bouts.flatMap(({ entrants: [a, b], winner, log }) =>
    entryAt(a) === entryAt(b) ? [] : { entrants: [entryAt(a), entryAt(b)] as const, winner: entryAt(winner), log },
  );
}

function fightText(cup: Cup, fight: ReplayableFight): string {
  const bouts = boutsOf(cup, fight).flatMap(({ entrants, winner, log }, index) => [
    `  Bout ${index + 1}: ${entrants.map((entry) => entryName(cup, entry)).join(" against ")}`,
    ...[...log, `${entryName(cup, winner)} wins.`].map((line) => `    ${line}`),
  ]);
  const kind = fight.entries.length === 2 ? "a best of three" : "a battle of four";
  return [`Fight ${fight.index + 1}, in round ${fight.round + 1}: ${kind}. Seed ${fight.seed}.`, ...bouts, ""].join(
    "\n",
  );
}

export async function replayCup(id: number, flags: ReadingFlags): Promise<void> {
  const { connection, deployment } = await openCups(flags);
  const cup = await readCup(connection, id);
  const fights = fightsOf(cup).filter(({ verdict }) => verdict !== undefined);
  if (fights.length === 0 && cup.endedAt === undefined)
    throw new PassingFaultError(`Cup ${id} has had no fight yet. \`arena cup show ${id}\` says what it waits for.`);
  if (!flags.json) {
    for (const fight of fights) console.log(fightText(cup, fight));
    return printCup(deployment, cup, flags);
  }
  const bouts = fights.flatMap((fight) =>
    boutsOf(cup, fight).map(({ entrants, winner, log }) => ({
      fight: fight.index + 1,
      entrants: entrants.map((entry) => entrantAt(cup, entry)),
      winner: entrantAt(cup, winner),
      log,
    })),
  );
  printCup(deployment, cup, flags, { bouts });
}
