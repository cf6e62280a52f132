import type { Address, Hex } from "viem";
import {
  callOffCupCall,
  changeEntryCall,
  createLinkSecret,
  type Cup,
  type CupPick,
  type CupTerms,
  type CupWork,
  type Deployment,
  enterCupCall,
  entryOf,
  hostCupCall,
  leaveCupCall,
  linkKeyOf,
  openEntryCall,
  type SealedEntry,
  sealEntry,
  type SeenCup,
  withdrawCupCreditCall,
} from "#client";
import type { CupLineup } from "#rules";
import { progressOfCup } from "../transactions/cupGoals.ts";
import type { Action } from "../transactions/submit.ts";
import { keepLinkSecret, keepOwnSeal } from "./memory.ts";
import { nounOf } from "./words.ts";

type Choice = CupLineup & CupPick;

/** The secret is kept before the wallet is asked, so that no reload can lose it. */
async function seal(deployment: Deployment, cup: Cup | CupTerms, pick: Choice): Promise<SealedEntry> {
  const entry = await sealEntry(deployment, cup, pick);
  keepOwnSeal(cup, { secret: entry.secret, lineup: pick });
  return entry;
}

function withNewLink(terms: CupTerms): CupTerms {
  const secret = createLinkSecret();
  keepLinkSecret(secret);
  return { ...terms, linkKey: linkKeyOf(secret) };
}

function named(cup: Cup): string {
  return `${nounOf(cup)} ${cup.id}`;
}

/** With a pick, the host is entered by the same transaction. */
export function host(planned: CupTerms, isByLink: boolean, pick?: Choice): Action {
  return {
    label: `Host a ${nounOf(planned)}`,
    goal: { kind: "cup", act: "host", closesAt: planned.closesAt },
    async call({ deployment }) {
      const terms = isByLink ? withNewLink(planned) : planned;
      return hostCupCall(deployment, terms, pick && (await seal(deployment, terms, pick)));
    },
  };
}

/** Enters a cup, or replaces the entry that the entrant has. */
export function enter(cup: Cup, pick: Choice): Action {
  const own = entryOf(cup, pick.entrant);
  return {
    label: own ? `Change your entry to ${named(cup)}` : `Enter ${named(cup)}`,
    goal: { kind: "cup", act: "enter", cup: cup.id, replaces: own?.state === "sealed" ? own.seal : undefined },
    call: async ({ deployment }) =>
      (own ? changeEntryCall : enterCupCall)(deployment, cup, await seal(deployment, cup, pick)),
  };
}

export function leave(cup: Cup, player: Address): Action {
  return {
    label: `Leave ${named(cup)}`,
    goal: { kind: "cup", act: "leave", cup: cup.id },
    call: ({ deployment }) => leaveCupCall(deployment, cup, player),
  };
}

export function openOwn(cup: SeenCup, secret: Hex): Action {
  return {
    label: `Open your entry to ${named(cup)}`,
    goal: { kind: "cup", act: "open own", cup: cup.id },
    call: ({ deployment }) => openEntryCall(deployment, cup, secret),
  };
}

/** `refundTo` must be owed something by it. */
export function callOff(cup: Cup, refundTo: Address | undefined): Action {
  return {
    label: `Call off ${named(cup)}`,
    goal: { kind: "cup", act: "call off", cup: cup.id },
    call: ({ deployment }) => callOffCupCall(deployment, cup, refundTo),
  };
}

export function run(cup: Cup, { call }: CupWork): Action {
  return {
    label: `Move ${named(cup)} on`,
    goal: { kind: "cup", act: "run", cup: cup.id, progress: progressOfCup(cup) },
    call: () => call,
  };
}

export function claim(player: Address): Action {
  return {
    label: "Claim from cups",
    goal: { kind: "cup", act: "withdraw" },
    call: ({ deployment }) => withdrawCupCreditCall(deployment, player),
  };
}
