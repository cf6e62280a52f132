import { type Address, isAddressEqual, type Log, parseEventLogs, type ParseEventLogsReturnType } from "viem";
import { lookup } from "#rules";
import type { Deployment } from "../deployment.ts";
import { cupsAbi } from "../generated/cups-abi.ts";
import type { Cup, CupEntry } from "./cup.ts";
import { cupsOf, leagueOfCup } from "./terms.ts";
import { cupSeedOf, openedEntryOf, termsFrom } from "./words.ts";

/** A mined event of the Cups contract. All but `CupCreditWithdrawn` have `args.cupId`. */
export type CupEvent = ParseEventLogsReturnType<typeof cupsAbi, undefined, true>[number];

/** Those of these logs that the deployment's Cups emitted. */
export function cupEventsIn(deployment: Deployment, logs: readonly Log[]): CupEvent[] {
  const { address } = cupsOf(deployment);
  return parseEventLogs({ abi: cupsAbi, logs: logs.filter((log) => isAddressEqual(log.address, address)) });
}

/** Cups credits the caller's pay straight after these. A pot or a refund follows the cup's end. */
export const CUP_WORK: readonly string[] = ["CupEntryOpened", "CupOpeningTimed", "CupDrawn", "CupFightJudged"];

/** What one transaction earned by a keeper's work. */
export function cupPayIn(events: readonly CupEvent[]): { readonly account: Address; readonly amount: bigint }[] {
  return events.flatMap((event, place) =>
    event.eventName === "CupCredited" && CUP_WORK.includes(events[place - 1]?.eventName ?? "") ? event.args : [],
  );
}

/** The id of the cup that a transaction created. */
export function hostedCupId(deployment: Deployment, receipt: { readonly logs: readonly Log[] }): number {
  const hosted = cupEventsIn(deployment, receipt.logs).find((event) => event.eventName === "CupHosted");
  if (!hosted) throw new Error("This transaction hosted no cup.");
  return hosted.args.cupId;
}

function hostedCup(deployment: Deployment, { args }: CupEvent & { eventName: "CupHosted" }): Cup {
  const rules = lookup(Object.keys(cupsOf(deployment).referees), args.terms.league, "league of cups");
  return {
    ...termsFrom(args.terms, rules),
    id: args.cupId,
    host: args.host,
    status: "open",
    timelockRound: Number(args.timelockRound),
    entries: [],
    openingEndsAt: undefined,
    drawn: false,
    seedRound: undefined,
    seed: undefined,
    verdicts: [],
    champion: undefined,
    endedAt: undefined,
  };
}

/**
 * A cup after one more of its events, which was mined at this time. Folded over them all, from nothing, it gives what
 * `readCup` does.
 */
export function applyCupEvent(deployment: Deployment, cup: Cup | undefined, event: CupEvent, time: number): Cup {
  if (event.eventName === "CupHosted") return hostedCup(deployment, event);
  if (!cup) throw new Error(`${event.eventName} came for a cup whose CupHosted has not been seen.`);
  const { entries } = cup;
  const placeOf = (entrant: Address): number => entries.findIndex((entry) => entry.entrant === entrant);

  switch (event.eventName) {
    case "CupEntered": {
      const { entrant, seal } = event.args;
      const entry: CupEntry = { entrant, sealedIn: Number(event.blockNumber), state: "sealed", seal };
      const place = placeOf(entrant);
      return { ...cup, entries: place < 0 ? [...entries, entry] : entries.with(place, entry) };
    }
    case "CupLeft": {
      const last = lookup(entries, entries.length - 1, "entry");
      return { ...cup, entries: entries.with(placeOf(event.args.entrant), last).slice(0, -1) };
    }
    case "CupEntryOpened": {
      const place = placeOf(event.args.entrant);
      const { entrant, sealedIn } = lookup(entries, place, "entry");
      const opened = openedEntryOf(event.args.lineup, leagueOfCup(cup).squadSize);
      return { ...cup, entries: entries.with(place, { entrant, sealedIn, ...opened }) };
    }
    case "CupOpeningTimed":
      return { ...cup, openingEndsAt: event.args.endsAt };
    case "CupDrawn":
      return { ...cup, status: "drawn", drawn: true, seedRound: Number(event.args.seedRound) || undefined };
    case "CupFightJudged": {
      const seed = cupSeedOf(deployment, cup.id, event.args.randomness);
      return { ...cup, seed, verdicts: [...cup.verdicts, event.args.verdict] };
    }
    case "CupWon":
      return { ...cup, status: "won", champion: event.args.champion, endedAt: time };
    case "CupCalledOff":
      return { ...cup, status: "called-off", endedAt: time };
    case "CupCredited":
    case "CupCreditWithdrawn":
      return cup;
  }
}
