import type { ReactNode } from "react";
import { describeEffect, lookup, type Side, type WarEvent } from "#rules";
import { Banner } from "../stage/Banner.tsx";
import { nameOf, opposite, type SceneProps, SIDES } from "../staging.ts";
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

export function Battlefield({ opening, event, history, sides, cue, winner }: BattlefieldProps): ReactNode {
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
