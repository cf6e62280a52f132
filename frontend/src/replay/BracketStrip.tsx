import type { ReactNode } from "react";
import { botSvg, svgDataUri } from "#art";
import type { BattleInputs, Bracket, Entrant, Side } from "#rules";
import styles from "./BracketStrip.module.css";
import { BOUT_TITLES, SIDES } from "./staging.ts";

interface SeatProps {
  readonly side: Side;
  /** Unknown until its semifinal has been watched. */
  readonly entrant: Entrant | undefined;
  readonly result: "won" | "lost" | undefined;
  readonly mine: boolean;
}

function Seat({ side, entrant, result, mine }: SeatProps): ReactNode {
  return (
    <span className={styles.seat} data-side={side} data-result={result}>
      {side === 1 && <span className="visually-hidden">against</span>}
      {entrant ? (
        <img src={svgDataUri(botSvg(entrant.squad[0]))} alt="" />
      ) : (
        <span className={styles.unknown} aria-hidden>
          ?
        </span>
      )}
      {entrant ? (
        <span className={styles.name}>#{entrant.squad[0].id}</span>
      ) : (
        <span className="visually-hidden">a semifinal's winner</span>
      )}
      {mine && <b className={styles.mine}>You</b>}
      {result && <span className="visually-hidden">({result})</span>}
    </span>
  );
}

interface BracketStripProps {
  readonly battle: BattleInputs;
  readonly bracket: Bracket;
  readonly current: number | undefined;
  /** How many bouts have been watched to their result. Later results stay hidden. */
  readonly decided: number;
  readonly myTicket: number | undefined;
  readonly onPick: (bout: number) => void;
}

export function BracketStrip({ battle, bracket, current, decided, myTicket, onPick }: BracketStripProps): ReactNode {
  return (
    <ol className={styles.strip} aria-label="Bracket">
      {bracket.bouts.map(({ entrants, winner }, index) => {
        const seats = SIDES.map((side): SeatProps => {
          const known = index < 2 || side < decided;
          const result = side === winner ? "won" : "lost";
          const entrant = known ? battle.entrants[entrants[side]] : undefined;
          return {
            side,
            entrant,
            mine: entrant !== undefined && entrant.squad[0].id === myTicket,
            result: index < decided ? result : undefined,
          };
        });
        return (
          <li key={index}>
            <button
              type="button"
              className={styles.bout}
              aria-current={index === current ? "step" : undefined}
              onClick={() => onPick(index)}
            >
              <span className={styles.title}>{BOUT_TITLES[index]}</span>
              {seats.map((seat) => (
                <Seat key={seat.side} {...seat} />
              ))}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
