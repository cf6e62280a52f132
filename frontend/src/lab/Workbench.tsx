import { type ReactNode, useState } from "react";
import { type League, MAX_HEAT, POWER_BY_GENERATION, powerOf, type Traits, war } from "#rules";
import { Button } from "../ui/Button.tsx";
import { Slider } from "../ui/controls.tsx";
import { Panel } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { type Bench, botAt, CORNER_NAMES, randomTraits, type Seat, withBot, withTraits } from "./bench.ts";
import { ModulePicker } from "./ModulePicker.tsx";
import type { RealBots } from "./useRealBots.ts";
import styles from "./Workbench.module.css";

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
