import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { buildProblem, isWar, LAST_GENERATION, MAX_HEAT, powerOf, type Traits } from "#rules";
import { useArenaQuery } from "../chain/arena.ts";
import { LARGEST_ID } from "../odds/links.ts";
import { wholeNumber } from "../site/choices.ts";
import { Button } from "../ui/Button.tsx";
import { Slider } from "../ui/controls.tsx";
import { placeName, shownNameOf } from "../ui/format.ts";
import { Panel, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { ModulePicker } from "../ui/ModulePicker.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { CORNER_NAMES, randomTraits, type Seat, withChange, withRealBot } from "./bench.ts";
import { botAt, type ToolProps } from "./field.ts";
import { MyBots, ToForge } from "./mine.tsx";
import { retryRealBots } from "./realBots.ts";
import styles from "./Workbench.module.css";

function Loader({ onLoad }: { readonly onLoad: (typed: string) => void }): ReactNode {
  const [typed, setTyped] = useState("");
  return (
    <form
      className={styles.loader}
      onSubmit={(event) => {
        event.preventDefault();
        onLoad(typed);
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
        Load
      </Button>
    </form>
  );
}

/** Rebuilds the bot in one seat, or swaps it for a real one. */
export function Workbench({ league, field, seat, onChange }: ToolProps & { readonly seat: Seat }): ReactNode {
  const { bench } = field;
  const queries = useQueryClient();
  const botCount = useArenaQuery().data?.botCount ?? LARGEST_ID;
  const [refusal, setRefusal] = useState<string>();
  const bot = botAt(field, seat);
  const impossible = buildProblem(bot.modules);
  const role = league.squadSize === 1 ? "" : `, ${placeName(seat.place).toLowerCase()}`;

  // A real bot that is rebuilt is no longer that bot.
  function rebuild({ generation = bot.generation, modules = bot.modules }: Partial<Traits>): void {
    onChange(withChange(bench, seat, { bot: { generation, modules }, heat: bot.heat || undefined }));
  }

  function seatReal(id: number): void {
    retryRealBots(queries);
    onChange(withRealBot(bench, seat, id));
  }

  function load(typed: string): void {
    const id = wholeNumber(typed.trim().replace(/^#/, ""), LARGEST_ID);
    if (!id) return setRefusal("That is not a bot's number. Type a whole number from 1, such as 12.");
    if (id > botCount) return setRefusal(`There is no bot #${id} yet.`);
    setRefusal(undefined);
    seatReal(id);
  }

  return (
    <Panel title="Workbench" aside={<Loader onLoad={load} />}>
      {refusal && <Note tone="bad">{refusal}</Note>}
      <div className={styles.workbench}>
        <div className={styles.portrait}>
          <BotPicture traits={bot} described />
          <Stack gap={10}>
            <div>
              <h3>{bot.awaited ? `Loading #${bot.awaited}…` : shownNameOf(bot)}</h3>
              <small>{`${bot.real ? "Real" : "Made-up"} · corner ${CORNER_NAMES[seat.corner]}${role} · Power ${powerOf(bot.generation)}`}</small>
            </div>
            <Slider
              label="Generation"
              value={bot.generation}
              max={LAST_GENERATION}
              reading={String(bot.generation)}
              onChange={(generation) => rebuild({ generation })}
            />
            {isWar(league) && (
              <Slider
                label="Heat"
                value={bot.heat}
                max={MAX_HEAT}
                reading={String(bot.heat)}
                onChange={(heat) => onChange(withChange(bench, seat, { heat }))}
              />
            )}
            <Button size="small" onClick={() => rebuild(randomTraits())}>
              Randomise
            </Button>
            {!bot.real && <ToForge league={league} build={bot} />}
          </Stack>
        </div>
        <ModulePicker league={league} modules={bot.modules} onChange={(modules) => rebuild({ modules })} />
      </div>
      {impossible && <Note tone="warning">No such bot can be won or forged. {impossible}</Note>}
      <MyBots seated={bot} onPick={seatReal} />
    </Panel>
  );
}
