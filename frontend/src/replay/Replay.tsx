import { type ReactNode, Suspense, useEffect, useEffectEvent, useMemo } from "react";
import { type BattleInputs, type Hex, type League, luckOf, playBracket } from "#rules";
import { Loading } from "../ui/states.tsx";
import { BracketStrip, type Tag } from "./BracketStrip.tsx";
import { Controls, handleShortcut, usePlayback } from "./Controls.tsx";
import { Finale, type Reward } from "./Finale.tsx";
import { useStaging } from "./leagues/index.tsx";
import { Log } from "./Log.tsx";
import styles from "./Replay.module.css";
import { Stage } from "./stage/Stage.tsx";
import { timelineOf } from "./staging.ts";

interface ReplayProps {
  readonly league: League;
  readonly battle: BattleInputs;
  readonly seed: Hex;
  /** By place in `battle.entrants`. */
  readonly tags?: readonly Tag[];
  /** The entrants are A, B, A, B, who fight a best of three. */
  readonly isDuel?: boolean;
  /** What the winner is called. */
  readonly honor?: string;
  /** It is revealed beside the champion. */
  readonly reward?: Reward;
  /** The reader came to watch it, so a phone scrolls to it. */
  readonly isFeatured?: boolean;
  /** Called whenever the replay reaches the champion, by playing or by skipping. */
  readonly onEnd?: () => void;
}

/** It moves no further than it must, so what is said above stays in sight, and never once the reader has scrolled. */
function showStage(screen: HTMLElement | null): void {
  const isWanted = scrollY === 0 && matchMedia("(max-width: 559px)").matches;
  if (isWanted) screen?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

function Player({
  league,
  battle,
  seed,
  tags = [],
  isDuel = false,
  honor = "Champion",
  reward,
  isFeatured,
  onEnd,
}: ReplayProps): ReactNode {
  const bracket = useMemo(() => playBracket(league, battle, luckOf(seed), { log: true }), [league, battle, seed]);
  const staging = useStaging(league);
  const moments = useMemo(
    () => timelineOf(league, staging, battle, bracket, isDuel),
    [league, staging, battle, bracket, isDuel],
  );
  const playback = usePlayback(moments);
  const { step, end, playing, speed } = playback;
  const moment = moments[step];
  const shown = moments.slice(0, step + 1);

  const announceEnd = useEffectEvent(() => onEnd?.());
  useEffect(() => {
    if (step === end) announceEnd();
  }, [step, end]);

  return (
    <section className={styles.replay} aria-label="Replay" onKeyDown={(event) => handleShortcut(event, playback)}>
      <div className={styles.layout}>
        <BracketStrip
          battle={battle}
          bracket={bracket}
          current={moment?.bout}
          decided={shown.filter(({ winner }) => winner !== undefined).length}
          tags={tags}
          isDuel={isDuel}
          onPick={(index) => playback.seek(moments.filter(({ bout }) => bout < index).length)}
        />
        <div ref={isFeatured ? showStage : undefined} className={styles.screen} tabIndex={-1}>
          {moment ? (
            <Stage key={moment.bout} moment={moment} cue={step} speed={speed} playing={playing} />
          ) : (
            <Finale
              champion={battle.entrants[bracket.champion]}
              isEcho={tags[bracket.champion] === "Echo"}
              honor={honor}
              reward={reward}
            />
          )}
          <Controls playback={playback} />
        </div>
        <Log moments={shown} announce={!playing && step < end} />
      </div>
    </section>
  );
}

/** Recomputes a battle from its inputs and seed, and plays it. Another battle starts from the beginning. */
export function Replay(props: ReplayProps): ReactNode {
  const emptyStage = (
    <div className={styles.awaited}>
      <Loading>Setting the stage</Loading>
    </div>
  );
  return (
    <Suspense fallback={emptyStage}>
      <Player key={props.league.rules + props.seed} {...props} />
    </Suspense>
  );
}
