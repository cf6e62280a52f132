import { measureCups } from "./cups.ts";
import { measureGas } from "./measure.ts";

export const FEW_WAITING = 10;

export async function gasBenchmark(): Promise<object> {
  const [figures = {}] = await measureGas([FEW_WAITING]);
  const cups = await measureCups();
  return Object.fromEntries(
    Object.entries(figures).map(([league, { enter, batch1, batch25, echo1, echo25 }]) => [
      league,
      { enter, batch1, batch25, echo1, echo25, ...cups[league] },
    ]),
  );
}
