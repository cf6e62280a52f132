import type { CSSProperties, ReactNode } from "react";
import { DAY_BANDS, dayCoefficient, gauntlet, type GauntletTactics, lookup, TACTICS_LINES, THOUSAND } from "#rules";
import { TACTICS_RUNS, TACTICS_STEPS, type TacticsCell } from "../odds/jobs.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { Slider } from "../ui/controls.tsx";
import { percent } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { battleOf, CORNER_NAMES, type ToolProps } from "./bench.ts";
import styles from "./TacticsMap.module.css";

const OLDEST_BAND = Math.max(...DAY_BANDS.map(({ from }) => from));
const NO_TACTICS: GauntletTactics = { fleeBelow: 0, defendBelow: 0 };

interface HeatMapProps {
  readonly cells: readonly TacticsCell[] | undefined;
  readonly chosen: GauntletTactics;
  readonly onPick: (tactics: GauntletTactics) => void;
}

function HeatMap({ cells = [], chosen, onPick }: HeatMapProps): ReactNode {
  const rates = cells.map(({ rate }) => rate);
  const [worst, best] = [Math.min(...rates), Math.max(...rates)];
  const cellAt = (fleeBelow: number, defendBelow: number): ReactNode => {
    const rate = cells.find((cell) => cell.fleeBelow === fleeBelow && cell.defendBelow === defendBelow)?.rate;
    const warmth = rate === undefined ? 0 : (rate - worst) / (best - worst || 1);
    const reading = rate === undefined ? "…" : percent(rate, 0);
    return (
      <td key={defendBelow}>
        <button
          type="button"
          style={{ "--warmth": warmth } as CSSProperties}
          data-best={rate === best}
          aria-label={`${reading}: flee below ${fleeBelow}%, defend below ${defendBelow}%`}
          aria-pressed={chosen.fleeBelow === fleeBelow && chosen.defendBelow === defendBelow}
          onClick={() => onPick({ fleeBelow, defendBelow })}
        >
          {reading}
        </button>
      </td>
    );
  };
  return (
    <table className={styles.map}>
      <caption>The chance of becoming champion. Pick a square to use its tactics.</caption>
      <thead>
        <tr>
          <td />
          <th colSpan={TACTICS_STEPS.length} scope="colgroup">
            Defend below
          </th>
        </tr>
        <tr>
          <th scope="col">Flee below</th>
          {TACTICS_STEPS.map((defendBelow) => (
            <th key={defendBelow} scope="col">
              {defendBelow}%
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {TACTICS_STEPS.map((fleeBelow) => (
          <tr key={fleeBelow}>
            <th scope="row">{fleeBelow}%</th>
            {TACTICS_STEPS.map((defendBelow) => cellAt(fleeBelow, defendBelow))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One corner's Gauntlet tactics, and how each choice would do against the other three as they stand. */
export function TacticsMap({ bench, corner, onChange }: ToolProps): ReactNode {
  const chosen = lookup(bench.tactics, corner, "corner");
  const benchWith = (tactics: GauntletTactics) => ({ ...bench, tactics: bench.tactics.with(corner, tactics) });
  const choose = (change: Partial<GauntletTactics>): void => onChange(benchWith({ ...chosen, ...change }));
  // The map tries every tactic for this corner, so a new choice here must not start it again.
  const battle = battleOf(benchWith(NO_TACTICS), gauntlet);
  const { answer, pending, error } = useSimulation("tacticsMap", { battle, entrant: corner });
  const status = pending ? "Sharpening…" : `${TACTICS_RUNS.toLocaleString("en")} brackets a square`;
  const lineSlider = (line: keyof GauntletTactics, label: string): ReactNode => (
    <Slider
      label={label}
      value={chosen[line]}
      max={TACTICS_LINES - 1}
      reading={`${chosen[line]}% health`}
      onChange={(value) => choose({ [line]: value })}
    />
  );
  return (
    <Panel title={`Tactics of ${CORNER_NAMES[corner]}`} aside={<small role="status">{error ?? status}</small>}>
      <HeatMap cells={answer} chosen={chosen} onPick={choose} />
      {lineSlider("fleeBelow", "Flee below")}
      {lineSlider("defendBelow", "Defend below")}
      <Slider
        label="Average age"
        value={bench.days}
        max={OLDEST_BAND}
        reading={`day ${bench.days}, blows × ${dayCoefficient(bench.days) / THOUSAND}`}
        onChange={(days) => onChange({ ...bench, days })}
      />
    </Panel>
  );
}
