import { ether as exactEther, inEther } from "#client";
import { botNameOf, fullNameOf, type GauntletTactics, type NumberedBot, type Pair } from "#rules";

export { counted, shortAddress } from "#client";

/** Keeps a number and its unit on one line. */
const NBSP = "\u00a0";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** The two largest units of a time in seconds, such as "2 h 5 min". */
export function duration(seconds: number): string {
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  if (largest < 0) return `0${NBSP}s`;
  let rest = seconds;
  const parts = UNITS.slice(largest, largest + 2).map(([name, size]) => {
    const count = Math.floor(rest / size);
    rest -= count * size;
    return count === 0 ? "" : `${count}${NBSP}${name}`;
  });
  return parts.join(" ").trim();
}

/** For a countdown with little room. From a minute on it is in whole minutes, and never less than the wait. */
export function roughDuration(seconds: number): string {
  return duration(seconds < 60 ? seconds : Math.ceil(seconds / 60) * 60);
}

/** The largest unit alone, such as "2 h ago". */
export function ago(seconds: number): string {
  const unit = UNITS.find(([, size]) => seconds >= size);
  return unit ? `${Math.floor(seconds / unit[1])}${NBSP}${unit[0]} ago` : "just now";
}

/** An exact amount: a price, a fee or a refund. */
export function ether(wei: bigint): string {
  return exactEther(wei).replace(" ", NBSP);
}

/** A balance, rounded down to four decimals. */
export function roughEther(wei: bigint): string {
  return ether(wei - (wei % 10n ** 14n));
}

const TWO_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** An estimate, to two digits however small it is. */
export function aboutEther(wei: bigint): string {
  return `${TWO_DIGITS.format(inEther(wei))}${NBSP}ETH`;
}

/** With a true minus sign. */
export function signed(value: number): string {
  return value < 0 ? `−${-value}` : String(value);
}

/** A share from 0 to 1, such as "12.5%". */
export function percent(share: number, decimals = 1): string {
  return `${(share * 100).toFixed(decimals)}%`;
}

export interface ShownBot extends NumberedBot {
  /** False for a made-up bot. The rules need a number for it, which must not pass for a real bot's. */
  readonly real?: boolean;
}

export function shownNameOf(bot: ShownBot): string {
  return bot.real === false ? botNameOf(bot) : fullNameOf(bot);
}

/** Such as "Rusty Sprocket #4, Jolly Rivet #9". */
export function fullNamesOf(bots: readonly ShownBot[]): string {
  return bots.map(shownNameOf).join(", ");
}

/** A place in a squad. */
export function placeName(place: number): string {
  return place === 0 ? "Center" : `Wing ${place}`;
}

/** When a Gauntlet bot flees or defends, by the line that it has for that. */
export function describeLine(percent: number): string {
  return percent === 0 ? "never" : `below ${percent}% health`;
}

/** Such as "Flees below 30% health" and "Never defends". */
export function describeTactics({ fleeBelow, defendBelow }: GauntletTactics): Pair<string> {
  return [
    fleeBelow === 0 ? "Never flees" : `Flees ${describeLine(fleeBelow)}`,
    defendBelow === 0 ? "Never defends" : `Defends ${describeLine(defendBelow)}`,
  ];
}
