// The API's answers, from which both their types and the OpenAPI description come. No page loads this.
import type { Address, Hex } from "viem";
import { z } from "zod";
import type { Entrant, Four, Rivals } from "#rules";
import { CUP_FAULTS, CUP_STATUSES, type CupFault } from "../cups/cup.ts";
import { CUP_STAGES } from "../cups/stage.ts";
import { CUP_FORMATS } from "../cups/terms.ts";
import { BATTLE_STATUSES } from "../model/battle.ts";
import { TICKET_MODES } from "../model/ticket.ts";
import { BATTLE_STATES, CUP_ACCESSES, CUP_STATES, TIERS } from "./terms.ts";

function named<Shape extends z.ZodRawShape>(id: string, fields: Shape, description?: string): z.ZodObject<Shape> {
  return z.object(fields).meta({ id, description });
}

/** Tuples are written as arrays, because the description would lose a tuple's length. */
function four<Item>(item: z.ZodType<Item>): z.ZodType<Four<Item>> {
  return z.array(item).min(4).max(4) as unknown as z.ZodType<Four<Item>>;
}

function pageOf<Item>(item: z.ZodType<Item>): { items: z.ZodType<Item[]>; next: z.ZodType<string | null> } {
  return { items: z.array(item), next: z.string().nullable().describe("The cursor of the next page, if any.") };
}

const whole = z.int().nonnegative();
const time = whole.describe("Unix seconds, by the chain's clock.");
const address = z.string().regex(/^0x[0-9a-fA-F]{40}$/) as z.ZodType<Address>;
const hash = z.string().regex(/^0x[0-9a-f]{64}$/) as z.ZodType<Hex>;
const wei = z.string().describe("Wei, in decimal.");
const verdict = whole.max(7).describe("Bit n is the side that won bout n. Bouts 0 and 1 are the semifinals.");
const state = z.enum(BATTLE_STATES);
const traits = { generation: whole, modules: z.array(whole).describe("A module's id for each of the seven slots.") };
const tally = { wins: whole.describe("Bouts."), losses: whole, battlesWon: whole.describe("Finals.") };
const fighter = named("Fighter", { id: whole, ...traits, bornAt: time, heat: whole });
const squad = z.array(fighter).min(1).describe("The center comes first.") as unknown as z.ZodType<Entrant["squad"]>;
const entrantFields = { squad, tactics: whole };
const entrant = named("Entrant", entrantFields);

const dispute = z.object({
  falseVerdict: verdict.describe("What the keeper had recorded."),
  falseChampion: whole,
  falseChampionOwner: address,
  falseReward: whole.describe("The reward that the lie gave, or 0. Unless it is `reward` too, it has been burnt."),
  disputer: address,
  slashed: wei,
});

const result = z.object({
  verdict,
  champion: whole.describe("The number of the winning bot, or of its squad's center. It is 0 for a wild one."),
  championOwner: address,
  reward: whole.describe("0 if an echo or a wild entrant is champion. `rewardTraits` then means nothing."),
  rewardTraits: z.object(traits),
  settler: address.describe("After a dispute, the keeper that lied."),
  byReferee: z.boolean(),
  settledAt: time,
  finalAt: time,
  dispute: dispute.nullable(),
});

const origins = z.array(whole.nullable()).min(3).max(3) as unknown as z.ZodType<Rivals<number | null>>;
// The ticket is the first entrant, and the only one with a record.
const echoPart = z.object({
  ticket: entrant,
  owner: address,
  class: whole,
  poolSize: whole.describe("How many echoes its pool held."),
  origins: origins.nullable().describe("Once there is a result, each rival's battle, or null for a wild one."),
});

const inputs = z
  .object({ startedAt: time, entrants: four(entrant) })
  .describe("What the Referee is handed. Its ids may carry flags, so take bots' numbers from `tickets`.");
export const battle = named("Battle", {
  id: whole,
  league: whole,
  rules: z.string().describe("Such as classic/1."),
  status: z.enum(BATTLE_STATUSES).describe("What the arena has recorded."),
  state: state.describe("The status, but `final` for a result that the Referee gave or whose window has closed."),
  startedAt: time,
  round: whole,
  signature: z.string().nullable().describe("The round's signature, as drand publishes it."),
  seed: hash.nullable().describe("Null, like the signature, until the Beacon has the round."),
  tickets: four(whole).describe("The number of each entrant's center. It is 0 for a wild or undrawn rival."),
  inputs: inputs.nullable(),
  owners: four(address).nullable().describe("Who fought with each entrant. A wild one has the zero address."),
  result: result.nullable(),
  echo: echoPart.nullable().describe("An echo battle has no `inputs` or `owners` until it has a result."),
});
export const battles = named("Battles", pageOf(battle));

