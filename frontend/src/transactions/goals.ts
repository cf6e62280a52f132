import { type Address, type Hex, zeroAddress } from "viem";
import {
  type ArenaEvent,
  type BattleStatus,
  type Bot,
  bountyFrom,
  type Connection,
  inPredecessor,
  readBattles,
  readBots,
  readCredit,
  readMayBringOver,
  readNicknames,
  readQueue,
} from "#client";
import { fullNameOf, genesOf, starterTraits, type Traits } from "#rules";
import { argsOfAll, battleNamedBy, botsNamedBy } from "../chain/events.ts";
import { ether, fullNamesOf, shortAddress } from "../ui/format.ts";

/**
 * What a transaction is meant to bring about. A receipt alone does not prove it, since the arena may skip a start. And
 * there may be no receipt to find: a wallet may swap the transaction or only propose it, and a reload may lose its hash.
 */
export type Goal = ArenaGoal | CupGoal;

type ArenaGoal =
  /** `after` is the last bot that cannot be of this purchase. A starter born before `since` was brought over. */
  | { readonly kind: "buy"; readonly count: number; readonly after: number; readonly since?: number }
  /** `fought` is the bot's count of bouts beforehand. `others` are the bots or tickets that go with it. */
  | {
      readonly kind: "enter" | "fight now" | "leave" | "start";
      readonly bot: number;
      readonly fought: number;
      readonly others?: readonly number[];
      /** They are bots of the arena that this one succeeds. */
      readonly isOld?: true;
    }
  | { readonly kind: "transfer"; readonly bot: number; readonly to: Address }
  | {
      readonly kind: "conclude";
      readonly battle: number;
      readonly others?: readonly number[];
      readonly status: BattleStatus;
    }
  | { readonly kind: "forge"; readonly bot: number; readonly others: readonly number[] }
  | { readonly kind: "bring over"; readonly formerIds: readonly number[] }
  /** An empty name gives the last one up. */
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "allow" | "withdraw" };

/** What a transaction to Cups is meant to bring about. It is stored, so it holds nothing of a lineup. */
export type CupGoal = { readonly kind: "cup" } & (
  | { readonly act: "host"; readonly closesAt: number }
  /** `replaces` is the seal that a changed entry had. */
  | { readonly act: "enter"; readonly cup: number; readonly replaces?: Hex | undefined }
  | { readonly act: "leave" | "open own" | "call off"; readonly cup: number }
  /** `progress` is the cup's beforehand. */
  | { readonly act: "run"; readonly cup: number; readonly progress: number }
  | { readonly act: "withdraw" }
);

/** What the arena did about a goal. */
export interface Report {
  readonly isReached: boolean;
  readonly text: string;
  /** The last bot of a purchase. */
  readonly lastBought?: number;
  /** The page of what it made. */
  readonly path?: string;
}

export function reached(text: string): Report {
  return { isReached: true, text };
}

/** A card has no room for more. The garage shows them all. */
const MOST_NAMED = 3;
const MOST_RENUMBERED = 5;

function bought(ids: readonly number[]): Report {
  const lastBought = Math.max(...ids);
  const bots = ids.toSorted((a, b) => a - b).map((id) => ({ id, ...starterTraits(id) }));
  const more = bots.length > MOST_NAMED ? ` and ${bots.length - MOST_NAMED} more` : "";
  const text = `${fullNamesOf(bots.slice(0, MOST_NAMED))}${more} ${bots.length === 1 ? "is" : "are"} yours.`;
  return { ...reached(text), lastBought };
}

const ENTERED = reached("The arena took your entry.");
const FIGHTS_NOW = reached("Echoes it is: no more waiting for live rivals.");
const SKIPPED: Report = {
  isReached: false,
  text: "It started no battle: a ticket had left, or was already fighting. Only gas was spent.",
};

function left(account: Address, others: readonly number[] = []): Report {
  const what = others.length > 0 ? "The tickets have left, and their fees are" : "The ticket has left, and its fee is";
  return reached(`${what} back at ${shortAddress(account)}.`);
}

/** Starting is paid for only as a battle gets its result. */
function started(count: number, wanted: number): Report {
  if (wanted === 1) return reached("The battle has started. Your pay for that comes with its result.");
  const rest = count < wanted ? " The other tickets had left, or were already fighting." : "";
  return reached(`${count} of ${wanted} battles started. Your pay for each comes with its result.${rest}`);
}

function renumbered(
  moves: readonly { readonly id: number; readonly formerId: number; readonly bot: Traits }[],
): Report {
  const pairs = moves
    .slice(0, MOST_RENUMBERED)
    .map(({ id, formerId, bot }) => `${fullNameOf({ ...bot, id: formerId })} is now #${id}`);
  return reached(`${pairs.join(", ")}${moves.length > pairs.length ? ", and so on" : ""}.`);
}

function given(to: Address): Report {
  return reached(`It now belongs to ${shortAddress(to)}.`);
}

function concluded(event: ArenaEvent): Report {
  if ("slashed" in event.args) {
    return reached(`The result is overturned. You can claim a bounty of ${ether(bountyFrom(event.args.slashed))}.`);
  }
  return "verdict" in event.args
    ? reached("The Referee has decided. You can claim your pay for that.")
    : reached("The battle is called off, and its players can claim their fees.");
}

