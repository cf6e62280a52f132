const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const MONTH_AND_DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

/** To three digits, with a true minus sign. */
export function rough(ether: number): string {
  return `${ROUGH.format(ether).replace("-", "−")}\u00a0ETH`;
}

export function whole(count: number): string {
  return count.toLocaleString("en");
}

/** Such as "Dec 31", for "2026-12-31". */
export function shortDay(day: string): string {
  return MONTH_AND_DAY.format(new Date(day));
}
