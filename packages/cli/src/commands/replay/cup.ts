import { type Cup, fightsOf, leagueOfCup, readCup, type ReplayableFight } from "#client";
import { PassingFaultError } from "#node";
import { botNameOf, cupEntryAt, lookup, luckOf, type NumberedBot, pairingsOf, playBracket, winnerOf } from "#rules";
import { type CupFlags, openCups } from "../cup/desk.ts";
import { entryName, printCup } from "../cup/show.ts";

interface ToldBout {
  /** Places in the cup's list of entries. */
  readonly entries: readonly number[];
  readonly winner: number;
  readonly log: readonly string[];
}

/** By this version's rules. Whether the chain agrees is for the cup's check to say. */
function toldBouts(cup: Cup, fight: ReplayableFight): ToldBout[] {
  const [league, luck, { entrants }] = [leagueOfCup(cup), luckOf(fight.seed), fight.inputs];
  const bracket = playBracket(league, fight.inputs, luck, { log: true });
  const nameFor = (bot: NumberedBot): string => {
    const place = entrants.findIndex(({ squad }) => squad.some(({ id }) => id === bot.id));
    return `${botNameOf(bot)} (${cupEntryAt(fight, place) + 1})`;
  };
  const bouts = pairingsOf(luck.seating, bracket.verdict).map((pairing, index) => {
    const [a, b] = pairing.entrants;
    const events = bracket.bouts[index]?.log ?? [];
    return {
      entries: [cupEntryAt(fight, a), cupEntryAt(fight, b)],
      winner: cupEntryAt(fight, winnerOf(pairing)),
      log: events.map((event) => league.narrate(event, [entrants[a], entrants[b]], nameFor)),
    };
  });
  // Whoever wins the first two bouts of a best of three would meet themselves in the third.
  return bouts.filter(({ entries: [a, b] }) => a !== b);
}

function fightText(cup: Cup, fight: ReplayableFight): string {
  const bouts = toldBouts(cup, fight).flatMap(({ entries, winner, log }, index) => [
    `  Bout ${index + 1}: ${entries.map((entry) => entryName(cup, entry)).join(" against ")}`,
    ...[...log, `${entryName(cup, winner)} wins.`].map((line) => `    ${line}`),
  ]);
  const kind = fight.entries.length === 2 ? "a best of three" : "a battle of four";
  return [`Fight ${fight.index + 1}, in round ${fight.round + 1}: ${kind}. Seed ${fight.seed}.`, ...bouts, ""].join(
    "\n",
  );
}

export async function replayCup(id: number, flags: CupFlags): Promise<void> {
  const { connection, deployment } = await openCups(flags);
  const cup = await readCup(connection, id);
  const fights = fightsOf(cup).filter(({ verdict }) => verdict !== undefined);
  if (fights.length === 0 && cup.endedAt === undefined)
    throw new PassingFaultError(`Cup ${id} has had no fight yet. \`arena cup show ${id}\` says what it waits for.`);
  if (!flags.json) {
    for (const fight of fights) console.log(fightText(cup, fight));
    return printCup(deployment, cup, flags);
  }
  const entrantOf = (entry: number): string => lookup(cup.entries, entry, "entry").entrant;
  const bouts = fights.flatMap((fight) =>
    toldBouts(cup, fight).map(({ entries, winner, log }) => ({
      fight: fight.index + 1,
      entrants: entries.map(entrantOf),
      winner: entrantOf(winner),
      log,
    })),
  );
  printCup(deployment, cup, flags, { bouts });
}
