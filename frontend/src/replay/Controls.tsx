import { type KeyboardEvent, type ReactNode, useState, useSyncExternalStore } from "react";
import { lookup } from "#rules";
import { Icon, type IconName } from "../ui/pictures.tsx";
import { useTimer } from "../ui/useTimer.ts";
import styles from "./Controls.module.css";

const SPEEDS = [1, 2, 4, 0.5];

interface Playback {
  /** From 0 to `end`. */
  readonly step: number;
  /** The step after the last moment, where the champion stands. */
  readonly end: number;
  readonly playing: boolean;
  readonly speed: number;
  /** Plays or pauses. At the end it starts over. */
  readonly toggle: () => void;
  readonly seek: (step: number) => void;
  /** Pauses, and moves by this many steps. */
  readonly nudge: (steps: number) => void;
  readonly changeSpeed: () => void;
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

export function usePlayback(moments: readonly { readonly duration: number }[]): Playback {
  const [step, setStep] = useState(0);
  // Nothing moves unasked for someone who wants less motion.
  const [paused, setPaused] = useState(() => matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [speedIndex, setSpeedIndex] = useState(0);
  const speed = lookup(SPEEDS, speedIndex, "speed");
  const end = moments.length;
  const wait = paused ? undefined : moments[step]?.duration;
  // A hidden tab would play to the end unseen, and the result would count as watched.
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);

  useTimer(wait && !isHidden ? wait / speed : undefined, () => setStep(step + 1), step);

  const playing = wait !== undefined;
  const seek = (to: number): void => setStep(Math.min(Math.max(to, 0), end));
  return {
    step,
    end,
    playing,
    speed,
    seek,
    toggle() {
      if (step === end) setStep(0);
      setPaused(playing);
    },
    nudge(steps) {
      setPaused(true);
      seek(step + steps);
    },
    changeSpeed: () => setSpeedIndex((speedIndex + 1) % SPEEDS.length),
  };
}

const SHORTCUTS: Record<string, (playback: Playback) => void> = {
  " ": ({ toggle }) => toggle(),
  k: ({ toggle }) => toggle(),
  arrowleft: ({ nudge }) => nudge(-1),
  arrowright: ({ nudge }) => nudge(1),
  home: ({ seek }) => seek(0),
  end: ({ seek, end }) => seek(end),
  s: ({ changeSpeed }) => changeSpeed(),
};

/** The keys that work while the focus is inside the replay. Space stays with a focused button or link. */
export function handleShortcut(event: KeyboardEvent, playback: Playback): void {
  const act = SHORTCUTS[event.key.toLowerCase()];
  const pressesControl = event.key === " " && event.target instanceof Element && event.target.closest("button, a");
  if (!act || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act(playback);
}

interface ControlProps {
  readonly label: string;
  readonly shortcut: string;
  readonly icon: IconName;
  readonly onClick: () => void;
  /** It has nothing to do. It stays enabled all the same, or it would drop the keyboard's focus. */
  readonly idle?: boolean;
}

function Control({ label, shortcut, icon, onClick, idle }: ControlProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-disabled={idle}
      title={`${label} (${shortcut})`}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Controls({ playback }: { readonly playback: Playback }): ReactNode {
  const { step, end, playing, speed, toggle, seek, nudge, changeSpeed } = playback;
  const ended = step === end;
  const [label, icon] = playing
    ? (["Pause", "pause"] as const)
    : ended
      ? (["Watch again", "again"] as const)
      : (["Play", "play"] as const);
  return (
    <div className={styles.controls} role="group" aria-label="Replay controls">
      <Control label={label} shortcut="K" icon={icon} onClick={toggle} />
      <Control label="Step back" shortcut="ArrowLeft" icon="back" onClick={() => nudge(-1)} idle={step === 0} />
      <Control label="Step forward" shortcut="ArrowRight" icon="forward" onClick={() => nudge(1)} idle={ended} />
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Step ${step + 1} of ${end + 1}`}
        max={end}
        value={step}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
      <button
        type="button"
        aria-label={`Speed: ${speed}×`}
        aria-keyshortcuts="S"
        title="Speed (S)"
        onClick={changeSpeed}
      >
        {speed}×
      </button>
      <Control label="Skip to the end" shortcut="End" icon="skip" onClick={() => seek(end)} idle={ended} />
    </div>
  );
}
