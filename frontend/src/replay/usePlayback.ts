import { useEffect, useState } from "react";
import { lookup } from "#rules";

const SPEEDS = [1, 2, 4, 0.5];

export interface Playback {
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

export function usePlayback(moments: readonly { readonly duration: number }[]): Playback {
  const [step, setStep] = useState(0);
  // Nothing moves unasked for someone who wants less motion.
  const [paused, setPaused] = useState(() => matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [speedIndex, setSpeedIndex] = useState(0);
  const speed = lookup(SPEEDS, speedIndex, "speed");
  const end = moments.length;
  const wait = paused ? undefined : moments[step]?.duration;

  useEffect(() => {
    if (wait === undefined) return;
    const timer = setTimeout(() => setStep(step + 1), wait / speed);
    return () => clearTimeout(timer);
  }, [step, wait, speed]);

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
