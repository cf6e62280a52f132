// What people bring to a cup: a host's list of guests, and an entrant's lineup.
import type { Address } from "viem";
import { z } from "zod";
import { type CupPick, type CupTerms, leagueOfCup, MAX_CUP_GUESTS } from "#client";
import { addressOf } from "#node";
import { DEFAULT_GAUNTLET_TACTICS, encodeTactics, TACTICS_LINES } from "#rules";
import { build, fields, listOf, located, quoted, validate, version, wholeBetween } from "../../input.ts";

/** Whatever was meant as an address, so that one which is cut short is refused and not passed over. */
const ADDRESS_LIKE = /\b0x\w*|\b[0-9a-f]{30,}\b/gi;

export interface GuestList {
  readonly guests: readonly Address[];
  /** What was left out. */
  readonly notes: readonly string[];
}

/** One address a line, with anything beside it, as a sheet's rows have. Or all on one line. */
export function parseGuests(text: string): GuestList {
  const lines = text
    .split(/\r{0,2}\n|\r/)
    .map((line, index) => ({ place: `line ${index + 1}`, line: line.trim(), found: line.match(ADDRESS_LIKE) ?? [] }))
    .filter(({ line }) => /[\p{L}\d]/u.test(line) && !/^(#(?!\d)|```)/.test(line));
  const first = lines.findIndex(({ found }) => found.length > 0);
  if (first < 0) throw new Error("it has no address. Give each guest's on a line of its own.");

  const rows = lines.slice(first);
  const guests = new Set<Address>();
  for (const { place, line, found } of rows) {
    if (found.length === 0)
      throw new Error(`${place}: ${quoted(line)} has no address. Add it, or begin the line with #.`);
    if (found.length > 1 && rows.length > 1)
      throw new Error(`${place} has ${found.length} addresses. Keep the guest's.`);
    for (const address of found) {
      guests.add(located(place, () => addressOf(address)));
      if (guests.size > MAX_CUP_GUESTS)
        throw new Error(`it has over ${MAX_CUP_GUESTS} guests. Use --link for so many.`);
    }
  }
  const notes = lines.slice(0, first).map(({ place, line }) => `${place}, ${quoted(line)}, is taken for a heading.`);
  return { guests: [...guests], notes: notes.slice(-2) };
}

const line = wholeBetween(0, TACTICS_LINES - 1).optional();

const lineupFile = fields({
  version,
  builds: listOf(build, 1, 3, "builds").optional(),
  bots: listOf(wholeBetween(1, 2 ** 32 - 1), 1, 3, "bots' numbers").optional(),
  fleeBelow: line,
  defendBelow: line,
});

export type Lineup = z.output<typeof lineupFile>;

export function parseLineup(json: unknown): Lineup {
  return validate(lineupFile, json);
}

/** A lineup as this cup takes it. */
export function pickOf(
  cup: CupTerms,
  { builds, bots, fleeBelow, defendBelow }: Lineup,
): Pick<CupPick, "squad" | "tactics"> {
  const { name, tacticsCount } = leagueOfCup(cup);
  const hasTactics = fleeBelow !== undefined || defendBelow !== undefined;
  if (hasTactics && tacticsCount === 1) throw new Error(`${name} has no tactics. Leave out when to flee and defend.`);
  const usual = DEFAULT_GAUNTLET_TACTICS;
  const lines = { fleeBelow: fleeBelow ?? usual.fleeBelow, defendBelow: defendBelow ?? usual.defendBelow };
  const tactics = hasTactics ? encodeTactics(lines) : undefined;
  if (cup.format === "own-bots") {
    if (!bots || builds)
      throw new Error('This cup is for bots that you own. Name them with --bot, or "bots" in --lineup.');
    return { squad: bots.map((id) => ({ id })), tactics };
  }
  if (!builds || bots) throw new Error('This cup is of open design. Give a --build, or "builds" in --lineup.');
  return { squad: builds.map((modules) => ({ modules })), tactics };
}
