import type { ReactNode } from "react";
import type { Entrant, Pair, Side } from "#rules";

export interface SceneProps {
  readonly sides: Pair<Entrant>;
  /** Changes with every beat, so that the same move twice in a row is played twice. */
  readonly cue: number;
  /** Set only on the closing beat of a bout, which holds the last scene still. */
  readonly winner: Side | undefined;
}

/** One step of a replay. */
export interface Beat<Event = unknown> {
  /** How long it would like to last, in milliseconds. */
  readonly duration: number;
  /** The events of the log that it shows. */
  readonly events: readonly Event[];
  readonly scene: (props: SceneProps) => ReactNode;
}

/** Turns the log of one bout into beats. It shows what the log says, and works out no rule. */
export type Staging<Event = unknown> = (log: readonly Event[]) => Beat<Event>[];

export const SIDES = [0, 1] as const;

export function opposite(side: Side): Side {
  return side === 0 ? 1 : 0;
}

/** A bot by its id, and a squad by its center's. */
export function nameOf({ squad }: Entrant): string {
  return `${squad.length > 1 ? "Squad " : ""}#${squad[0].id}`;
}
