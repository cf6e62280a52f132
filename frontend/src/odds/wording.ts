import type { EchoPool, Entrant, Estimate } from "#rules";
import { counted, fullNamesOf, percent } from "../ui/format.ts";
import { type Meeting, RIVALS } from "./rivals.ts";

/** In whole percent. Only exact odds may promise a win or a loss. */
export function describeChance({ rate, margin }: Estimate): string {
  if (margin > 0 && rate < 0.01) return "<1%";
  return margin > 0 && rate > 0.99 ? ">99%" : percent(rate, 0);
}

/** Whom the odds of a live battle are against, as a sentence. */
export function describeMeeting({ rivals, ready }: Meeting<Entrant>): string {
  const names = fullNamesOf(rivals.map(({ squad }) => squad[0]));
  const open = RIVALS - rivals.length;
  if (ready) return `Against ${names}, who are ready to fight.`;
  if (open === 0) return `Against ${names}, if nobody nearer comes before your spreads meet.`;
  const unknown = `${counted(open, "unknown rival")}, averaged over other players' bots and new starters.`;
  return open === RIVALS ? `Against ${unknown}` : `Against ${names} and ${unknown}`;
}

/** The same for a battle against echoes. */
export function describePool({ size, floor, echoes }: EchoPool): string {
  if (size === 0) return "Its class has no echoes yet, so this is the average against wild bots like it.";
  if (echoes.length < size) return `Averaged over a sample of ${echoes.length} echoes of its class.`;
  const pool = size === 1 ? "the one echo" : `the ${size} echoes`;
  return `Averaged over ${pool} of its class${size < floor ? `, and wild bots in ${counted(floor - size, "empty place")}` : ""}.`;
}
