import type { CSSProperties, ReactNode } from "react";
import { figureSvg, moduleSvg, svgDataUri } from "#art";
import { ARMOR, type ClassicEvent, type Counter, type ModuleId, moduleOf, opposite, type Side, SIDES } from "#rules";
import { counted } from "../../ui/format.ts";
import { ModuleIcon } from "../../ui/ModuleChip.tsx";
import { Actor } from "../stage/Actor.tsx";
import { Callout, Meter } from "../stage/overlays.tsx";
import { Ring } from "../stage/Stage.tsx";
import { type Beat, labelOf, openingOf, type SceneProps, type Staging } from "../staging.ts";
import styles from "./classic.module.css";

type Opening = Extract<ClassicEvent, { type: "opening" }>;

function inTurn(index: number, count: number): CSSProperties {
  return { "--order": index / count } as CSSProperties;
}

interface CountersProps {
  readonly counters: readonly Counter<ModuleId>[];
  readonly damage: number;
}

function Counters({ counters, damage }: CountersProps): ReactNode {
  return (
    <>
      <p className={styles.tally}>
        {counted(counters.length, "counter")}: <b>{damage}</b> a blow
      </p>
      <ul className={styles.counters} data-crowded={counters.length > 4}>
        {counters.map(([mine, yours], index) => (
          <li key={index} style={inTurn(index, counters.length)} data-unique={moduleOf(mine).unique}>
            <ModuleIcon id={mine} />
            <span>{moduleOf(mine).name}</span>
            <i />
            <span>{moduleOf(yours).name}</span>
            <ModuleIcon id={yours} />
          </li>
        ))}
      </ul>
    </>
  );
}

interface DuelProps extends SceneProps {
  readonly opening: Opening;
  readonly event: ClassicEvent;
}

function Duel({ opening, event, sides, cue, winner }: DuelProps): ReactNode {
  const round = winner === undefined && event.type === "round" ? event : undefined;
  const actor = (side: Side): ReactNode => {
    const countered = opening.counters[opposite(side)].length;
    return (
      <Actor
        svg={figureSvg(sides[side].squad[0])}
        cue={cue}
        action={winner === side ? "cheer" : round ? "lunge" : event === opening ? "enter" : undefined}
        reaction={round && (countered > 0 ? "critical" : "hit")}
        down={event.armor[side] <= 0 && winner !== side}
      >
        {round && (
          <Callout tone={countered > 0 ? "critical" : "damage"} caption={countered > 0 ? "Countered" : undefined}>
            −{round.damage[opposite(side)]}
          </Callout>
        )}
      </Actor>
    );
  };
  return (
    <Ring actor={actor}>
      <p className={styles.round}>{event.type === "round" ? event.round : "VS"}</p>
      {SIDES.map((side) => (
        <div key={side} className={styles.half} data-side={side}>
          <div className={styles.armor}>
            <Meter label={labelOf(sides[side].squad[0])} value={event.armor[side]} full={ARMOR} />
          </div>
          <Counters counters={opening.counters[side]} damage={opening.damage[side]} />
          {round &&
            opening.counters[side].map(([mine], index, { length }) => (
              <img
                key={`${cue} ${index}`}
                className={styles.thrown}
                style={inTurn(index, length)}
                src={svgDataUri(moduleSvg(mine))}
                alt=""
              />
            ))}
        </div>
      ))}
    </Ring>
  );
}

export const stageClassic: Staging<ClassicEvent> = (log) => {
  const opening = openingOf(log);
  return log.map((event): Beat<ClassicEvent> => ({
    duration: event === opening ? 2800 : 1200,
    events: [event],
    scene: (props) => <Duel opening={opening} event={event} {...props} />,
  }));
};
