// What each transaction adds to the sums of its day.
import type { Address } from "viem";
import { type ArenaEvent, type ArgsOf, type CupEvent, cupPayIn, type Deployment, type Prices } from "#client";
import { FOURSOME, playerNameOf } from "#rules";
import { BrokenHistoryError, type Draft, emptyDraft, NO_BLOCK } from "../projection/draft.ts";
import { unpackOwners } from "../store/entrants.ts";
import {
  dayOf,
  type DayRow,
  EMPTY_DAY,
  EMPTY_KEEPER_DAY,
  type KeeperDayRow,
  OTHERS,
  type WaitCounts,
} from "../store/part-tables.ts";
import { loadRows } from "../store/rows.ts";
import type { Database } from "../store/tables.ts";
import type { Charge } from "./part.ts";

/** A transaction, as far as the ledger needs it. */
export interface Transaction {
  readonly block: number;
  /** 0 if nothing in it counts on a day. */
  readonly time: number;
  readonly events: readonly ArenaEvent[];
  readonly cupEvents: readonly CupEvent[];
  /** It did a keeper's work, or tried to. */
  readonly isWork: boolean;
  readonly charge: Charge | undefined;
}

interface Books {
  readonly draft: Draft;
  readonly deployment: Deployment;
  readonly priceAt: (time: number, price: keyof Prices) => bigint;
  /** Who paid for each battle that starts. */
  readonly payers: ReadonlyMap<number, readonly Address[]>;
}

/** What to add to some columns of a row: a count to a count, and wei to an amount. */
type Addition<Row> = { readonly [Column in keyof Row]?: Row[Column] extends number ? number : bigint };

function added<Row extends object>(row: Row, addition: Addition<Row>): Row {
  const sum = { ...row } as Record<string, unknown>;
  for (const [column, amount] of Object.entries<unknown>(addition)) {
    sum[column] =
      typeof amount === "bigint" ? String(BigInt(String(sum[column])) + amount) : Number(sum[column]) + Number(amount);
  }
  return sum as Row;
}

/** To two digits, so that a day has a few hundred different waits at most. */
export function roundedWait(seconds: number): number {
  return Number(seconds.toPrecision(2));
}

function addToDay({ draft }: Books, time: number, addition: Addition<DayRow>): void {
  draft.days.put(added(draft.days.find(dayOf(time)) ?? { ...EMPTY_DAY, id: dayOf(time) }, addition));
}

function keeperOf({ draft }: Books, account: string | undefined): KeeperDayRow["keeper"] {
  return draft.keepers.find(account ?? OTHERS)?.id ?? OTHERS;
}

function addToKeeper(books: Books, time: number, account: string | undefined, addition: Addition<KeeperDayRow>): void {
  const { keeperDays } = books.draft;
  const [day, keeper] = [dayOf(time), keeperOf(books, account)];
  keeperDays.put(added(keeperDays.find(day, keeper) ?? { ...EMPTY_KEEPER_DAY, day, keeper }, addition));
}

function visit(books: Books, time: number, player: Address): void {
  const { visitors } = books.draft;
  const [id, day] = [player.toLowerCase(), dayOf(time)];
  const known = visitors.find(id);
  if (known?.lastDay === day) return;
  visitors.put({ id, lastDay: day, generatedName: known?.generatedName ?? playerNameOf(player) });
  addToDay(books, time, { players: 1, newPlayers: known ? 0 : 1 });
}

function start(books: Books, { battleId, tickets, startedAt }: ArgsOf<"BattleStarted">, caller?: Address): void {
  const { draft, priceAt, payers } = books;
  const echo = tickets.length === 1 ? 1 : 0;
  const entryTimes = tickets.map((ticket) => draft.entryTimes.take(ticket).enteredAt);
  const paid = (price: keyof Prices): bigint => entryTimes.reduce((sum, time) => sum + priceAt(time, price), 0n);
  const [fees, keeperShare] = [String(paid("entryFee")), String(paid("keeperShare") / BigInt(FOURSOME))];
  draft.heldFees.put({ id: battleId, echo, starter: keeperOf(books, caller), fees, keeperShare });
  addToKeeper(books, startedAt, caller, { started: 1 });
  addToDay(books, startedAt, { [echo ? "echoBattles" : "liveBattles"]: 1 });

  const column = echo ? "echoWaits" : "liveWaits";
  const waits = JSON.parse(draft.days.get(dayOf(startedAt))[column]) as WaitCounts;
  for (const wait of entryTimes.map((time) => roundedWait(startedAt - time))) waits[wait] = (waits[wait] ?? 0) + 1;
  draft.days.update(dayOf(startedAt), { [column]: JSON.stringify(waits) });

  const players = payers.get(battleId);
  if (!players) throw new BrokenHistoryError(`Battle ${battleId} started, but is not among the battles.`);
  for (const player of players.slice(0, tickets.length)) visit(books, startedAt, player);
}

