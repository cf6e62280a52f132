import { type ReactNode, useId } from "react";
import { type League, LINE_LENGTH, type MachineId, machineNameOf, machineOf, statAmount, variantOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { duration } from "../ui/format.ts";
import { Grid, Panel, Row } from "../ui/layout.tsx";
import { MachinePicture } from "../ui/MachinePicture.tsx";
import { Note } from "../ui/messages.tsx";
import styles from "./WeekLines.module.css";
import { sharesOf, type Week, weeksFrom } from "./weeks.ts";

/** So near a week's end, a ticket may well wait into the next one. */
const LAST_CALL_SECONDS = 3600;
const AHEAD = ["This week", "Next week"];

function Stats({ league, machine }: { readonly league: League; readonly machine: MachineId }): ReactNode {
  const { health, minDamage, maxDamage, criticalChance, agility } = machineOf(league, machine);
  return (
    <small>
      {health} health
      <br />
      hits {minDamage}–{maxDamage}
      <br />
      {statAmount("criticalChance", criticalChance)} critical
      <br />
      {statAmount("agility", agility)} agility
    </small>
  );
}

interface WeekLinesProps {
  readonly league: League;
  /** Lets the reader pick a week, and adds the machines' stats. */
  readonly choice?: { readonly week: Week; readonly onChange: (week: Week) => void };
}

/** This week's machines and next week's, for a league whose line changes. */
export function WeekLines({ league, choice }: WeekLinesProps): ReactNode {
  const now = useNow();
  const group = useId();
  const { timedByEntry } = variantOf(useSite().deployment.parameters);
  const weeks = weeksFrom(league, now);
  if (weeks.length === 0) return null;

  function card(week: Week, ahead: number): ReactNode {
    const checked = week.startsAt === choice?.week.startsAt;
    if (ahead >= AHEAD.length && !checked) return null;
    const title = (
      <>
        <span>{AHEAD[ahead] ?? "Later"}</span> {week.name}
      </>
    );
    return (
      <div key={week.startsAt} className={styles.week} data-lit={choice ? checked : ahead === 0}>
        <header>
          <h3>
            {choice ? (
              <label>
                <input type="radio" name={group} checked={checked} onChange={() => choice.onChange(week)} />
                {title}
              </label>
            ) : (
              title
            )}
          </h3>
          <small>
            {ahead === 0 ? `ends in ${duration(week.endsAt - now)}` : `begins in ${duration(week.startsAt - now)}`}
          </small>
        </header>
        <Row as="ul" gap="8px 4px" align="start" justify="center" aria-label={`Machines of ${week.name}`}>
          {sharesOf(week).map(({ machine, share }) => (
            <li key={machine} className="captioned">
              <MachinePicture machine={machine} />
              <b>{share}</b> {machineNameOf(machine)} {choice && <Stats league={league} machine={machine} />}
            </li>
          ))}
        </Row>
      </div>
    );
  }

  return (
    <Panel title="The line" aside={<small>{choice ? "Pick a week to try" : "Changes on Monday, 00:00 UTC"}</small>}>
      <Grid columns="340px" gap={10}>
        {weeks.map(card)}
      </Grid>
      <small>
        Each of a bout's {LINE_LENGTH} machines is drawn by these shares, from the week in which{" "}
        {timedByEntry ? "the battle's last ticket entered" : "the battle starts"}.
      </small>
    </Panel>
  );
}

/** Warns that odds which hold now are about to expire. */
export function LastCall({ league }: { readonly league: League }): ReactNode {
  const now = useNow();
  const { timedByEntry } = variantOf(useSite().deployment.parameters);
  const [, next] = weeksFrom(league, now);
  if (!next || next.startsAt - now > LAST_CALL_SECONDS) return null;
  return (
    <Note tone="warning">
      <strong>The line changes in {duration(next.startsAt - now)}.</strong> A battle{" "}
      {timedByEntry ? "with a ticket that enters" : "that starts"} after that meets {next.name}, with other odds.
    </Note>
  );
}