const botFields = {
  id: whole,
  owner: address,
  ...traits,
  bornAt: time,
  bornIn: whole.nullable().describe("The battle whose reward it is or was."),
  parents: z.array(whole).nullable().describe("The three bots that were melted into it."),
  forgedInto: whole.nullable().describe("The bot that it was melted into."),
  formerId: whole
    .nullable()
    .describe("Its id in the arena that it was brought over from, whose bouts count in no league."),
  gone: z.boolean().describe("It was melted, or burnt by a dispute. Its owner is the zero address."),
  ...tally,
  leagues: z.array(z.object({ league: whole, ...tally })).describe("Each league in which it has fought."),
  heat: whole.describe("Its heat at readyAt."),
  readyAt: time,
  lockedUntil: time,
  entered: z.boolean(),
};
export const bot = named("Bot", botFields);
export const bots = named("Bots", pageOf(bot));
export const botWithHistory = named("BotWithHistory", {
  ...botFields,
  history: battles,
  echoes: z.object(tally).describe("How its echoes fared, which is no part of its record."),
});

const ranked = { rank: whole, owner: address, ...tally };
export const rankedBot = named("RankedBot", { id: whole, ...ranked, ...traits });
export const rankedBots = named("RankedBots", pageOf(rankedBot));
export const rankedPlayer = named("RankedPlayer", ranked, "A ticket counts for its owner during the battle.");
export const rankedPlayers = named("RankedPlayers", pageOf(rankedPlayer));

const season = named(
  "Season",
  { id: z.string().describe("Such as 2026-12."), startsAt: time, endsAt: time },
  "A calendar month in UTC, which ends as the next starts. A battle belongs to the one in which it started.",
);
const tier = z.enum(TIERS);
const tierFloor = z.object({ name: tier, from: z.int().nullable().describe("Its lowest rating. The last has none.") });
export const seasons = named("Seasons", {
  time,
  items: z.array(season),
  tiers: z.array(tierFloor),
  battlesToBeListed: whole,
});

const level = { rank: whole.nullable(), tier: tier.nullable(), rating: z.int() };
const battlesNeeded = whole.describe("How many more battles it takes to be listed, and so to have a rank and a tier.");
const standingFields = { owner: address, ...level, battles: whole, battlesWon: whole, battlesNeeded };
const listedFields = { ...standingFields, rank: whole, tier };
const ladderFields = { season, league: whole };
export const standing = named("Standing", standingFields);
export const ladder = named("Ladder", {
  ...ladderFields,
  time,
  players: whole.describe("How many are listed."),
  ...pageOf(named("ListedStanding", listedFields)),
});
export const podiums = named("Podiums", { items: z.array(z.object({ ...ladderFields, ...listedFields })) });
const move = z
  .object({ owner: address, before: z.object(level), after: z.object({ ...level, battlesNeeded }) })
  .describe("Ranks are among the others as they stand now, and null unless this is the player's last battle there.");
export const moves = named("Moves", {
  ...ladderFields,
  items: z.array(move).describe("Four for a live battle, one for an echo battle, and none if it was voided."),
});

const ticket = named("Ticket", {
  id: whole,
  league: whole,
  owner: address,
  enteredAt: time,
  group: z.int(),
  spread: z.object({ low: z.int(), high: z.int() }),
  mode: z.enum(TICKET_MODES),
  ...entrantFields,
});
export const queue = named("Queue", { ...pageOf(ticket), time });

const priceList = {
  entryFee: wei,
  starterPrice: wei,
  forgePrice: wei.describe("Wei. It is 0 where there is no Forge."),
  keeperShare: wei,
};
export const prices = named("Prices", {
  inForce: z.object(priceList),
  coming: z.object({ ...priceList, from: time }).nullable(),
});

