import {
  gauntletTablesOf,
  type GauntletWeek,
  gauntletWeekAt,
  isGauntlet,
  type League,
  type MachineId,
  MACHINES,
  WEEK_SECONDS,
} from "#rules";

export interface Week extends GauntletWeek {
  readonly startsAt: number;
  readonly endsAt: number;
}

/** A whole turn of a league's weeks, from the one that holds this time. There are none if its line never changes. */
export function weeksFrom(league: League, time: number): Week[] {
  const count = isGauntlet(league) ? gauntletTablesOf(league).weeks.length : 0;
  return Array.from({ length: count > 1 ? count : 0 }, (_, ahead) => {
    const week = gauntletWeekAt(league, time + ahead * WEEK_SECONDS);
    return { ...week, startsAt: week.endsAt - WEEK_SECONDS };
  });
}

/** Each machine of a week with its chance to take a place in the line, the commonest first. Percents would not add up. */
export function sharesOf({ machines }: GauntletWeek): { readonly machine: MachineId; readonly share: string }[] {
  return [...Map.groupBy(machines, (name) => MACHINES.indexOf(name))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([machine, { length }]) => ({ machine, share: `${length} in ${machines.length}` }));
}
