import type { ReactNode } from "react";
import { bestSquads, combosOf, describeEffect, rateBot, rateSquad, unitOf, war, warPercent } from "#rules";
import { Button } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { CORNER_NAMES, type LabBot, squadAt, type ToolProps, withSquad } from "./bench.ts";
import styles from "./Lineups.module.css";

const BEST_LINEUPS = 3;

function Rating({ of }: { readonly of: { readonly standardised: number } }): ReactNode {
  return <b className={styles.rating}>{of.standardised.toFixed(0)}</b>;
}

function Member({ bot, place }: { readonly bot: LabBot; readonly place: number }): ReactNode {
  const { ability, kind } = unitOf(bot);
  const rating = rateBot(bot);
  return (
    <li>
      <BotPicture traits={bot} size={48} />
      <p>
        <b>
          {place === 0 ? "Center" : "Wing"} #{bot.id}
        </b>
        <small>
          A {kind} with BWA {Math.round(rating.bwa).toLocaleString("en")}. {ability.name} (usage{" "}
          {warPercent(ability.usage)}): {describeEffect(ability)}.
        </small>
      </p>
      <Rating of={rating} />
    </li>
  );
}

function Lineup({ squad }: { readonly squad: readonly LabBot[] }): ReactNode {
  const combos = combosOf(squad).map(({ name }) => name);
  return (
    <div className={styles.lineup}>
      {squad.map((bot, place) => (
        <BotPicture key={place} traits={bot} size={place === 0 ? 48 : 38} />
      ))}
      {combos.length > 0 && <small>Combo: {combos.join(", ")}</small>}
    </div>
  );
}

/** War ratings of one corner's squad, and the best squads that the whole bench could field. */
export function Lineups({ bench, corner, onChange }: ToolProps): ReactNode {
  const squad = squadAt(bench, corner, war);
  const letter = CORNER_NAMES[corner];
  return (
    <Panel title={`Ratings of ${letter}`} aside={<small>A typical starter rates 100</small>}>
      <ul className={styles.rows}>
        {squad.map((bot, place) => (
          <Member key={place} bot={bot} place={place} />
        ))}
        <li>
          <Lineup squad={squad} />
          <span className={styles.total}>Together</span>
          <Rating of={rateSquad(squad)} />
        </li>
      </ul>
      <h3>Best lineups of all {bench.bots.length} bots</h3>
      <ol className={styles.rows}>
        {bestSquads(bench.bots, BEST_LINEUPS).map((best, rank) => (
          <li key={rank}>
            <Lineup squad={best.squad} />
            <Button
              size="small"
              aria-label={`Use ${best.squad.map(({ id }) => `#${id}`).join(", ")} in corner ${letter}`}
              onClick={() => onChange(withSquad(bench, corner, best.squad))}
            >
              Use
            </Button>
            <Rating of={best} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}
