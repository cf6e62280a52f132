import type { ReactNode } from "react";
import { figureSvg, machineSvg, svgDataUri } from "#art";
import { starterTraits } from "#rules";
import { Grid } from "./layout.tsx";
import styles from "./LeaguePosters.module.css";

function figure(id: number, generation: number): string {
  return figureSvg({ ...starterTraits(id), generation });
}

/** The key of any league whose rules are the operator's own. */
export const OWN_LEAGUE = "own";

/** By the league's key. */
export const PITCHES: Partial<Record<string, string>> = {
  classic: "One on one. Counters win.",
  gauntlet: "Outlast five wild machines.",
  war: "Three against three.",
  [OWN_LEAGUE]: "The operator's own rules.",
};

const CASTS: Partial<Record<string, readonly string[]>> = {
  classic: [figure(4, 1), figure(9, 3)],
  gauntlet: [figure(6, 4), machineSvg(5)],
  war: [figure(7, 2), figure(12, 6), figure(15, 5)],
  [OWN_LEAGUE]: [figure(21, 3), figure(30, 2)],
};

interface LeaguePostersProps<Value> {
  readonly options: readonly { value: Value; key: string | undefined; name: string; remark?: string }[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** A choice of league, each with its picture. */
export function LeaguePosters<Value>({ options, value, onChange }: LeaguePostersProps<Value>): ReactNode {
  return (
    <Grid columns={3} gap="clamp(8px, 1.6vw, 18px)" className={styles.leagues} role="radiogroup" aria-label="League">
      {options.map(({ key = "", name, remark, ...option }, index) => (
        <label key={index} className="slab">
          <input type="radio" name="league" checked={option.value === value} onChange={() => onChange(option.value)} />
          <span className={styles.cast}>
            {CASTS[key]?.map((svg, place) => (
              <img key={place} src={svgDataUri(svg)} alt="" />
            ))}
          </span>
          <span>
            <strong>{name}</strong> <span className={styles.pitch}>{PITCHES[key]}</span> <b>{remark}</b>
          </span>
        </label>
      ))}
    </Grid>
  );
}
