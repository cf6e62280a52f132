// Loaded only when it is asked for.
import ical, { ICalAlarmType } from "ical-generator";
import { type Cup, type Deployment, timeOfRound } from "#client";
import { leagueNameOf, titleOfCup } from "./words.ts";

const WATCHING_SECONDS = 900;
const REMINDER_SECONDS = 900;

/** An iCalendar file, from closing until the fights have been watched. Calendars are shared, so `url` has no key. */
export function calendarOf({ drand, chainId, cups }: Deployment, cup: Cup, url: string): string {
  const event = {
    id: `cup-${cup.id}-${cups?.address}@${chainId}.botarena`,
    start: new Date(cup.closesAt * 1000),
    end: new Date((timeOfRound(drand, cup.timelockRound) + WATCHING_SECONDS) * 1000),
    summary: `${titleOfCup(cup)} · Botarena`,
    description: `${leagueNameOf(cup)}. Entries close at the start. Then the seals open, and the fights follow.\n${url}`,
    url,
    alarms: [{ type: ICalAlarmType.display, trigger: REMINDER_SECONDS }],
  };
  return ical({ prodId: "//Botarena//Cups//EN", events: [event] }).toString();
}
