import { type Dispatch, type ReactNode, type SetStateAction, useEffect, useEffectEvent, useRef, useState } from "react";
import { useSearchParams } from "wouter";
import { readBots, readOverview } from "#client";
import { type Fighter, type League, lookup, MAX_HEAT, POWER_BY_GENERATION, powerOf, type Traits, war } from "#rules";
import { fighterOf } from "../chain/bots.ts";
import { ExplainedError, explainProblem } from "../chain/problems.ts";
import { type Site, useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Slider } from "../ui/controls.tsx";
import { Panel } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { type Bench, botAt, CORNER_NAMES, randomTraits, type Seat, withBot, withRealBot, withTraits } from "./bench.ts";
import { ModulePicker } from "./ModulePicker.tsx";
import styles from "./Workbench.module.css";

const LARGEST_ID = 2 ** 32 - 1;

interface RealBots {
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

interface WorkbenchProps {
  readonly league: League;
  readonly bench: Bench;
  readonly seat: Seat;
  readonly realBots: RealBots;
  readonly onChange: (bench: Bench) => void;
}

function Loader({ seat, realBots }: Pick<WorkbenchProps, "seat" | "realBots">): ReactNode {
  const [typed, setTyped] = useState("");
  return (
    <form
      className={styles.loader}
      onSubmit={(event) => {
        event.preventDefault();
        realBots.load(typed, seat);
      }}
    >
      <input
        aria-label="A real bot's number"
        placeholder="Real bot #"
        inputMode="numeric"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Button type="submit" size="small">
        {realBots.loading ? "Loading…" : "Load"}
      </Button>
    </form>
  );
}

/** Rebuilds the bot in one seat, or swaps it for a real one. */
export function Workbench({ league, bench, seat, realBots, onChange }: WorkbenchProps): ReactNode {
  const bot = botAt(bench, seat);
  const rebuild = (traits: Partial<Traits>): void => onChange(withTraits(bench, seat, traits));
  const role = league.squadSize === 1 ? "" : seat.place === 0 ? ", center" : ", wing";
  return (
    <Panel title="Workbench" aside={<Loader seat={seat} realBots={realBots} />}>
      {realBots.error && <Note tone="bad">{realBots.error}</Note>}
      <div className={styles.workbench}>
        <div className={styles.portrait}>
          <BotPicture traits={bot} described />
          <div className={styles.dials}>
            <div>
              <h3>{`${bot.real ? "Bot" : "Made-up"} #${bot.id}`}</h3>
              <small>{`Corner ${CORNER_NAMES[seat.corner]}${role} · Power ${powerOf(bot.generation)}`}</small>
            </div>
            <Slider
              label="Generation"
              value={bot.generation}
              max={POWER_BY_GENERATION.length - 1}
              reading={String(bot.generation)}
              onChange={(generation) => rebuild({ generation })}
            />
            {league === war && (
              <Slider
                label="Heat"
                value={bot.heat}
                max={MAX_HEAT}
                reading={String(bot.heat)}
                onChange={(heat) => onChange(withBot(bench, seat, { ...bot, heat }))}
              />
            )}
            <Button size="small" onClick={() => rebuild(randomTraits())}>
              Randomise
            </Button>
          </div>
        </div>
        <ModulePicker league={league} modules={bot.modules} onChange={(modules) => rebuild({ modules })} />
      </div>
    </Panel>
  );
}
