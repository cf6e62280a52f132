import { type Address, isAddressEqual, type Log, parseEventLogs, type ParseEventLogsReturnType } from "viem";
import { arenaAbi, botsAbi, type Deployment } from "#client";

const ABI = [...arenaAbi, ...botsAbi];

/** Something that the arena or its token did. */
export type ChainEvent = ParseEventLogsReturnType<typeof ABI, undefined, true>[number];

export function emittersOf({ contracts }: Deployment): Address[] {
  return [contracts.arena, contracts.bots];
}

/** A receipt also holds the logs of a player's own contracts, which may look like ours. */
export function eventsIn(logs: readonly Log[], deployment: Deployment): ChainEvent[] {
  const ours = logs.filter(({ address }) => emittersOf(deployment).some((one) => isAddressEqual(one, address)));
  return parseEventLogs({ abi: ABI, logs: ours });
}

/** The bots that an event names. A ticket names its wings only as it enters, and a result names no fighter. */
export function botsNamedBy({ args }: ChainEvent): number[] {
  return [
    ...("tokenId" in args ? [Number(args.tokenId)] : []),
    ...("ticket" in args ? [args.ticket] : []),
    ...("tickets" in args ? args.tickets : []),
    ...("wings" in args ? args.wings : []),
  ];
}

export function isAboutBattle({ args }: ChainEvent, id: number): boolean {
  return "battleId" in args && args.battleId === id;
}

export function isAboutAnyBattle({ args }: ChainEvent): boolean {
  return "battleId" in args;
}

export function namesAccount({ args }: ChainEvent, account: Address): boolean {
  return Object.values(args).includes(account);
}

type Test = (event: ChainEvent) => boolean;

function oneOf(...names: ChainEvent["eventName"][]): Test {
  return ({ eventName }) => names.includes(eventName);
}

export const isEntry = oneOf("Entered", "EnteredNow");
/** `Left` is also told of a ticket that leaves the live queue to fight echoes. */
export const isExit = oneOf("Left", "NowTicketLeft");
export const isStart = oneOf("BattleStarted", "EchoBattleStarted");
export const isResult = oneOf("BattleSettled", "EchoBattleSettled");
export const isOverturn = oneOf("BattleOverturned", "EchoBattleOverturned");
export const isVoid = oneOf("BattleVoided", "EchoBattleVoided");