/** The arena shares a battle's fees out with its result: half of the keepers' share for the start, and half for that. */
function settle(books: Books, { battleId, settler, settledAt, byReferee }: ArgsOf<"BattleSettled">): void {
  if (!byReferee && keeperOf(books, settler) === OTHERS) {
    throw new BrokenHistoryError(`Battle ${battleId} was settled by a keeper that was never admitted.`, NO_BLOCK);
  }
  const held = books.draft.heldFees.take(battleId);
  const share = BigInt(held.keeperShare);
  addToDay(books, settledAt, { [held.echo ? "echoFees" : "liveFees"]: BigInt(held.fees) - share });
  addToKeeper(books, settledAt, held.starter, { battlePay: share / 2n });
  addToKeeper(books, settledAt, settler, { battlePay: share - share / 2n, settled: 1 });
}

function bookEvent(books: Books, { eventName, args, block }: ArenaEvent, time: number, caller?: Address): void {
  const { entryTimes, heldFees, keepers } = books.draft;
  switch (eventName) {
    case "KeeperAdmitted":
      return keepers.put({ id: args.keeper, admittedIn: block });
    case "StarterBought":
      return addToDay(books, time, { starters: books.priceAt(time, "starterPrice") });
    case "BotForged":
      return addToDay(books, time, { forge: books.priceAt(time, "forgePrice") });
    case "Entered":
      return entryTimes.put({ id: args.ticket, enteredAt: args.enteredAt });
    case "SwitchedToNow":
      return args.anew && entryTimes.put({ id: args.ticket, enteredAt: args.anew.enteredAt });
    case "Left":
      return entryTimes.remove(args.ticket);
    case "BattleStarted":
      return start(books, args, caller);
    case "BattleSettled":
      return settle(books, args);
    case "BattleVoided":
      return heldFees.remove(args.battleId);
    case "BattleOverturned":
      return addToKeeper(books, time, args.keeper, { slashed: args.slashed });
    default:
  }
}

function bookCupEvent(books: Books, event: CupEvent, time: number): void {
  if (event.eventName === "CupHosted") addToDay(books, time, { cupsHosted: 1 });
  if (event.eventName === "CupWon") addToDay(books, time, { cupsWon: 1 });
  if (event.eventName === "CupCalledOff") addToDay(books, time, { cupsCalledOff: 1 });
  if (event.eventName === "CupEntered") visit(books, time, event.args.entrant);
}

/** No event names who started a battle. It is the transaction's sender, or the smart account that it was sent to. */
function callerOf({ contracts, cups }: Deployment, transaction: Transaction): Address | undefined {
  const named = transaction.events.find((event) => event.eventName === "BattleSettled")?.args.settler;
  const { from, to } = transaction.charge ?? {};
  return (
    named ?? cupPayIn(transaction.cupEvents)[0]?.account ?? (to === contracts.arena || to === cups?.address ? from : to)
  );
}

function book(books: Books, transaction: Transaction): void {
  const { time, charge } = transaction;
  const caller = transaction.isWork ? callerOf(books.deployment, transaction) : undefined;
  for (const event of transaction.events) bookEvent(books, event, time, caller);
  for (const event of transaction.cupEvents) bookCupEvent(books, event, time);
  for (const { account, amount } of cupPayIn(transaction.cupEvents))
    addToKeeper(books, time, account, { cupPay: amount });
  if (!transaction.isWork) return;
  // A bundler's transaction also holds other people's calls.
  const isOwn = charge && (charge.from === caller || charge.to === caller);
  addToKeeper(books, time, caller, { transactions: 1, ...(isOwn ? { cost: charge.cost } : { unpriced: 1 }) });
}

/** The game is never behind the ledger, and neither a price that was in force nor a battle's players ever change. */
async function openBooks(db: Database, deployment: Deployment, transactions: readonly Transaction[]): Promise<Books> {
  const events = transactions.flatMap((transaction) => transaction.events);
  const tickets = events.flatMap(({ args }) =>
    "tickets" in args ? args.tickets : "ticket" in args ? args.ticket : [],
  );
  const battleIds = events.flatMap(({ args }) => ("battleId" in args ? args.battleId : []));
  const battles = await loadRows(db, "battles", battleIds);
  const payers = new Map(battles.map(({ id, owners }) => [id, unpackOwners(owners)]));
  const entrants = transactions.flatMap(({ cupEvents }) =>
    cupEvents.flatMap(({ args }) => ("entrant" in args ? args.entrant : [])),
  );
  const players = [...[...payers.values()].flat(), ...entrants].map((player) => player.toLowerCase());
  const days = transactions.map(({ time }) => dayOf(time));

  const draft = emptyDraft();
  draft.days.load(await loadRows(db, "days", days));
  draft.keeperDays.load(await loadRows(db, "keeperDays", days));
  draft.keepers.load(await db.selectFrom("keepers").selectAll().execute());
  draft.visitors.load(await loadRows(db, "visitors", players));
  draft.entryTimes.load(await loadRows(db, "entryTimes", tickets));
  draft.heldFees.load(await loadRows(db, "heldFees", battleIds));

  const announced = await db.selectFrom("prices").selectAll().orderBy("from").execute();
  const priceAt: Books["priceAt"] = (time, price) =>
    BigInt((announced.findLast(({ from }) => from <= time) ?? deployment.parameters)[price]);
  return { draft, deployment, priceAt, payers };
}

export async function bookTransactions(
  db: Database,
  deployment: Deployment,
  transactions: readonly Transaction[],
): Promise<Draft> {
  const books = await openBooks(db, deployment, transactions);
  for (const transaction of transactions) book(books, transaction);
  return books.draft;
}
