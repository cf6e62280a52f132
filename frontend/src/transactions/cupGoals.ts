import type { Address, Log } from "viem";
import {
  type Connection,
  type Cup,
  type CupEvent,
  cupEventsIn,
  type Deployment,
  entryOf,
  readCupCredit,
  readCups,
  readNewestCups,
} from "#client";
import { argsOfAll, namesAccount } from "../chain/events.ts";
import { counted, ether, shortAddress } from "../ui/format.ts";
import { BY_ANYONE, type CupGoal, reached, type Report } from "./goals.ts";

/** It grows with each step that anyone takes after closing. */
export function progressOfCup({ entries, openingEndsAt, drawn, verdicts }: Cup): number {
  const opened = entries.filter(({ state }) => state !== "sealed").length;
  return opened + Number(openingEndsAt !== undefined) + Number(drawn) + verdicts.length;
}

function hosted(id: number): Report {
  return { ...reached(`It is open, as number ${id}.`), path: `/cups/${id}` };
}

const SEALED = reached("Your entry is sealed.");
const OPENED = reached("Your entry is open.");

/** It names no winner, and no amount that would give one away. */
function worked(events: readonly CupEvent[]): Report | undefined {
  const [opened, judged] = [argsOfAll(events, "CupEntryOpened").length, argsOfAll(events, "CupFightJudged").length];
  const hasEnded = events.some(({ eventName }) => eventName === "CupWon" || eventName === "CupCalledOff");
  const done = [
    opened > 0 && `You opened ${counted(opened, "seal")}.`,
    opened === 0 && argsOfAll(events, "CupOpeningTimed").length > 0 && "The time for opening has started.",
    argsOfAll(events, "CupDrawn").length > 0 && (hasEnded ? "It has ended, with no fight." : "The draw is made."),
    judged > 0 && `The Referee judged ${counted(judged, "fight")}.`,
  ].filter(Boolean);
  return done.length > 0 ? reached(done.join(" ")) : undefined;
}

/** What the logs of a transaction say of its goal. Nothing, if Cups had no part in it. */
export function reportFromCupLogs(
  goal: CupGoal,
  account: Address,
  logs: readonly Log[],
  deployment: Deployment,
): Report | undefined {
  const events = cupEventsIn(deployment, logs).filter(
    ({ args }) => !("cup" in goal && "cupId" in args) || args.cupId === goal.cup,
  );
  const own = events.filter((event) => namesAccount(event, account));
  const [paid] = argsOfAll(own, "CupCreditWithdrawn").map(
    ({ amount, to }) => `${ether(amount)} went to ${shortAddress(to)}.`,
  );
  switch (goal.act) {
    case "host":
      return argsOfAll(own, "CupHosted").map(({ cupId }) => hosted(cupId))[0];
    case "enter":
      return argsOfAll(own, "CupEntered").length > 0 ? SEALED : undefined;
    case "leave":
      return argsOfAll(own, "CupLeft").map(({ refund }) =>
        reached(`You have left${refund > 0n ? `, and ${ether(refund)} is back at ${shortAddress(account)}` : ""}.`),
      )[0];
    case "open own":
      return argsOfAll(own, "CupEntryOpened").length > 0 ? OPENED : undefined;
    case "call off":
      return argsOfAll(events, "CupCalledOff").length > 0 ? reached(`It is called off. ${paid ?? ""}`) : undefined;
    case "run":
      return worked(events);
    case "withdraw":
      return paid ? reached(paid) : undefined;
  }
}

/** What the state of Cups says of a goal. Nothing, if it has not been reached. */
export async function reportFromCupState(
  goal: CupGoal,
  account: Address,
  atBlock: Connection,
): Promise<Report | undefined> {
  if (goal.act === "withdraw") {
    return (await readCupCredit(atBlock, account)) === 0n ? reached("You have all that cups owed you.") : undefined;
  }
  if (goal.act === "host") {
    const cup = (await readNewestCups(atBlock)).find(
      ({ host, closesAt }) => host === account && closesAt === goal.closesAt,
    );
    return cup && hosted(cup.id);
  }
  const [cup] = await readCups(atBlock, [goal.cup]);
  if (!cup) return undefined;
  const entry = entryOf(cup, account);
  switch (goal.act) {
    case "enter":
      // Once a changed entry is open, its seal is gone, and nothing tells which of the two it was.
      if (entry?.state !== "sealed") return entry && !goal.replaces ? reached("You are in the cup.") : undefined;
      return entry.seal === goal.replaces ? undefined : SEALED;
    case "leave":
      return entry ? undefined : reached("You have left, with all that you paid.");
    case "open own":
      return entry && entry.state !== "sealed" ? reached(`Your entry was opened, ${BY_ANYONE}`) : undefined;
    case "call off":
      return cup.status === "called-off" ? reached(`It was called off, ${BY_ANYONE}`) : undefined;
    case "run":
      return progressOfCup(cup) > goal.progress ? reached(`The cup has moved on, ${BY_ANYONE}`) : undefined;
  }
}
