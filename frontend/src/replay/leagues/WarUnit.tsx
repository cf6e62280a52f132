import type { ReactNode } from "react";
import { figureSvg } from "#art";
import { type Fighter, lookup, type Side, type UnitRound, WAR_ONE, type WarEvent } from "#rules";
import { type Action, Actor } from "../stage/Actor.tsx";
import { Callout, Meter } from "../stage/overlays.tsx";
import { opposite } from "../staging.ts";
import styles from "./war.module.css";

export type Opening = Extract<WarEvent, { type: "opening" }>;
export type Round = Extract<WarEvent, { type: "round" }>;
type Fired = Extract<WarEvent, { reached: unknown }>;

/** Where side 0's center and wings stand, in percent of the stage. */
const POSTS = [
  { x: 34, y: 56 },
  { x: 14, y: 35 },
  { x: 14, y: 78 },
];

export function postOf(side: Side, place: number): { x: number; y: number } {
  const { x, y } = lookup(POSTS, place, "place");
  return { x: side === 0 ? x : 100 - x, y };
}

/** Up, so that a unit which can still fight never shows 0. */
function wholePoints(thousandths: number): number {
  return Math.ceil(thousandths / WAR_ONE);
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

interface WarUnitProps {
  readonly bot: Fighter;
  readonly side: Side;
  readonly place: number;
  /** Its organisation at the opening. */
  readonly full: number;
  readonly event: WarEvent;
  readonly history: readonly WarEvent[];
  readonly cue: number;
  readonly won: boolean;
}

export function WarUnit({ bot, side, place, full, event, history, cue, won }: WarUnitProps): ReactNode {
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
        action={won && organisation > 0 ? "cheer" : actionIn(event, side, place)}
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
        <Meter label={`#${bot.id}`} value={Math.max(wholePoints(organisation), 0)} full={wholePoints(full)} />
      </div>
      <ul className={styles.effects}>
        {effects.map((effect, index) => (
          <li key={index} data-harmful={effect.side !== side} title={effect.ability.name} />
        ))}
      </ul>
    </div>
  );
}
