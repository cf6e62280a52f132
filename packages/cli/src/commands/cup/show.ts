import type { Address } from "viem";
import {
  accessOf,
  type CallOffReason,
  type Cup,
  CUP_FAULTS,
  type CupEntry,
  cupProblems,
  cupStageOf,
  type Deployment,
  ether,
  fightsOf,
  moment,
  payoutsOf,
  potOf,
  priceOfEntry,
  readCup,
  readNewestCups,
  type SeenCup,
  toJson,
} from "#client";
import { EXIT_WRONG_RESULT } from "#node";
import { decodeTactics, leagueByRules, lookup, moduleOf, playerNameOf, type Traits } from "#rules";
import type { ReadingFlags } from "../../settings.ts";
import { columns, listRows, printable, table } from "../../terminal.ts";
import { cupNamed, openCups } from "./open.ts";

const REASONS: Record<CallOffReason, string> = {
  "too-few-entries": "it closed with fewer than two entries",
  cancelled: "its host cancelled it",
  "no-legal-entry": "no entry was opened and legal",
  "no-round": "drand gave it no round for 30 days",
};

const moduleNames = ({ modules }: Traits): string[] => modules.map((module) => moduleOf(module).name);
const hasTactics = ({ rules }: Cup): boolean => (leagueByRules(rules)?.tacticsCount ?? 1) > 1;

export const entrantAt = ({ entries }: Cup, entry: number): Address => lookup(entries, entry, "entry").entrant;

/** A generated name, with the entry's number, since two players may have the same. */
export function entryName(cup: Cup, entry: number): string {
  return `${playerNameOf(entrantAt(cup, entry))} (${entry + 1})`;
}