/** What the events of a transaction say of its goal. Nothing, if the arena had no part in it. */
export function reportFromEvents(goal: ArenaGoal, account: Address, events: readonly ArenaEvent[]): Report | undefined {
  const bots = "bot" in goal ? [goal.bot, ...(("others" in goal && goal.others) || [])] : [];
  const own = events.filter((event) => botsNamedBy(event).some((id) => bots.includes(id)));
  const has = (name: ArenaEvent["eventName"]): boolean => own.some(({ eventName }) => eventName === name);
  switch (goal.kind) {
    case "buy": {
      const received = events.filter(({ args }) => "to" in args && args.to === account).flatMap(botsNamedBy);
      const mine = argsOfAll(events, "StarterBought").flatMap(({ id }) => (received.includes(id) ? id : []));
      return mine.length > 0 ? bought(mine) : undefined;
    }
    case "enter":
      return has("Entered") ? ENTERED : undefined;
    case "fight now":
      return has("SwitchedToNow") ? FIGHTS_NOW : undefined;
    case "leave":
      return has("Left") ? left(account, goal.others) : undefined;
    case "start": {
      const count = argsOfAll(own, "BattleStarted").length;
      if (count > 0) return started(count, bots.length);
      return own.length > 0 ? SKIPPED : undefined;
    }
    case "transfer":
      return own.length > 0 ? given(goal.to) : undefined;
    case "forge":
      return argsOfAll(events, "BotForged")
        .filter(({ parents }) => parents[0] === goal.bot)
        .map(({ id, bot }) => reached(`${fullNameOf({ ...bot, id })} is forged, and yours.`))
        .at(0);
    case "bring over": {
      const moves = argsOfAll(events, "BotBroughtOver").filter(({ formerId }) => goal.formerIds.includes(formerId));
      return moves.length > 0 ? renumbered(moves) : undefined;
    }
    case "name":
    case "allow":
      return undefined;
    case "conclude":
      return events
        .filter((event) => battleNamedBy(event) === goal.battle)
        .map(concluded)
        .at(0);
    case "withdraw":
      return argsOfAll(events, "CreditWithdrawn")
        .filter((paid) => paid.account === account)
        .map(({ amount }) => reached(`${ether(amount)} went to ${shortAddress(account)}.`))
        .at(0);
  }
}

/** A reward or a gift is no proof of a purchase. */
function isFromShop(bot: Bot): boolean {
  return genesOf(bot) === genesOf(starterTraits(bot.id));
}

/** Anyone may start or conclude a battle, and only a receipt tells who did. */
export const BY_ANYONE = "by your transaction or by somebody else's.";

interface Witness {
  readonly atBlock: Connection;
  readonly account: Address;
  readonly ownedBots: () => Promise<readonly Bot[]>;
}

/** What the contracts' state says of a goal. Nothing, if it has not been reached. */
export async function reportFromState(goal: ArenaGoal, witness: Witness): Promise<Report | undefined> {
  const { atBlock, account, ownedBots } = witness;
  const bots = "bot" in goal ? await readBots("isOld" in goal ? inPredecessor(atBlock) : atBlock, [goal.bot]) : [];
  const hasJoined = bots.some((bot) => bot.entered || ("fought" in goal && bot.wins + bot.losses > goal.fought));
  switch (goal.kind) {
    case "buy": {
      const isNew = ({ id, bornAt }: Bot): boolean => id > goal.after && bornAt >= (goal.since ?? 0);
      const ids = (await ownedBots()).filter((bot) => isNew(bot) && isFromShop(bot)).map(({ id }) => id);
      return ids.length >= goal.count ? bought(ids.slice(-goal.count)) : undefined;
    }
    case "enter":
      return hasJoined ? ENTERED : undefined;
    case "leave":
      return hasJoined ? undefined : left(account, goal.others);
    case "fight now":
    case "start": {
      if (!hasJoined) return undefined;
      const waiting = (await readQueue(atBlock)).find(({ id }) => id === goal.bot);
      if (goal.kind === "fight now" && waiting) return waiting.mode === "now" ? FIGHTS_NOW : undefined;
      if (goal.kind === "fight now")
        return reached("Its battle has started, against echoes or live rivals who came first.");
      return waiting ? undefined : reached(`The battle has started, ${BY_ANYONE}`);
    }
    case "transfer":
      return bots.some(({ owner }) => owner === goal.to) ? given(goal.to) : undefined;
    case "forge": {
      const parents = await readBots(atBlock, [goal.bot, ...goal.others]);
      return parents.every(({ owner }) => owner === zeroAddress) ? reached("The three have been melted.") : undefined;
    }
    case "bring over": {
      const former = await readBots(inPredecessor(atBlock), goal.formerIds);
      const { arena } = atBlock.deployment.contracts;
      return former.every(({ owner }) => owner === arena) ? reached("They have come over.") : undefined;
    }
    case "name": {
      const name = (await readNicknames({ ...atBlock, hidden: undefined }, [account])).get(account) ?? "";
      if (name !== goal.name) return undefined;
      return reached(name ? `You are ${name} now.` : "You have no nickname now.");
    }
    case "allow":
      return (await readMayBringOver(atBlock, account)) ? reached("You can now bring your bots over.") : undefined;
    case "conclude": {
      const isConcluded = (await readBattles(atBlock, [goal.battle])).some(({ status }) => status === goal.status);
      return isConcluded ? reached(`The battle was ${goal.status}, ${BY_ANYONE}`) : undefined;
    }
    case "withdraw":
      return (await readCredit(atBlock, account)) === 0n ? reached("The arena has paid what it owed you.") : undefined;
  }
}
