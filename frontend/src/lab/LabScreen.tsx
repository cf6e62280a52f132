import { type ReactNode, useState } from "react";
import { classic, gauntlet, hashWords, NEWEST_LEAGUES, war } from "#rules";
import { useOdds } from "../odds/useSimulation.ts";
import Replay from "../replay/Replay.tsx";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { Button } from "../ui/Button.tsx";
import { LEAGUE_TABS, Tabs } from "../ui/controls.tsx";
import { Screen, scrollIntoView } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import {
  type Bench,
  benchIn,
  choicesOf,
  indexOf,
  randomDraw,
  realIdsOf,
  type Seat,
  SEATS,
  shuffledBench,
} from "./bench.ts";
import { Corners, OddsStrip } from "./Corners.tsx";
import { CounterChart } from "./CounterChart.tsx";
import { battleOf, fieldOf } from "./field.ts";
import styles from "./LabScreen.module.css";
import { Lineups } from "./Lineups.tsx";
import { Matchups } from "./Matchups.tsx";
import { ToFight } from "./mine.tsx";
import { useRealBots } from "./realBots.ts";
import { TacticsMap } from "./TacticsMap.tsx";
import { Workbench } from "./Workbench.tsx";

export default function LabScreen(): ReactNode {
  const [choices, choose] = useChoices();
  const league = NEWEST_LEAGUES.find(({ key }) => key === choices.get("league")) ?? classic;
  const picked = SEATS[wholeNumber(choices.get("seat")) ?? 0] ?? { corner: 0, place: 0 };
  const seat = picked.place < league.squadSize ? picked : { ...picked, place: 0 };
  const bench = benchIn(choices);
  const [beforeShuffle, setBeforeShuffle] = useState<Bench>();

  const { bots, loading, problems } = useRealBots(realIdsOf(bench));
  const field = fieldOf(bench, bots);
  const battle = battleOf(field, league);
  const odds = useOdds(league, loading.length === 0 ? battle : undefined);
  const sample = loading.length === 0 ? wholeNumber(choices.get("fight")) : undefined;

  // A sample fight belongs to the bench and league that it was asked for, and goes when either changes.
  const change = (next: Bench, undoable = false): void =>
    choose({ ...choicesOf(next), fight: undefined }, { undoable });
  function shuffle(): void {
    setBeforeShuffle(bench);
    change(shuffledBench(), true);
  }
  function undoShuffle(before: Bench): void {
    setBeforeShuffle(undefined);
    change(before, true);
  }

  const corners = { league, field, seat, odds, loading, onPick: (next: Seat) => choose({ seat: indexOf(next) }) };
  const tools = { field, corner: seat.corner, onChange: change };
  return (
    <Screen
      title="Lab"
      lead="Build any bot, or load a real one, and see how it would do. No wallet, no fee. The link shares it all."
      actions={
        <Tabs
          label="League"
          options={LEAGUE_TABS}
          value={league}
          onChange={({ key }) => choose({ league: key, fight: undefined })}
        />
      }
    >
      {problems.map((problem) => (
        <Note key={problem} tone="bad">
          {problem}
        </Note>
      ))}
      <Corners {...corners}>
        <Button onClick={shuffle}>Shuffle</Button>
        {beforeShuffle && <Button onClick={() => undoShuffle(beforeShuffle)}>Undo</Button>}
        <Button tone="primary" onClick={() => choose({ fight: randomDraw() })}>
          {sample === undefined ? "Watch a fight" : "Watch another"}
        </Button>
        {sample !== undefined && <Button onClick={() => choose({ fight: undefined })}>Close the fight</Button>}
        <ToFight league={league} field={field} corner={seat.corner} />
      </Corners>
      {sample !== undefined && (
        <div key={sample} className={styles.sample} ref={scrollIntoView}>
          <Replay league={league} battle={battle} seed={hashWords(sample)} />
        </div>
      )}
      <div className={styles.tools}>
        <OddsStrip {...corners} />
        <Workbench league={league} field={field} seat={seat} loading={loading} onChange={change} />
        {league === classic && <Matchups {...tools} />}
        {league === gauntlet && <TacticsMap {...tools} />}
        {league === war && <Lineups {...tools} />}
      </div>
      {league === classic && <CounterChart modules={battle.entrants[seat.corner].squad[0].modules} />}
    </Screen>
  );
}
