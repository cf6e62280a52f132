import type { ReactNode } from "react";
import { figureSvg } from "#art";
import {
  botNameOf,
  describeEffect,
  isWild,
  lookup,
  opposite,
  type Side,
  SIDES,
  type UnitRound,
  type WarEvent,
} from "#rules";
import { placeName } from "../../ui/format.ts";
import { type Action, Actor } from "../stage/Actor.tsx";
import { Banner, Callout, Meter } from "../stage/overlays.tsx";
import { type Beat, numberOf, openingOf, type SceneProps, type Staging, titleOf, wholePoints } from "../staging.ts";
import styles from "./war.module.css";

type Opening = Extract<WarEvent, { type: "opening" }>;
type Round = Extract<WarEvent, { type: "round" }>;
type Fired = Extract<WarEvent, { reached: unknown }>;

/** Where side 0's center and wings stand, in percent of the stage. */
const POSTS = [
  { x: 35, y: 54 },
  { x: 15, y: 31 },
  { x: 15, y: 74 },
];

function postOf(side: Side, place: number): { x: number; y: number } {
  const { x, y } = lookup(POSTS, place, "place");
  return { x: side === 0 ? x : 100 - x, y };
}

function reaches(event: WarEvent, side: Side, place: number): event is Fired {
  if (event.type !== "ability" && event.type !== "combo") return false;
  return (
    (event.ability.type === "degrade" ? opposite(event.side) : event.side) === side && event.reached.includes(place)
  );
}

function actionIn(event: WarEvent, side: Side, place: number): Action | undefined {
  switch (event.type) {
    case "opening":
      return "enter";
    case "ability":
      return event.side === side && event.unit === place ? "cast" : undefined;
    case "combo":
      return event.side === side ? "cast" : undefined;
    case "round":
      return event.units[side][place]?.target === null ? undefined : "fire";
    default:
      return undefined;
  }
}

function HitsCallout({ hitsTaken, overwhelmed, organisation }: UnitRound): ReactNode {
  const caption = organisation <= 0 ? "Broken" : overwhelmed ? "Overwhelmed" : undefined;
  return (
    <Callout tone={overwhelmed ? "critical" : "damage"} caption={caption}>
      −{wholePoints(hitsTaken)}
    </Callout>
  );
}

interface BattlefieldProps extends SceneProps {
  readonly opening: Opening;
  readonly event: WarEvent;
  /** The log up to and with `event`. */
  readonly history: readonly WarEvent[];
}

function WarUnit({
  side,
  place,
  ...scene
}: BattlefieldProps & { readonly side: Side; readonly place: number }): ReactNode {
  const { opening, event, history, sides, cue, winner } = scene;
  const bot = lookup(sides[side].squad, place, "unit");
  const full = lookup(opening.units[side], place, "unit").organisation;
  const report = history.findLast((past) => past.type === "round")?.units[side][place];
  const organisation = report?.organisation ?? full;
  const struck = event.type === "round" && report?.hitsTaken ? report : undefined;
  const effects = history.filter((past) => reaches(past, side, place));
  const { x, y } = postOf(side, place);
  return (
    <div className={styles.unit} style={{ left: `${x}%`, top: `${y}%` }}>
      <Actor
        svg={figureSvg(bot)}
        cue={cue}
        action={winner === side && organisation > 0 ? "cheer" : actionIn(event, side, place)}
        reaction={struck && (struck.overwhelmed ? "critical" : "hit")}
        down={organisation <= 0}
      >
        {struck && <HitsCallout {...struck} />}
        {event.type === "surprise" && event.surprised === side && <Callout tone="critical">!?</Callout>}
        {reaches(event, side, place) && (
          <Callout tone={event.side === side ? "good" : "note"}>{event.side === side ? "Boosted" : "Weakened"}</Callout>
        )}
      </Actor>
      <div className={styles.organisation}>
        <Meter
          label={isWild(bot) ? "Wild" : numberOf(bot) || placeName(place)}
          value={wholePoints(organisation)}
          full={wholePoints(full)}
        />
        <p>{botNameOf(bot)}</p>
      </div>
      <ul className={styles.effects}>
        {effects.map((effect, index) => (
          <li key={index} data-harmful={effect.side !== side} title={effect.ability.name} />
        ))}
      </ul>
    </div>
  );
}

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
      return <Banner side={event.attacker} title={`${titleOf(sides[event.attacker])} attacks`} />;
    case "ability":
      return <Banner side={event.side} title={event.ability.name} detail={describeEffect(event.ability)} />;
    case "combo":
      return <Banner side={event.side} title={`Combo: ${event.ability.name}`} detail={describeEffect(event.ability)} />;
    case "surprise":
      return <Banner title="Surprise!" detail={`${titleOf(sides[event.surprised])} is caught off guard`} />;
    case "ready":
      return <Banner title="Fight!" />;
    case "round":
      return event.breakthrough !== null && <Banner side={event.breakthrough} title="Breakthrough!" />;
    case "end":
      return null;
  }
}

function Battlefield(scene: BattlefieldProps): ReactNode {
  const { opening, event, history, sides, cue } = scene;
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
          {sides[side].squad.map((_, place) => (
            <WarUnit key={place} {...scene} side={side} place={place} />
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
  const opening = openingOf(log);
  return log.map((event, index): Beat<WarEvent> => ({
    duration: DURATIONS[event.type],
    events: [event],
    scene: (props) => <Battlefield opening={opening} event={event} history={log.slice(0, index + 1)} {...props} />,
  }));
};