function describeStage(deployment: Deployment, cup: SeenCup): string {
  const { name, until = 0, step, calledOff } = cupStageOf(deployment, cup, cup.seenAt);
  const from = step && step.anyoneFrom > cup.seenAt ? ` from ${moment(step.anyoneFrom)}` : " now";
  const byHand = `\`arena cup run ${cup.id}\` can${from}.`;
  switch (name) {
    case "entering":
      return `It takes entries until it is full, or until ${moment(until)}.`;
    case "sealed":
      return `Entries have closed. Those that their entrants do not open sooner open at ${moment(until)}.`;
    case "opening":
      if (until === 0) return `It waits for a keeper to open its entries. ${byHand}`;
      return `An entry that is still sealed at ${moment(until)} is out.`;
    case "drawing":
      return `It waits for a keeper to draw it. ${byHand}`;
    case "judging":
      return `It is drawn, and waits for a keeper to judge its fights. ${byHand}`;
    case "won":
      return `${cup.champion} is champion.`;
    case "called-off":
      return `Called off: ${REASONS[calledOff ?? "cancelled"]}.${step ? ` \`arena cup run ${cup.id}\` frees what was paid.` : ""}`;
  }
}

function describeEntry(cup: Cup, entry: CupEntry): string {
  if (entry.state === "sealed") return cup.drawn ? "out: never opened" : "sealed";
  if (entry.state === "illegal") return `out: ${CUP_FAULTS[entry.fault]}`;
  const squad = entry.lineup.squad.map((bot) => `${bot.id ? `#${bot.id} ` : ""}${moduleNames(bot).join(",")}`);
  if (!hasTactics(cup)) return squad.join(" + ");
  const { fleeBelow, defendBelow } = decodeTactics(entry.lineup.tactics);
  return `${squad.join(" + ")}; flees below ${fleeBelow}%, defends below ${defendBelow}%`;
}

function describeFights(cup: Cup): string[] {
  return fightsOf(cup).map(({ round, entries, winner }) => {
    const outcome = winner === undefined ? "not judged yet" : `${entryName(cup, winner)} wins`;
    return `round ${round + 1}: ${entries.map((entry) => entryName(cup, entry)).join(" v ")}: ${outcome}`;
  });
}

export function cupText(deployment: Deployment, cup: SeenCup): string {
  const entries = cup.entries.map((entry, place) => [entryName(cup, place), entry.entrant, describeEntry(cup, entry)]);
  const payouts = cup.endedAt === undefined ? [] : payoutsOf(deployment, cup);
  const credits = payouts.map(({ account, pot, refund }) => `${ether(pot + refund)} to ${account}`);
  const admitted = { anyone: "anyone", link: "whoever has the link", guests: `its ${cup.guests.length} guests` };
  const problems = cupProblems(cup);
  return table([
    ["Cup", `${cup.id}${cup.title && `: ${cup.title}`}`],
    ["League", cup.rules],
    ["Format", cup.format === "own-bots" ? "own bots" : `open design, generation ${cup.generation}`],
    ["Host", cup.host],
    ["Places", `${cup.entries.length} of ${cup.places} taken, for ${admitted[accessOf(cup)]}`],
    ["Entry", `${ether(priceOfEntry(deployment, cup))}, of which ${ether(cup.stake)} is the stake`],
    ["Pot", ether(potOf(cup))],
    ...listRows("Entries", columns(entries, [])),
    ...(cup.seed ? listRows("Fights", describeFights(cup)) : []),
    ["State", describeStage(deployment, cup)],
    ...(credits.length > 0 ? listRows("Credited", credits) : []),
    ...(cup.drawn || problems.length > 0 ? listRows("Check", problems, "The rules agree with all of it.") : []),
  ]);
}

function entryJson(cup: Cup, entry: CupEntry): object {
  const { entrant, state } = entry;
  if (entry.state !== "legal") return { entrant, state, ...(entry.state === "illegal" && { fault: entry.fault }) };
  const squad = entry.lineup.squad.map((bot) => ({
    id: bot.id,
    generation: bot.generation,
    modules: moduleNames(bot),
  }));
  return { entrant, state, squad, ...(hasTactics(cup) && decodeTactics(entry.lineup.tactics)) };
}

function summaryJson(deployment: Deployment, cup: SeenCup): object {
  const { id, title, rules, format, generation, host, places, closesAt, stake, prize } = cup;
  return {
    cup: id,
    title,
    league: leagueByRules(rules)?.key,
    rules,
    format,
    generation,
    host,
    places,
    closesAt,
    stake,
    prize,
    pot: potOf(cup),
    entrants: cup.entries.length,
    champion: cup.champion ?? null,
    stage: cupStageOf(deployment, cup, cup.seenAt).name,
  };
}

export function cupJson(deployment: Deployment, cup: SeenCup): object {
  const problems = cupProblems(cup);
  return {
    ...summaryJson(deployment, cup),
    byLink: cup.linkKey !== undefined,
    guests: cup.guests,
    entries: cup.entries.map((entry) => entryJson(cup, entry)),
    fights: fightsOf(cup).map(({ round, entries, winner }) => ({
      round: round + 1,
      entrants: entries.map((entry) => entrantAt(cup, entry)),
      winner: winner === undefined ? null : entrantAt(cup, winner),
    })),
    payouts: cup.endedAt === undefined ? [] : payoutsOf(deployment, cup),
    verified: problems.length === 0,
    problems,
  };
}

/** A cup that the rules contradict sets the exit code. `more` is added to the JSON. */
export function printCup(deployment: Deployment, cup: SeenCup, { json }: ReadingFlags, more: object = {}): void {
  console.log(json ? toJson({ ...cupJson(deployment, cup), ...more }) : cupText(deployment, cup));
  if (cupProblems(cup).length > 0) process.exitCode = EXIT_WRONG_RESULT;
}

function listText(deployment: Deployment, cups: readonly SeenCup[]): string {
  if (cups.length === 0) return "No cup has been hosted yet. `arena cup create` hosts one.";
  const rows = cups.map((cup) => [
    String(cup.id),
    cup.rules,
    `${cup.entries.length} of ${cup.places}`,
    cupStageOf(deployment, cup, cup.seenAt).name,
    moment(cup.closesAt),
    ether(potOf(cup)),
    printable(cup.title),
  ]);
  return columns([["Cup", "League", "Places", "Stage", "Closes", "Pot", "Title"], ...rows], [0]).join("\n");
}

export async function showCup(name: string | undefined, flags: ReadingFlags): Promise<void> {
  const id = name === undefined ? undefined : cupNamed(name).id;
  const { connection, deployment } = await openCups(flags);
  if (id !== undefined) return printCup(deployment, await readCup(connection, id), flags);
  const cups = await readNewestCups(connection);
  console.log(flags.json ? toJson(cups.map((cup) => summaryJson(deployment, cup))) : listText(deployment, cups));
}
