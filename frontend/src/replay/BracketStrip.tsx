import type { ReactNode } from "react";
import { type BattleInputs, botNameOf, type Bracket, type Entrant, type Side, SIDES } from "#rules";
import { Grid } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./BracketStrip.module.css";
import { BOUT_TITLES, boutsShown, DUEL_TITLES, numberOf, playerOf } from "./staging.ts";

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
        <BotPicture traits={entrant.squad[0]} />
      ) : (
        <span className={styles.unknown} aria-hidden>
          ?
        </span>
      )}
      {entrant ? (
        <span className={styles.name}>
          <span>{numberOf(entrant.squad[0])}</span>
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
    <Grid as="ol" columns={3} gap="clamp(6px, 1cqw, 12px)" aria-label="Bracket">
      {bracket.bouts.map(({ entrants, winner }, index) => {
        const seat = (side: Side): ReactNode => {
          const known = index < 2 || (isDuel ? decided >= 2 && !isSwept : side < decided);
          const entrant = known ? battle.entrants[entrants[side]] : undefined;
          const result = index >= decided ? undefined : side === winner ? "won" : "lost";
          return <Seat key={side} {...{ side, entrant, result }} tag={entrant && tags[entrants[side]]} />;
        };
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
              {SIDES.map(seat)}
            </button>
          </li>
        );
      })}
    </Grid>
  );
}
