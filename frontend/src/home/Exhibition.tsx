import { type ReactNode, useMemo, useState } from "react";
import {
  type BattleInputs,
  classic,
  DAY_SECONDS,
  drawLots,
  type Entrant,
  type Fighter,
  hashWords,
  type Hex,
  type League,
  NEWEST_LEAGUES,
  rollReward,
  starterTraits,
} from "#rules";
import { useArenaQuery, useNow } from "../chain/arena.ts";
import { playedVersion } from "../chain/versions.ts";
import { madeUpEntrant, randomDraw } from "../odds/rivals.ts";
import { Replay } from "../replay/Replay.tsx";
import { useSite } from "../site/site.ts";
import { Tabs } from "../ui/controls.tsx";
import type { ShownBot } from "../ui/format.ts";
import { Stack } from "../ui/layout.tsx";
import { useTimer } from "../ui/useTimer.ts";
import styles from "./Exhibition.module.css";

const PAUSE_BETWEEN_BATTLES_MS = 8000;

/** Made-up bots of the kind that are won, since those are the ones to show off. */
function madeUpBattle(league: League, seed: Hex, startedAt: number): BattleInputs {
  const fighter = (id: number): Fighter & ShownBot => ({
    ...rollReward(hashWords(seed, id), [starterTraits(id)]),
    id,
    bornAt: startedAt,
    heat: 0,
    real: false,
  });
  const entrant = (id: number): Entrant => madeUpEntrant(league, (seat) => fighter(id + 4 * seat));
  return { startedAt, entrants: [entrant(1), entrant(2), entrant(3), entrant(4)] };
}

function newShow(league: League, now: number): { league: League; seed: Hex; battle: BattleInputs; ended: boolean } {
  const seed = hashWords(randomDraw());
  return { league, seed, battle: madeUpBattle(league, seed, now), ended: false };
}

/** One made-up battle after another, by the real rules. It needs no chain, so it plays at once. */
export default function Exhibition(): ReactNode {
  const listings = useArenaQuery().data?.leagues ?? [];
  const today = useNow(DAY_SECONDS);
  const [show, setShow] = useState(() => newShow(classic, today));
  const { league, seed, battle, ended } = show;
  const { parameters } = useSite().deployment;
  const inputs = useMemo(() => drawLots(battle, seed, parameters), [battle, seed, parameters]);
  const [held, setHeld] = useState(false);
  useTimer(ended && !held ? PAUSE_BETWEEN_BATTLES_MS : undefined, () => setShow(newShow(league, today)));
  const tabs = NEWEST_LEAGUES.map((newest) => ({
    value: newest.key === league.key ? league : playedVersion(newest, listings),
    label: newest.name,
  }));

  return (
    <Stack gap={10} className={styles.exhibition}>
      <header>
        <h2>Exhibition</h2>
        <Tabs label="League on show" options={tabs} value={league} onChange={(next) => setShow(newShow(next, today))} />
      </header>
      {/* Somebody who is using the controls is not moved on to the next fight. */}
      <div onFocus={() => setHeld(true)} onBlur={() => setHeld(false)}>
        <Replay
          league={league}
          battle={inputs}
          seed={seed}
          reward={{
            title: "The reward",
            traits: rollReward(
              seed,
              battle.entrants.flatMap(({ squad }) => squad),
            ),
          }}
          onEnd={() => setShow({ ...show, ended: true })}
        />
      </div>
    </Stack>
  );
}
