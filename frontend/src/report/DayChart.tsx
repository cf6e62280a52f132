import { type CSSProperties, type ReactNode, useState } from "react";
import type { ApiDay, ApiFigures, ApiReport } from "#client";
import { Stack } from "../ui/layout.tsx";
import { shortDay } from "./amounts.ts";
import styles from "./DayChart.module.css";

export interface Series {
  readonly name: string;
  /** A colour of the theme. */
  readonly color: "teal" | "accent" | "coral" | "silver";
  /** Null where there is nothing to measure. */
  readonly of: (figures: ApiFigures) => number | null;
}

interface DayChartProps {
  readonly label: string;
  readonly report: ApiReport;
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
  /** For series that do not add up, whose bars stand side by side. */
  readonly apart?: boolean;
}

function colorOf({ color }: Series): CSSProperties {
  return { background: `var(--${color})` };
}

/** Bars by day, over a table of the chosen day and the whole. A slider lies over the bars, so a finger or a key picks one. */
export function DayChart({ label, report: { days, total }, series, format, apart }: DayChartProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const chosen = days.find(({ day }) => day === picked) ?? days.at(-1);
  if (!chosen) return null;
  const heightOf = (day: ApiDay): number => {
    const values = series.map(({ of }) => of(day) ?? 0);
    return apart ? Math.max(...values) : values.reduce((sum, value) => sum + value, 0);
  };
  const highest = Math.max(...days.map(heightOf));
  const reading = ({ of }: Series, figures: ApiFigures): string => {
    const value = of(figures);
    return value === null ? "none" : format(value);
  };

  return (
    <Stack gap={4} className={styles.chart}>
      <div className={styles.plot}>
        <small>{highest > 0 ? format(highest) : "Nothing in these days"}</small>
        <div className={styles.days} data-apart={apart} aria-hidden>
          {days.map((day) => (
            <div key={day.day} data-chosen={day === chosen || undefined}>
              {series.map((each) => (
                <i
                  key={each.name}
                  style={{ ...colorOf(each), height: `${(100 * (each.of(day) ?? 0)) / (highest || 1)}%` }}
                />
              ))}
            </div>
          ))}
        </div>
        <input
          type="range"
          className="covering"
          max={days.length - 1}
          value={days.indexOf(chosen)}
          style={{ "--day": `${100 / days.length}%` } as CSSProperties}
          aria-label={`${label}: day`}
          aria-valuetext={`${shortDay(chosen.day)}: ${series.map((each) => `${each.name} ${reading(each, chosen)}`).join(", ")}`}
          onChange={({ target }) => setPicked(days[target.valueAsNumber]?.day)}
        />
      </div>
      <div className="spread-out" aria-hidden>
        <small>{shortDay(days[0]?.day ?? chosen.day)}</small>
        <small>{shortDay(days.at(-1)?.day ?? chosen.day)}</small>
      </div>
      <table aria-label={label}>
        <thead>
          <tr>
            <td />
            <th scope="col">{shortDay(chosen.day)}</th>
            <th scope="col">{days.length} days</th>
          </tr>
        </thead>
        <tbody>
          {series.map((each) => (
            <tr key={each.name}>
              <th scope="row">
                <i style={colorOf(each)} />
                {each.name}
              </th>
              <td>{reading(each, chosen)}</td>
              <td>{reading(each, total)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Stack>
  );
}
