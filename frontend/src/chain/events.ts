import type { Address } from "viem";
import type { ArenaEvent } from "#client";

/** The bots that an event names. A ticket names its wings only as it enters, and a result names no fighter. */
export function botsNamedBy({ args }: ArenaEvent): number[] {
  return [
    ...("tokenId" in args ? [Number(args.tokenId)] : []),
    ...("ticket" in args ? [args.ticket] : []),
    ...("tickets" in args ? args.tickets : []),
    ...("wings" in args ? args.wings : []),
  ];
}

/** The battle that an event is about, if any. */
export function battleNamedBy({ args }: ArenaEvent): number | undefined {
  return "battleId" in args ? args.battleId : undefined;
}

export function namesAccount({ args }: ArenaEvent, account: Address): boolean {
  return Object.values(args).includes(account);
}

export function isOneOf({ eventName }: ArenaEvent, ...names: ArenaEvent["eventName"][]): boolean {
  return names.includes(eventName);
}
