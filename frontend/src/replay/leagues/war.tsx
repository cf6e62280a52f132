import type { ReactNode } from "react";
import { describeEffect, lookup, type Side, type WarEvent } from "#rules";
import { Banner } from "../stage/overlays.tsx";
import { type Beat, nameOf, opposite, type SceneProps, SIDES, type Staging } from "../staging.ts";
import styles from "./war.module.css";
import { type Opening, postOf, type Round, WarUnit } from "./WarUnit.tsx";

/** A line from each unit to its target. */
function Volley({ units }: Round): ReactNode {
  const linesOf = (side: Side): ReactNode[] =>
    units[side].map(({ target }, place) => {
      if (target === null) return null;
      const from = postOf(side, place);
      const to = postOf(opposite(side), target);
      // Two units that aim at each other would share one line.
      const offset = side === 0 ? -1.5 : 1.5;
      const ends = { x1: `${from.x}%`, y1: `${from.y + offset}%`, x2: `${to.x}%`, y2: `${to.y + offset}%` };
      return (
        <g key={`${side} ${place}`} data-side={side}>
          <line {...ends} className={styles.aim} />
          <line {...ends} className={styles.shot} pathLength={100} />
        </g>
      );
    });
  return <svg className={styles.volley}>{SIDES.flatMap(linesOf)}</svg>;
}

function Announcement({ event, sides }: Pick<SceneProps, "sides"> & { readonly event: WarEvent }): ReactNode {
  switch (event.type) {
    case "opening":
      return <Banner side={event.attacker} title={`${nameOf(sides[event.attacker])} attacks`} />;
    case "ability":
      return <Banner side={event.side} title={event.ability.name} detail={describeEffect(event.ability)} />;
    case "combo":
      return <Banner side={event.side} title={`Combo: ${event.ability.name}`} detail={describeEffect(event.ability)} />;
    case "surprise":
      return <Banner title="Surprise!" detail={`${nameOf(sides[event.surprised])} is caught off guard`} />;
    case "ready":
      return <Banner title="Fight!" />;
    case "round":
      return event.breakthrough !== null && <Banner side={event.breakthrough} title="Breakthrough!" />;
    case "end":
      return null;
  }
}

interface BattlefieldProps extends SceneProps {
  readonly opening: Opening;
  readonly event: WarEvent;
  /** The log up to and with `event`. */
  readonly history: readonly WarEvent[];
}

function Battlefield({ opening, event, history, sides, cue, winner }: BattlefieldProps): ReactNode {
  const { attacker, ground, weather, river } = opening;
  const round = history.findLast((past) => past.type === "round");
  const conditions = [ground.name, weather.name, river && "river", round && `round ${round.round}`];
  return (
    <div className={styles.field} data-ground={ground.name} data-weather={weather.name}>
      {river && <div className={styles.river} />}
      {event.type === "round" && <Volley key={`volley ${cue}`} {...event} />}
      {SIDES.map((side) => (
        <div key={side} data-side={side}>
          <p className={styles.role}>
            {event.type === "round" && event.encircled === side
              ? "Encircled"
              : side === attacker
                ? "Attacker"
                : "Defender"}
          </p>
          {sides[side].squad.map((bot, place) => (
            <WarUnit
              key={place}
              {...{ bot, side, place, event, history, cue }}
              full={lookup(opening.units[side], place, "unit").organisation}
              won={winner === side}
            />
          ))}
        </div>
      ))}
      <p className={styles.conditions}>{conditions.filter(Boolean).join(" · ")}</p>
      <Announcement key={cue} event={event} sides={sides} />
    </div>
  );
}

const DURATIONS: Record<WarEvent["type"], number> = {
  opening: 1700,
  ability: 1100,
  combo: 1300,
  surprise: 1200,
  ready: 600,
  round: 900,
  end: 400,
};

export const stageWar: Staging<WarEvent> = (log) => {
  const [opening] = log;
  if (opening?.type !== "opening") throw new TypeError("A War log begins with its opening.");
  return log.map((event, index): Beat<WarEvent> => ({
    duration: DURATIONS[event.type],
    events: [event],
    scene: (props) => <Battlefield opening={opening} event={event} history={log.slice(0, index + 1)} {...props} />,
  }));
};
