import { type Dispatch, type SetStateAction, useEffect, useEffectEvent, useRef, useState } from "react";
import { useSearchParams } from "wouter";
import type { Fighter } from "#rules";
import { type Bench, type Seat, withRealBot } from "./bench.ts";

export type LoadBot = (id: number) => Promise<Fighter>;

const LARGEST_ID = 2 ** 32 - 1;

export interface RealBots {
  /** Puts the bot with this number, as it was typed, in a seat. */
  readonly load: (typed: string, seat: Seat) => void;
  readonly loading: boolean;
  readonly error: string | undefined;
}

async function fetchBot(loadBot: LoadBot, typed: string): Promise<Fighter> {
  const id = Number(/^\s*#?(\d+)\s*$/.exec(typed)?.[1]);
  if (id >= 1 && id <= LARGEST_ID) return loadBot(id);
  throw new RangeError("That is not a bot's number. Type a whole number from 1, such as 12.");
}

/** Brings bots from the arena to the bench, beginning with the one that `?bot=` names. */
export function useRealBots(loadBot: LoadBot, setBench: Dispatch<SetStateAction<Bench>>): RealBots {
  const [status, setStatus] = useState<{ loading: boolean; error?: string }>({ loading: false });
  const latest = useRef<Promise<Fighter>>(undefined);

  function bring(typed: string, seat: Seat): void {
    const request = (latest.current = fetchBot(loadBot, typed));
    request.then(
      (bot) => {
        if (request !== latest.current) return;
        setBench((bench) => withRealBot(bench, seat, bot, Date.now() / 1000));
        setStatus({ loading: false });
      },
      (error: Error) => {
        if (request === latest.current) setStatus({ loading: false, error: error.message });
      },
    );
  }

  const linked = useSearchParams()[0].get("bot");
  const bringLinked = useEffectEvent((typed: string) => bring(typed, { corner: 0, place: 0 }));
  useEffect(() => {
    if (linked !== null) bringLinked(linked);
  }, [linked]);

  return {
    loading: status.loading,
    error: status.error,
    load(typed, seat) {
      setStatus({ loading: true });
      bring(typed, seat);
    },
  };
}
