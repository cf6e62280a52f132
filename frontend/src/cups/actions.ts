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
  entryIndexOf,
  hostCupCall,
  leaveCupCall,
  linkKeyOf,
  openEntryCall,
  type SealedEntry,
  sealEntry,
  type SeenCup,
  withdrawCupCreditCall,
} from "#client";
import { progressOfCup } from "../transactions/cupGoals.ts";
import type { Action } from "../transactions/submit.ts";
import { keepEntrySecret, keepLinkSecret } from "./memory.ts";
import { nounOf } from "./words.ts";

/** The secret is kept before the wallet is asked, so that no reload can lose it. */
async function seal(deployment: Deployment, cup: Cup | CupTerms, pick: CupPick): Promise<SealedEntry> {
  const entry = await sealEntry(deployment, cup, pick);
  keepEntrySecret(cup, entry.secret);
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
export function host(deployment: Deployment, planned: CupTerms, isByLink: boolean, pick?: CupPick): Action {
  return {
    label: `Host a ${nounOf(planned)}`,
    goal: { kind: "cup", act: "host", closesAt: planned.closesAt },
    async call() {
      const terms = isByLink ? withNewLink(planned) : planned;
      return hostCupCall(deployment, terms, pick && (await seal(deployment, terms, pick)));
    },
  };
}

/** Enters a cup, or replaces the entry that the entrant has. */
export function enter(deployment: Deployment, cup: Cup, pick: CupPick): Action {
  const own = cup.entries[entryIndexOf(cup, pick.entrant) ?? -1];
  return {
    label: own ? `Change your entry to ${named(cup)}` : `Enter ${named(cup)}`,
    goal: { kind: "cup", act: "enter", cup: cup.id, replaces: own?.state === "sealed" ? own.seal : undefined },
    call: async () => (own ? changeEntryCall : enterCupCall)(deployment, cup, await seal(deployment, cup, pick)),
  };
}

export function leave(deployment: Deployment, cup: Cup, player: Address): Action {
  return {
    label: `Leave ${named(cup)}`,
    goal: { kind: "cup", act: "leave", cup: cup.id },
    call: () => leaveCupCall(deployment, cup, player),
  };
}

export function openOwn(deployment: Deployment, cup: SeenCup, secret: Hex): Action {
  return {
    label: `Open your entry to ${named(cup)}`,
    goal: { kind: "cup", act: "open own", cup: cup.id },
    call: () => openEntryCall(deployment, cup, secret),
  };
}

/** `refundTo` must be owed something by it. */
export function callOff(deployment: Deployment, cup: Cup, refundTo: Address | undefined): Action {
  return {
    label: `Call off ${named(cup)}`,
    goal: { kind: "cup", act: "call off", cup: cup.id },
    call: () => callOffCupCall(deployment, cup, refundTo),
  };
}

export function run(cup: Cup, { call }: CupWork): Action {
  return {
    label: `Move ${named(cup)} on`,
    goal: { kind: "cup", act: "run", cup: cup.id, progress: progressOfCup(cup) },
    call: () => call,
  };
}

export function claim(deployment: Deployment, player: Address): Action {
  return {
    label: "Claim from cups",
    goal: { kind: "cup", act: "withdraw" },
    call: () => withdrawCupCreditCall(deployment, player),
  };
}
