import { useEffect, useEffectEvent } from "react";

/** Acts once this many milliseconds have passed, or never without them. The wait begins again when they or `key` change. */
export function useTimer(ms: number | undefined, act: () => void, key?: unknown): void {
  const onTime = useEffectEvent(act);
  useEffect(() => {
    if (ms === undefined) return;
    const timer = setTimeout(() => onTime(), ms);
    return () => clearTimeout(timer);
  }, [ms, key]);
}