const entered = { entrant: address, sealedIn: whole.describe("The block whose logs have its ciphertext.") };
const lineup = z.object({ squad: z.array(z.object({ id: whole.optional(), ...traits })), tactics: whole });
const fault = z.enum(Object.keys(CUP_FAULTS) as CupFault[]);
const cupEntry = z.discriminatedUnion("state", [
  z.object({ ...entered, state: z.literal("sealed"), seal: hash }),
  z.object({ ...entered, state: z.literal("legal"), lineup }),
  z.object({ ...entered, state: z.literal("illegal"), fault, bots: z.array(whole) }),
]);
const stage = z.enum(CUP_STAGES);
const cupFields = {
  id: whole,
  title: z.string().describe("The host's own text. It is empty if there is none, or if this site hides it."),
  host: address,
  rules: z.string(),
  places: whole,
  closesAt: time,
  format: z.enum(CUP_FORMATS),
  generation: whole,
  stake: wei,
  prize: wei,
  pot: wei,
  hostPaysFees: z.boolean(),
  access: z.enum(CUP_ACCESSES),
  linkKey: address.nullable(),
  guests: z.array(address),
  status: z.enum(CUP_STATUSES).describe("What the contract has recorded."),
  state: z.enum(CUP_STATES),
  stage: stage.describe("The status, with the clock applied."),
  seenAt: time,
  timelockRound: whole,
  entries: z.array(cupEntry).describe("Fights name them by their place here."),
  openingEndsAt: time.nullable(),
  drawn: z.boolean(),
  seedRound: whole.nullable(),
  seed: hash.nullable().describe("Null until a fight is judged."),
  verdicts: z.array(verdict),
  champion: address.nullable(),
  endedAt: time.nullable(),
};
const cupRound = z.object({ fights: whole, size: z.literal([2, 4]), byes: whole });
const cupFight = z.object({
  index: whole,
  round: whole,
  seed: hash,
  entries: z.array(whole).describe("Four fight a battle, and two a best of three."),
  inputs: z.object({ startedAt: time, entrants: four(entrant) }),
  verdict: verdict.nullable(),
  winner: whole.nullable(),
});
export const cup = named("Cup", cupFields);
export const cups = named("Cups", pageOf(cup));
export const cupWithBracket = named("CupWithBracket", {
  ...cupFields,
  bracket: z.object({
    rounds: z.array(cupRound),
    fights: z.array(cupFight).describe("Those whose entrants are known."),
  }),
});

const nickname = z.string().describe("Empty if it has none, or if this site hides it.");
export const names = named("Names", { items: z.array(z.object({ owner: address, nickname })) });

const seconds = whole.nullable();
const waits = named(
  "Waits",
  { tickets: whole, median: seconds, p90: seconds, longest: seconds },
  "Seconds from a ticket's entry to its battle's start, to two digits. They are null where no ticket started.",
);
const keeperAccount = named("KeeperAccount", {
  address: address.nullable().describe("Null for all others together, and for starts whose sender is unknown."),
  started: whole,
  settled: whole,
  battlePay: wei.describe("Wei. It counts on the day of the battle's result."),
  cupPay: wei,
  pay: wei,
  transactions: whole.describe("Those that did a keeper's work, or found it done."),
  unpriced: whole.describe("How many of its transactions are missing from `cost`."),
  cost: wei.describe("Wei: gas, and a rollup's fees. A transaction that reverted is not counted."),
  slashed: wei,
  profit: wei.nullable().describe("Wei: pay, less cost and slashes. Null unless every cost is known."),
});
const figures = {
  players: z
    .object({ total: whole, new: whole, returning: whole })
    .describe("Who paid for a battle that started, or entered a cup. The returning ones had played before."),
  battles: z.object({ live: whole, echo: whole }).describe("By the day of their start."),
  cups: z.object({ hosted: whole, won: whole, calledOff: whole }),
  waits: z.object({ live: waits, echo: waits }),
  income: z
    .object({ starters: wei, forge: wei, liveBattles: wei, echoBattles: wei, total: wei })
    .describe("What went to the arena's earnings. Entry fees count less the keepers' share, with the result."),
  keepers: z.array(keeperAccount).describe("By address, with the others last."),
};
export const report = named("Report", {
  block: whole,
  time,
  lagSeconds: whole.describe("How far the rest of the store is ahead of `time`."),
  days: z.array(z.object({ day: z.iso.date(), ...figures })).describe("Oldest first. The last is not over."),
  total: z.object(figures).describe("It counts each player once."),
});

export const health = named("Health", {
  status: z
    .enum(["ok", "behind", "stalled", "down"])
    .describe(
      "Behind, it is catching up. Stalled, it has stopped following the chain. Down, its store cannot be read.",
    ),
  chainId: whole,
  arena: address,
  block: whole.nullable().describe("The last block in the store, if there is one."),
  time: time.nullable(),
  head: whole.nullable().describe("The chain's newest block when it was last asked."),
  lagBlocks: whole.nullable(),
  lagSeconds: whole.nullable(),
  problem: z.string().optional().describe("Why it is stalled, with the remedy, if that is known."),
});

export const update = named("Update", {
  block: whole,
  time,
  reset: z.boolean().describe("Anything may have changed: the stream is new, the chain reorganised, or much changed."),
  battles: z.array(z.object({ id: whole, state })).describe("Those whose state changed."),
  cups: z.array(z.object({ id: whole, stage })).describe("Those that had an event, or whose closing time passed."),
  names: z.array(address).describe("The accounts that took a nickname, or gave one up."),
});

export const problem = named("Problem", {
  error: z.string(),
  parameter: z.string().optional().describe("With status 400, the parameter at fault."),
});
