import { type Dispatch, type SetStateAction, useEffect, useEffectEvent, useRef, useState } from "react";
import { useSearchParams } from "wouter";
import { readBots, readOverview } from "#client";
import { type Fighter, lookup } from "#rules";
import { fighterOf } from "../chain/bots.ts";
import { ExplainedError, explainProblem } from "../chain/problems.ts";
import { type Site, useSite } from "../site/site.ts";
import { type Bench, type Seat, withRealBot } from "./bench.ts";

const LARGEST_ID = 2 ** 32 - 1;

export interface RealBots {
  /** Puts the bot with this number, as it was typed, in a seat. */
  readonly load: (typed: string, seat: Seat) => void;
  readonly loading: boolean;
  readonly error: string | undefined;
}

async function fetchBot(site: Site, typed: string): Promise<Fighter> {
  const id = Number(/^\s*#?(\d+)\s*$/.exec(typed)?.[1]);
  const valid = id >= 1 && id <= LARGEST_ID;
  if (!valid) throw new ExplainedError("That is not a bot's number. Type a whole number from 1, such as 12.");
  const [bots, { time }] = await Promise.all([readBots(site, [id]), readOverview(site)]);
  return fighterOf(lookup(bots, 0, "bot"), time, site.deployment.parameters);
}

/** Brings bots from the arena to the bench, beginning with the one that `?bot=` names. */
export function useRealBots(setBench: Dispatch<SetStateAction<Bench>>): RealBots {
  const site = useSite();
  const [status, setStatus] = useState<{ loading: boolean; error?: string }>({ loading: false });
  const latest = useRef<Promise<Fighter>>(undefined);

  function bring(typed: string, seat: Seat): void {
    const request = (latest.current = fetchBot(site, typed));
    request.then(
      (bot) => {
        if (request !== latest.current) return;
        setBench((bench) => withRealBot(bench, seat, bot, Date.now() / 1000));
        setStatus({ loading: false });
      },
      (error: unknown) => {
        if (request === latest.current) setStatus({ loading: false, error: explainProblem(error) });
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
