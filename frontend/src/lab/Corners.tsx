import type { CSSProperties, ReactNode } from "react";
import type { EntrantIndex, EntrantOdds, League } from "#rules";
import { ODDS_RUNS } from "../odds/jobs.ts";
import { useOdds } from "../odds/useSimulation.ts";
import { percent } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { battleOf, type Bench, CORNER_NAMES, CORNERS, type Seat, squadAt } from "./bench.ts";
import styles from "./Corners.module.css";

interface CornersProps {
  readonly league: League;
  readonly bench: Bench;
  readonly seat: Seat;
  readonly onPick: (seat: Seat) => void;
  /** What can be done with the four of them. */
  readonly children: ReactNode;
}

function Squad({ league, bench, seat, onPick, corner }: CornersProps & { readonly corner: EntrantIndex }): ReactNode {
  return (
    <div className={styles.squad}>
      {squadAt(bench, corner, league).map((bot, place) => (
        <button
          key={place}
          type="button"
          aria-label={`Edit #${bot.id} in corner ${CORNER_NAMES[corner]}`}
          aria-pressed={seat.corner === corner && seat.place === place}
          onClick={() => onPick({ corner, place })}
        >
          <BotPicture traits={bot} />
          <span>#{bot.id}</span>
        </button>
      ))}
    </div>
  );
}

function Chances({
  odds,
  favourite,
}: {
  readonly odds: EntrantOdds | undefined;
  readonly favourite: boolean;
}): ReactNode {
  return (
    <div className={styles.chances} data-favourite={favourite}>
      <p>
        <strong>{odds ? percent(odds.champion.rate) : "…"}</strong> champion
      </p>
      <div
        className={styles.bar}
        style={{ "--champion": odds?.champion.rate ?? 0, "--finalist": odds?.finalist.rate ?? 0 } as CSSProperties}
      />
      <small>{odds ? percent(odds.finalist.rate) : "…"} finalist</small>
    </div>
  );
}

/** The four entrants of the battle on the bench, each with its odds. */
export function Corners(props: CornersProps): ReactNode {
  const { league, bench, seat, children } = props;
  const { answer: odds, pending, error } = useOdds(league, battleOf(bench, league));
  const best = odds && Math.max(...odds.map(({ champion }) => champion.rate));
  const margin = odds && Math.max(...odds.map(({ champion }) => champion.margin));
  const runs = `${ODDS_RUNS.toLocaleString("en")} brackets`;
  const status = pending || margin === undefined ? `Fighting ${runs}…` : `Over ${runs}, within ±${percent(margin)}`;
  return (
    <Panel title="Odds" aside={<small role="status">{error ?? status}</small>}>
      <ul className={styles.corners} aria-busy={pending}>
        {CORNERS.map((corner) => (
          <li key={corner} data-picked={seat.corner === corner}>
            <span className={styles.letter}>{CORNER_NAMES[corner]}</span>
            <Squad {...props} corner={corner} />
            <Chances odds={odds?.[corner]} favourite={odds !== undefined && odds[corner].champion.rate === best} />
          </li>
        ))}
      </ul>
      <div className={styles.actions}>{children}</div>
    </Panel>
  );
}
