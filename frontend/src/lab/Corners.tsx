import type { CSSProperties, ReactNode } from "react";
import type { EntrantIndex, EntrantOdds, Four, League } from "#rules";
import { ODDS_RUNS } from "../odds/jobs.ts";
import type { Simulation } from "../odds/useSimulation.ts";
import { describeChance } from "../odds/wording.ts";
import { percent, shownNameOf } from "../ui/format.ts";
import { Grid, Panel, Row } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { CORNER_NAMES, CORNERS, type Seat } from "./bench.ts";
import styles from "./Corners.module.css";
import { type Field, squadAt } from "./field.ts";

interface CornersProps {
  readonly league: League;
  readonly field: Field;
  readonly seat: Seat;
  readonly odds: Simulation<Four<EntrantOdds>>;
  readonly onPick: (seat: Seat) => void;
}

function Squad({ league, field, seat, onPick, corner }: CornersProps & { readonly corner: EntrantIndex }): ReactNode {
  return (
    <Grid columns={2} gap={4} align="start" className={styles.squad}>
      {squadAt(field, corner, league).map((bot, place) => {
        const { awaited } = bot;
        const name = awaited ? `#${awaited}` : shownNameOf(bot);
        return (
          <button
            key={place}
            type="button"
            aria-label={`Edit ${name} in corner ${CORNER_NAMES[corner]}`}
            aria-pressed={seat.corner === corner && seat.place === place}
            aria-busy={awaited !== undefined}
            onClick={() => onPick({ corner, place })}
          >
            <BotPicture traits={bot} />
            <span>{name}</span>
          </button>
        );
      })}
    </Grid>
  );
}

function Chances({ all, corner }: { readonly all?: Four<EntrantOdds>; readonly corner: EntrantIndex }): ReactNode {
  const odds = all?.[corner];
  const favourite = all?.every(({ champion }) => champion.rate <= all[corner].champion.rate);
  return (
    <div className={styles.chances} data-favourite={favourite}>
      <p>
        <strong>{odds ? percent(odds.champion.rate) : "…"}</strong> champion
      </p>
      <div
        className={styles.bar}
        style={{ "--share": odds?.champion.rate ?? 0, "--faint-share": odds?.finalist.rate ?? 0 } as CSSProperties}
      />
      <small>{odds ? percent(odds.finalist.rate) : "…"} finalist</small>
    </div>
  );
}

function statusOf({ answer, pending, error }: CornersProps["odds"]): string {
  if (error) return error;
  if (pending || !answer) return "Working them out…";
  const margin = Math.max(...answer.map(({ champion }) => champion.margin));
  if (margin === 0) return "Exact, over every possible draw";
  return `Over ${ODDS_RUNS.toLocaleString("en")} brackets, within ±${percent(margin)}`;
}

/** The four entrants of the battle on the bench, each with its odds, and below them what can be done with them. */
export function Corners({ children, ...props }: CornersProps & { readonly children: ReactNode }): ReactNode {
  const { seat } = props;
  const { answer: odds, pending } = props.odds;
  return (
    <Panel title="Odds" aside={<small role="status">{statusOf(props.odds)}</small>}>
      <ul className={styles.corners} aria-busy={pending}>
        {CORNERS.map((corner) => (
          <li key={corner} className="well" data-picked={seat.corner === corner}>
            <span className={styles.letter}>{CORNER_NAMES[corner]}</span>
            <Squad {...props} corner={corner} />
            <Chances all={odds} corner={corner} />
          </li>
        ))}
      </ul>
      <Row justify="center">{children}</Row>
    </Panel>
  );
}

/** On a small screen the corners scroll out of sight, so this stays above the tools. */
export function OddsStrip({ odds: { answer, pending }, seat, onPick }: CornersProps): ReactNode {
  return (
    <div className={styles.strip} role="group" aria-label="Chances of becoming champion" aria-busy={pending}>
      {CORNERS.map((corner) => (
        <button
          key={corner}
          type="button"
          aria-pressed={seat.corner === corner}
          onClick={() => onPick({ corner, place: 0 })}
        >
          {CORNER_NAMES[corner]} <b>{answer ? describeChance(answer[corner].champion) : "…"}</b>
        </button>
      ))}
    </div>
  );
}
