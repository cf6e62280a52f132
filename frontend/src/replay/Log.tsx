import { type ReactNode, useEffect, useRef } from "react";
import { type Entrant, type Pair, SIDES } from "#rules";
import styles from "./Log.module.css";
import { type Moment, stageNameOf } from "./staging.ts";

function namesOn(sides: Pair<Entrant>): string[][] {
  return sides.map(({ squad }) => squad.map(stageNameOf));
}

/** Each sentence that begins with a bot or a squad gets a line of its own. */
function sentencesOf(line: string, sides: Pair<Entrant>): string[] {
  return line.split(new RegExp(`(?<=\\.) (?=Squad|${namesOn(sides).flat().join("|")})`));
}

/** A sentence with each bot's name in its side's color. A name that both sides have gets neither. */
function Line({ text, sides }: { readonly text: string; readonly sides: Pair<Entrant> }): ReactNode {
  const names = namesOn(sides);
  return (
    <p>
      {text.split(new RegExp(`(${names.flat().join("|")})\\b`)).map((piece, index) => {
        const [side, other] = SIDES.filter((side) => names[side]?.includes(piece));
        if (side === undefined || other !== undefined) return piece;
        return (
          <b key={index} data-side={side}>
            {piece}
          </b>
        );
      })}
    </p>
  );
}

interface LogProps {
  /** Those played so far. */
  readonly moments: readonly Moment[];
  /** Whether a screen reader should read out new lines. It could not keep up with a playing replay. */
  readonly announce: boolean;
}

export function Log({ moments, announce }: LogProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [moments.length]);

  return (
    <div className={styles.log}>
      <div ref={scroller} role="log" aria-label="Battle log" aria-live={announce ? "polite" : "off"} tabIndex={0}>
        {moments.map(({ bout, title, lines, sides, winner }, step) => (
          <div key={step} className={winner === undefined ? styles.moment : styles.result}>
            {bout !== moments[step - 1]?.bout && <p className={styles.bout}>{title}</p>}
            {lines
              .flatMap((line) => sentencesOf(line, sides))
              .map((text, index) => (
                <Line key={index} text={text} sides={sides} />
              ))}
          </div>
        ))}
      </div>
    </div>
  );
}
