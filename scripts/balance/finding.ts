import { lookup } from "#rules";
import type { Population } from "./population.ts";

/** One line of the balance report. */
export interface Finding {
  readonly target: string;
  readonly measured: string;
  readonly met: boolean;
}

/** `runs` is about the number of battles behind each figure. */
export type Check = (population: Population, runs: number) => Finding[];

/** How often something came true. */
export class Rate {
  #hits = 0;
  #trials = 0;

  add(hit: boolean): void {
    this.#trials++;
    if (hit) this.#hits++;
  }

  /** NaN with no trials, which meets no target. */
  get value(): number {
    return this.#hits / this.#trials;
  }
}

/** The share of so many trials that come true. */
export function shareOf(runs: number, trial: () => boolean): number {
  const hits = new Rate();
  for (let run = 0; run < runs; run++) hits.add(trial());
  return hits.value;
}

export interface Figure {
  readonly name: string;
  readonly value: number;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A finding that is met when every figure passes. It shows the lowest and the highest. */
export function findingOf(target: string, figures: readonly Figure[], passes: (value: number) => boolean): Finding {
  const sorted = figures.toSorted((a, b) => a.value - b.value);
  const ends = sorted.filter((_, rank) => rank === 0 || rank === sorted.length - 1);
  return {
    target,
    measured: ends.map(({ name, value }) => `${percent(value)} (${name})`).join(" to "),
    met: figures.every(({ value }) => passes(value)),
  };
}

export function correlationFinding(target: string, figures: readonly Figure[], least: number): Finding {
  const measured = figures.map(({ name, value }) => `${value.toFixed(2)} (${name})`).join(", ");
  return { target, measured, met: figures.every(({ value }) => value >= least) };
}

export function markOf({ met }: Finding): string {
  return met ? "" : " **MISSED**";
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Each value's rank about the middle one. Equal values share a rank. */
function centeredRanks(values: readonly number[]): number[] {
  return values.map((value) => values.reduce((rank, other) => rank + Math.sign(value - other), 0));
}

/** Spearman's. */
export function rankCorrelation(first: readonly number[], second: readonly number[]): number {
  const [x, y] = [centeredRanks(first), centeredRanks(second)];
  const dot = (a: number[], b: number[]): number => a.reduce((sum, rank, at) => sum + rank * (b[at] ?? NaN), 0);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** The first of the best. */
export function maxBy<Item>(items: readonly Item[], valueOf: (item: Item) => number): Item {
  const values = items.map(valueOf);
  return lookup(items, values.indexOf(Math.max(...values)), "item");
}
