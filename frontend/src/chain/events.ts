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

export function namesAccount({ args }: { readonly args: object }, account: Address): boolean {
  return Object.values(args).includes(account);
}

export function isOneOf({ eventName }: ArenaEvent, ...names: ArenaEvent["eventName"][]): boolean {
  return names.includes(eventName);
}

type Named = { readonly eventName: string; readonly args: unknown };

/** The arguments of each event with this name, whether the arena's or Cups'. */
export function argsOfAll<Event extends Named, Name extends Event["eventName"]>(
  events: readonly Event[],
  name: Name,
): Extract<Event, { eventName: Name }>["args"][] {
  return events.filter(({ eventName }) => eventName === name).map(({ args }) => args);
}
