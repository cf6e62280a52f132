import { type ReactNode, useState } from "react";
import { classic, gauntlet, hashWords, type Hex, type League, war } from "#rules";
import Replay from "../replay/Replay.tsx";
import { Button } from "../ui/Button.tsx";
import { LEAGUE_TABS, Tabs } from "../ui/controls.tsx";
import { Screen, scrollIntoView } from "../ui/layout.tsx";
import { battleOf, type Bench, newBench, randomDraw, type Seat } from "./bench.ts";
import { Corners } from "./Corners.tsx";
import { CounterChart } from "./CounterChart.tsx";
import styles from "./LabScreen.module.css";
import { Lineups } from "./Lineups.tsx";
import { Matchups } from "./Matchups.tsx";
import { TacticsMap } from "./TacticsMap.tsx";
import { useRealBots, Workbench } from "./Workbench.tsx";

export default function LabScreen(): ReactNode {
  const [league, setLeague] = useState<League>(classic);
  const [bench, setBench] = useState(() => newBench());
  const [picked, setPicked] = useState<Seat>({ corner: 0, place: 0 });
  // A sample fight belongs to the bench and league that it was asked for, and goes when either changes.
  const [sample, setSample] = useState<{ seed: Hex; bench: Bench; league: League }>();
  const realBots = useRealBots(setBench);

  const seat = picked.place < league.squadSize ? picked : { ...picked, place: 0 };
  const battle = battleOf(bench, league);
  const seed = sample?.bench === bench && sample.league === league ? sample.seed : undefined;
  const tools = { bench, corner: seat.corner, onChange: setBench };

  return (
    <Screen
      title="Lab"
      lead="Build any bot, or load a real one, and see how it would do. No wallet, no fee."
      actions={<Tabs label="League" options={LEAGUE_TABS} value={league} onChange={setLeague} />}
    >
      <Corners league={league} bench={bench} seat={seat} onPick={setPicked}>
        <Button onClick={() => setBench(newBench(randomDraw()))}>Shuffle</Button>
        <Button tone="primary" onClick={() => setSample({ seed: hashWords(randomDraw()), bench, league })}>
          {seed ? "Watch another" : "Watch a fight"}
        </Button>
        {seed && <Button onClick={() => setSample(undefined)}>Close the fight</Button>}
      </Corners>
      {seed && (
        <div key={seed} className={styles.sample} ref={scrollIntoView}>
          <Replay league={league} battle={battle} seed={seed} />
        </div>
      )}
      <div className={styles.tools}>
        <Workbench league={league} bench={bench} seat={seat} realBots={realBots} onChange={setBench} />
        {league === classic && <Matchups {...tools} />}
        {league === gauntlet && <TacticsMap {...tools} />}
        {league === war && <Lineups {...tools} />}
      </div>
      {league === classic && <CounterChart modules={battle.entrants[seat.corner].squad[0].modules} />}
    </Screen>
  );
}
