import type { GauntletEvent, Side } from "#rules";
import { type Beat, SIDES, type Staging } from "../staging.ts";
import styles from "./gauntlet.module.css";
import { type Move, RunLane, type Turn } from "./RunLane.tsx";

/** A turn holds the bot's move and the machine's answer, or an arrival, or a flight. */
function turnsOf(log: readonly GauntletEvent[], side: Side): Turn[] {
  const turns: Move[][] = [];
  for (const event of log) {
    if (event.type === "opening" || event.type === "finish" || event.side !== side) continue;
    const answers = event.type === "strike" || (event.type === "end" && ["destroyed", "fell"].includes(event.outcome));
    if (answers) turns.at(-1)?.push(event);
    else turns.push([event]);
  }
  return turns;
}

/** The log tells one run after the other. They are played side by side, a turn of each in every beat. */
export const stageGauntlet: Staging<GauntletEvent> = (log) => {
  const [opening] = log;
  if (opening?.type !== "opening") throw new TypeError("A Gauntlet log begins with its opening.");
  const turns = [turnsOf(log, 0), turnsOf(log, 1)] as const;
  const finishes = log.filter((event) => event.type === "finish");

  const beatAfter = (played: number): Beat<GauntletEvent> => {
    const finishOf = (side: Side) => finishes.find((finish) => finish.side === side && played > turns[side].length);
    const newEventsOf = (side: Side): readonly GauntletEvent[] =>
      turns[side][played - 1] ?? finishes.filter((finish) => finish.side === side && played === turns[side].length + 1);
    return {
      duration: played === 0 ? 2000 : 650,
      events: played === 0 ? [opening] : SIDES.flatMap(newEventsOf),
      scene: ({ sides, cue, winner }) => (
        <div className={styles.lanes}>
          {SIDES.map((side) => (
            <RunLane
              key={side}
              side={side}
              bot={sides[side].squad[0]}
              opening={opening}
              turns={turns[side].slice(0, played)}
              finish={finishOf(side)}
              cue={cue}
              won={winner === side}
            />
          ))}
        </div>
      ),
    };
  };
  return Array.from({ length: Math.max(turns[0].length, turns[1].length) + 2 }, (_, played) => beatAfter(played));
};
