import type { ReactNode } from "react";
import { botSvg, svgDataUri } from "#art";
import { type BattleInputs, botNameOf, type Bracket, type Entrant, isWild, nameOf, type Side, SIDES } from "#rules";
import styles from "./BracketStrip.module.css";
import { BOUT_TITLES, boutsShown, DUEL_TITLES, playerOf } from "./staging.ts";

/** A word on an entrant's picture. */
export type Tag = "You" | "Echo" | "Wild" | undefined;

interface SeatProps {
  readonly side: Side;
  /** Unknown until its semifinal has been watched. */
  readonly entrant: Entrant | undefined;
  readonly result: "won" | "lost" | undefined;
  readonly tag: Tag;
}

function Seat({ side, entrant, result, tag }: SeatProps): ReactNode {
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
        <span className={styles.name}>
          <span>{isWild(entrant.squad[0]) || playerOf(entrant.squad[0]) ? "" : nameOf(entrant.squad[0])}</span>
          <small>{playerOf(entrant.squad[0]) ?? botNameOf(entrant.squad[0])}</small>
        </span>
      ) : (
        <span className="visually-hidden">a winner that is not known yet</span>
      )}
      {tag && (
        <b className={styles.tag} data-tag={tag}>
          {tag}
        </b>
      )}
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
  readonly tags: readonly Tag[];
  readonly isDuel: boolean;
  readonly onPick: (bout: number) => void;
}

export function BracketStrip({
  battle,
  bracket,
  current,
  decided,
  tags,
  isDuel,
  onPick,
}: BracketStripProps): ReactNode {
  const isSwept = decided >= 2 && boutsShown(bracket, isDuel).length === 2;
  return (
    <ol className={styles.strip} aria-label="Bracket">
      {bracket.bouts.map(({ entrants, winner }, index) => {
        const seats = SIDES.map((side): SeatProps => {
          const known = index < 2 || (isDuel ? decided >= 2 && !isSwept : side < decided);
          const result = side === winner ? "won" : "lost";
          const entrant = known ? battle.entrants[entrants[side]] : undefined;
          return {
            side,
            entrant,
            tag: entrant && tags[entrants[side]],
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
              <span className={styles.title}>
                {isSwept && index === 2 ? "Not needed" : (isDuel ? DUEL_TITLES : BOUT_TITLES)[index]}
              </span>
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
