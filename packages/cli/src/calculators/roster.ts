import { z } from "zod";
import { between, fields, label, listOf, parseJson, validate, version } from "./json.ts";
import { MAX_EFFECT, MAX_ROSTER_BOTS, MAX_ROSTER_STAT } from "./limits.ts";
import { readRosterSheet, ROSTER_KINDS, type RosterSource } from "./roster-sheet.ts";
import type { DecimalMark } from "./sheet-numbers.ts";
import { quoted } from "./wording.ts";

const bot = fields({
  name: label,
  stat: between(0, MAX_ROSTER_STAT),
  effect: between(0, MAX_EFFECT),
  usage: between(0, 1),
  kind: z.enum(ROSTER_KINDS).default("team"),
});
const bots = listOf(bot, 1, MAX_ROSTER_BOTS, "bots");

function readRosterJson(text: string): RosterSource {
  const json = parseJson(text);
  const isBare = Array.isArray(json);
  return {
    bots: isBare ? validate(bots, json) : validate(fields({ version, bots }), json).bots,
    placeOf: (index, column) => `${isBare ? "" : "bots"}[${index}].${column}`,
    ignoredColumns: [],
  };
}

/** JSON shows in how it begins or, when something stands before it, in its keys. */
const LOOKS_LIKE_JSON = /^\s*(\{|\[\s*[{\]])|"stat" ?:/;

export function parseRoster(text: string, mark?: DecimalMark): RosterSource {
  const roster = LOOKS_LIKE_JSON.test(text) ? readRosterJson(text) : readRosterSheet(text, mark);
  const names = new Set<string>();
  roster.bots.forEach(({ name, kind, effect }, index) => {
    if (names.has(name)) throw new Error(`${roster.placeOf(index, "name")}: ${quoted(name)} comes twice. Rename one.`);
    names.add(name);
    if (kind === "degrade" && effect >= 1) {
      throw new Error(`${roster.placeOf(index, "effect")}: expected under 1 (100%) for a degrade, not ${effect}.`);
    }
  });
  return roster;
}
