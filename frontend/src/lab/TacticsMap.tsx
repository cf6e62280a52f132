import type { CSSProperties, ReactNode } from "react";
import { dayCoefficient, encodeTactics, lookup, THOUSAND } from "#rules";
import { TACTICS_RUNS, TACTICS_STEPS, type TacticsCell } from "../odds/jobs.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { Button } from "../ui/Button.tsx";
import { Slider, TacticsPicker } from "../ui/controls.tsx";
import { percent } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { type Bench, CORNER_NAMES, OLDEST_BAND } from "./bench.ts";
import { battleOf, type ToolProps } from "./field.ts";
import styles from "./TacticsMap.module.css";

interface HeatMapProps {
  readonly cells: readonly TacticsCell[] | undefined;
  /** The figures are still rough, or are those of the bench as it was. */
  readonly pending: boolean;
  readonly chosen: number;
  readonly onPick: (tactics: number) => void;
}

function HeatMap({ cells = [], pending, chosen, onPick }: HeatMapProps): ReactNode {
  const rates = cells.map(({ rate }) => rate);
  const [worst, best] = [Math.min(...rates), Math.max(...rates)];
  const cellAt = (fleeBelow: number, defendBelow: number): ReactNode => {
    const rate = cells.find((cell) => cell.fleeBelow === fleeBelow && cell.defendBelow === defendBelow)?.rate;
    const tactics = encodeTactics({ fleeBelow, defendBelow });
    const warmth = rate === undefined ? 0 : (rate - worst) / (best - worst || 1);
    const reading = rate === undefined ? "…" : percent(rate, 0);
    return (
      <td key={defendBelow}>
        <button
          type="button"
          style={{ "--warmth": warmth } as CSSProperties}
          data-best={!pending && rate === best}
          aria-label={`${reading}: flee below ${fleeBelow}%, defend below ${defendBelow}%`}
          aria-pressed={tactics === chosen}
          onClick={() => onPick(tactics)}
        >
          {reading}
        </button>
      </td>
    );
  };
  return (
    <table className={styles.map} aria-busy={pending}>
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
export function TacticsMap({ league, version, field, corner, onChange }: ToolProps): ReactNode {
  const { bench, days, realDays } = field;
  const chosen = lookup(bench.tactics, corner, "corner");
  const benchWith = (tactics: number): Bench => ({ ...bench, tactics: bench.tactics.with(corner, tactics) });
  const choose = (tactics: number): void => onChange(benchWith(tactics));
  // The map tries every tactic for this corner, so a new choice here must not start it again.
  const battle = battleOf({ ...field, bench: benchWith(0) }, league);
  const { answer, pending, error } = useSimulation("tacticsMap", {
    rules: league.rules,
    version,
    battle,
    entrant: corner,
  });
  const status = pending ? "Sharpening…" : `${TACTICS_RUNS.toLocaleString("en")} brackets a square`;
  return (
    <Panel title={`Tactics of ${CORNER_NAMES[corner]}`} aside={<small role="status">{error ?? status}</small>}>
      <HeatMap cells={answer} pending={pending} chosen={chosen} onPick={choose} />
      <TacticsPicker whose={CORNER_NAMES[corner]} value={chosen} onChange={choose} />
      <Slider
        label="Average age"
        value={Math.min(days, OLDEST_BAND)}
        max={OLDEST_BAND}
        reading={`day ${days}, blows × ${dayCoefficient(days) / THOUSAND}`}
        onChange={(tried) => onChange({ ...bench, days: tried })}
      />
      {days === realDays && <small>That is the average age of the real bots in the four corners.</small>}
      {realDays !== undefined && days !== realDays && (
        <Button size="small" onClick={() => onChange({ ...bench, days: undefined })}>
          {`Back to the real bots' age, day ${realDays}`}
        </Button>
      )}
    </Panel>
  );
}
