import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import {
  classic,
  drawLots,
  fullNameOf,
  hashWords,
  isGauntlet,
  isWar,
  type League,
  NEWEST_VERSION,
  variantOf,
} from "#rules";
import { useArenaQuery, useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { nameAmong, versionsOf } from "../chain/versions.ts";
import { Fate } from "../collection/Fate.tsx";
import { HOUR } from "../odds/opposition.ts";
import { randomDraw } from "../odds/rivals.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { WeekLines } from "../odds/WeekLines.tsx";
import { type Week, weeksFrom } from "../odds/weeks.ts";
import { Replay } from "../replay/Replay.tsx";
import { type ChoiceChanges, choose, useChoices, wholeNumber } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs } from "../ui/controls.tsx";
import { Screen, scrollIntoView } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import {
  type Bench,
  benchIn,
  choicesOf,
  indexOf,
  leagueIn,
  realIdsOf,
  type Seat,
  SEATS,
  shuffledBench,
  understoodIn,
} from "./bench.ts";
import { Corners, OddsStrip } from "./Corners.tsx";
import { CounterChart } from "./CounterChart.tsx";
import { battleOf, fieldOf } from "./field.ts";
import styles from "./LabScreen.module.css";
import { Lineups } from "./Lineups.tsx";
import { Matchups } from "./Matchups.tsx";
import { ToFight } from "./mine.tsx";
import { retryRealBots, useRealBots } from "./realBots.ts";
import { TacticsMap } from "./TacticsMap.tsx";
import { Workbench } from "./Workbench.tsx";

export default function LabScreen(): ReactNode {
  const choices = useChoices();
  const { parameters } = useSite().deployment;
  const queries = useQueryClient();
  const listings = useArenaQuery().data?.leagues;
  const league = leagueIn(choices, listings ?? []);
  const versions = versionsOf(listings ?? [], league);
  const weeks = weeksFrom(league, useNow(HOUR));
  const week = weeks.find(({ name }) => name === choices.get("week")) ?? weeks[0];
  const picked = SEATS[wholeNumber(choices.get("seat")) ?? 0] ?? { corner: 0, place: 0 };
  const seat = picked.place < league.squadSize ? picked : { ...picked, place: 0 };
  const bench = benchIn(choices);
  // A cup draws lots, even beside an arena that does not, so its link says so.
  const byLot = choices.get("ties") === "lot";
  const version = byLot ? NEWEST_VERSION : parameters.version;
  const [beforeShuffle, setBeforeShuffle] = useState<Bench>();

  const { bots, loading, problems } = useRealBots(realIdsOf(bench));
  const field = fieldOf(bench, bots, week?.startsAt, loading);
  const battle = battleOf(field, league);
  const odds = useSimulation("odds", loading.length === 0 ? { rules: league.rules, version, battle } : undefined);
  const fight = wholeNumber(choices.get("fight"));
  const sample = loading.length === 0 ? fight : undefined;

  // Whatever is changed, the link also names the version and the week, so that it shows the same odds on a later day.
  // Until the chain answers, neither is known.
  const pinned: ChoiceChanges = listings ? { league: league.rules, week: week?.name } : {};
  // A sample fight belongs to the bench, league and week that it was asked for, and goes when one of them changes.
  const change = (next: Bench, undoable = false): void =>
    choose({ ...pinned, ...choicesOf(next), fight: undefined }, { undoable });
  const changeLeague = ({ key, rules }: League): void => choose({ league: listings ? rules : key, fight: undefined });
  const changeWeek = ({ name }: Week): void => choose({ ...pinned, week: name, fight: undefined });
  function shuffle(): void {
    setBeforeShuffle(bench);
    change(shuffledBench(), true);
  }
  function undoShuffle(before: Bench): void {
    setBeforeShuffle(undefined);
    change(before, true);
  }

  const corners = { league, field, seat, odds, onPick: (next: Seat) => choose({ seat: indexOf(next) }) };
  const tools = { league, version, field, corner: seat.corner, onChange: change };
  return (
    <Screen
      title="Lab"
      lead="Build any bot, or load a real one, and see how it would do. No wallet, no fee. The link shares it all."
      actions={
        <Tabs
          label="League"
          options={versions.map((value) => ({ value, label: nameAmong(value, versions) }))}
          value={league}
          onChange={changeLeague}
        />
      }
    >
      <Misread
        of={{ ...understoodIn(choices), fight, ties: byLot, week: !week || week.name === choices.get("week") }}
      />
      {byLot && !variantOf(parameters).drawsLots && (
        <Note
          action={
            <Button size="small" onClick={() => choose({ ties: undefined, fight: undefined }, { undoable: true })}>
              Use the arena's rule
            </Button>
          }
        >
          A lot decides a level bout here, as in a cup. In this arena's own battles, the younger bot wins it.
        </Note>
      )}
      {problems.length > 0 && (
        <Note tone="bad" onRetry={() => retryRealBots(queries)}>
          {problems.join(" ")}
        </Note>
      )}
      {bots
        .filter(({ isGone }) => isGone)
        .map((bot) => (
          <Note key={bot.id} tone="warning">
            <strong>{fullNameOf(bot)} is gone.</strong> <Fate id={bot.id} /> The Lab shows it as it was.
          </Note>
        ))}
      <Corners {...corners}>
        <Button onClick={shuffle}>Shuffle</Button>
        {beforeShuffle && <Button onClick={() => undoShuffle(beforeShuffle)}>Undo</Button>}
        <Button tone="primary" onClick={() => choose({ ...pinned, fight: randomDraw() })}>
          {sample === undefined ? "Watch a fight" : "Watch another"}
        </Button>
        {sample !== undefined && <Button onClick={() => choose({ fight: undefined })}>Close the fight</Button>}
        <ToFight {...tools} />
      </Corners>
      {sample !== undefined && (
        <div key={sample} className={styles.sample} ref={scrollIntoView}>
          <Replay league={league} battle={drawLots(battle, hashWords(sample), { version })} seed={hashWords(sample)} />
        </div>
      )}
      <div className={styles.tools}>
        <OddsStrip {...corners} />
        {week && (
          <div className={styles.line}>
            <WeekLines league={league} choice={{ week, onChange: changeWeek }} />
          </div>
        )}
        <Workbench {...tools} seat={seat} />
        {league === classic && <Matchups {...tools} />}
        {isGauntlet(league) && <TacticsMap {...tools} />}
        {isWar(league) && <Lineups {...tools} />}
      </div>
      {league === classic && <CounterChart modules={battle.entrants[seat.corner].squad[0].modules} />}
    </Screen>
  );
}
