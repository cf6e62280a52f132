import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import {
  botNameOf,
  buildProblem,
  CUP_AGE_DAYS,
  type CupLineup,
  isGauntlet,
  type League,
  lookup,
  machineNameOf,
  MAX_UNIQUE_MODULES,
  type ModuleId,
  moduleOf,
  SLOTS,
} from "#rules";
import type { Advice } from "../odds/advice.ts";
import type { JobInput } from "../odds/jobs.ts";
import { lastSecondOfHour } from "../odds/opposition.ts";
import { randomDraw } from "../odds/rivals.ts";
import { type Simulation, useSimulation } from "../odds/useSimulation.ts";
import { sharesOf, weeksFrom } from "../odds/weeks.ts";
import { describeChance } from "../odds/wording.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs, TacticsPicker } from "../ui/controls.tsx";
import { placeName } from "../ui/format.ts";
import { Row, Stack } from "../ui/layout.tsx";
import { MachinePicture } from "../ui/MachinePicture.tsx";
import { Note } from "../ui/messages.tsx";
import { ModulePicker } from "../ui/ModulePicker.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./Builder.module.css";
import { changeDraft, randomBuild, useDraft } from "./draft.ts";

export interface BuilderProps {
  readonly league: League;
  readonly closesAt: number;
  /** Of a build. */
  readonly generation: number;
  /** Given the lineup that is on screen, or a sentence that says why there is none to enter. */
  readonly children: (lineup: CupLineup | string) => ReactNode;
}

/** Gauntlet's machines in the week of closing, and the tactics to meet them with. */
export function Tactics({
  league,
  closesAt,
  value,
}: Pick<BuilderProps, "league" | "closesAt"> & { readonly value: number }): ReactNode {
  if (!isGauntlet(league)) return null;
  const [week] = weeksFrom(league, closesAt);
  return (
    <>
      <TacticsPicker whose="Tactics" value={value} onChange={(tactics) => changeDraft(league, { tactics })} />
      {week && (
        <div className={styles.machines}>
          <small>It must outlast the machines of {week.name} week:</small>
          {sharesOf(week).map(({ machine, share }) => (
            <span key={machine}>
              <MachinePicture machine={machine} />
              {`${machineNameOf(machine)}, ${share}`}
            </span>
          ))}
        </div>
      )}
    </>
  );
}

function Tip({
  advice,
  onTake,
}: {
  readonly advice: Simulation<Advice>;
  readonly onTake: (id: ModuleId) => void;
}): ReactNode {
  const { answer, pending, error } = advice;
  if (error) return <small role="alert">{error}</small>;
  if (pending) return <small>The Lab is looking for a tip…</small>;
  if (!answer?.tip) return <small>The Lab found no single change that helps.</small>;
  const { module, win } = answer.tip;
  const { name, slot } = moduleOf(module);
  return (
    <Button size="small" title={`As its ${SLOTS[slot]}`} onClick={() => onTake(module)}>
      {`Try ${name}: ${describeChance(win)}`}
    </Button>
  );
}

/** Builds a lineup for open design. The advice is worked out in this browser, with no request. */
export function Designer({ league, closesAt, generation, children }: BuilderProps): ReactNode {
  const { builds, tactics } = useDraft(league);
  const [place, setPlace] = useState(0);
  const [search, setSearch] = useState<JobInput<"study">>();
  const modules = lookup(builds, place, "place");
  const lineup = { squad: builds.map((build) => ({ generation, modules: build })), tactics };
  const illegal = builds.findIndex((build) => buildProblem(build));
  const whose = league.squadSize > 1 ? placeName(illegal) : "This bot";
  const problem =
    illegal < 0 ? undefined : `${whose} has over ${MAX_UNIQUE_MODULES} unique modules, the violet ones. Swap one.`;

  const setting = { generation, startedAt: lastSecondOfHour(closesAt), days: CUP_AGE_DAYS };
  const question = { rules: league.rules, setting };
  const advice = useSimulation("advice", problem ? undefined : { ...question, build: lineup, place });
  const study = useSimulation("study", search);
  const isStudying = !!search && study.pending;
  const studied = search && !study.pending ? study.answer : undefined;
  useEffect(() => {
    if (!studied) return;
    const builds = studied.squad.map((bot) => bot.modules);
    changeDraft(league, { builds, ...(isGauntlet(league) && { tactics: studied.tactics }) });
  }, [league, studied]);

  function rebuild(next: readonly ModuleId[]): void {
    setSearch(undefined);
    changeDraft(league, { builds: builds.with(place, next) });
  }

  const win = problem ? undefined : advice.answer?.win;
  return (
    <>
      <div className={styles.designer}>
        <div className={styles.portrait}>
          <BotPicture traits={{ generation, modules }} described />
          <Stack gap={4} role="group" aria-label="The Lab's advice" aria-busy={advice.pending && !problem}>
            <h3>{botNameOf({ generation, modules })}</h3>
            <p className={styles.odds}>
              <strong>{win ? describeChance(win) : "…"}</strong> <small>of bouts won against random builds</small>
            </p>
            <span className="gauge" style={{ "--share": win?.rate ?? 0 } as CSSProperties} />
            <div className={styles.tip}>
              {problem ? (
                <small role="alert">{problem}</small>
              ) : (
                <Tip advice={advice} onTake={(id) => rebuild(modules.with(moduleOf(id).slot, id))} />
              )}
            </div>
          </Stack>
        </div>
        <Stack gap={12} className={styles.parts}>
          <Row>
            <Button
              size="small"
              aria-disabled={isStudying}
              onClick={() => isStudying || setSearch({ ...question, seed: randomDraw() })}
            >
              {isStudying ? "Building…" : "Build it for me"}
            </Button>
            <Button size="small" onClick={() => rebuild(randomBuild())}>
              Randomise
            </Button>
          </Row>
          {study.error && <Note tone="bad">{study.error}</Note>}
          {league.squadSize > 1 && (
            <Tabs
              label="Bot to build"
              options={builds.map((_, value) => ({ value, label: placeName(value) }))}
              value={place}
              onChange={setPlace}
            />
          )}
          <small>One module from each row, and at most {MAX_UNIQUE_MODULES} of the violet ones.</small>
          <ModulePicker league={league} modules={modules} onChange={rebuild} />
          <Tactics league={league} closesAt={closesAt} value={tactics} />
        </Stack>
      </div>
      {children(problem ?? (isStudying ? "The Lab is still building." : lineup))}
    </>
  );
}
