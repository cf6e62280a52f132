import type { CSSProperties, ReactNode } from "react";
import { figureSvg, machineSvg } from "#art";
import { type Fighter, type GauntletEvent, type GauntletRun, machineNameOf, type Side, SIDES, THOUSAND } from "#rules";
import { describeTactics } from "../../ui/format.ts";
import { MachinePicture } from "../../ui/MachinePicture.tsx";
import { type Action, Actor } from "../stage/Actor.tsx";
import { Callout, Meter } from "../stage/overlays.tsx";
import { type Beat, labelOf, openingOf, type Staging } from "../staging.ts";
import styles from "./gauntlet.module.css";

type Opening = Extract<GauntletEvent, { type: "opening" }>;
type Move = Extract<GauntletEvent, { stage: number }>;
type Turn = readonly Move[];
type Blow = Extract<Move, { blow: unknown }>;

function blowIn(turn: Turn, type: Blow["type"]): Blow | undefined {
  return turn.find((move): move is Blow => move.type === type);
}

function BlowCallout({ blow, damage, fading }: Blow & { readonly fading?: boolean }): ReactNode {
  if (damage === 0)
    return (
      <Callout tone="note" fading={fading}>
        {blow === "dodged" ? "Dodged" : "Blocked"}
      </Callout>
    );
  return (
    <Callout
      tone={blow === "hit" ? "damage" : "critical"}
      caption={blow === "hit" ? undefined : "Critical"}
      fading={fading}
    >
      −{damage}
    </Callout>
  );
}

/** What the bot does with its half of a turn, and the words for it. */
function performanceOf(move: Move | undefined): { action?: Action; callout?: ReactNode } {
  switch (move?.type) {
    case "attack":
      return { action: "lunge" };
    case "defend":
      return { action: "guard", callout: <Callout tone="good">Defends +{move.healed}</Callout> };
    case "cornered":
      return { callout: <Callout tone="note">No escape</Callout> };
    case "end":
      return {
        action: "flee",
        callout: <Callout tone="note">{move.outcome === "fled" ? "Flees" : "Withdraws"}</Callout>,
      };
    default:
      return {};
  }
}

function Progress({ opening, moves }: { readonly opening: Opening; readonly moves: readonly Move[] }): ReactNode {
  return (
    <ol className={styles.progress}>
      {opening.line.map((machine, stage) => {
        const latest = moves.findLast((move) => move.stage === stage);
        return (
          <li key={stage} data-state={latest?.type === "end" ? latest.outcome : latest && "fighting"}>
            <MachinePicture machine={machine} />
          </li>
        );
      })}
    </ol>
  );
}

function Briefing({ opening, side }: { readonly opening: Opening; readonly side: Side }): ReactNode {
  const { tactics, coefficient } = opening.runners[side];
  const [flees, defends] = describeTactics(tactics);
  return (
    <p className={styles.card}>
      <strong>Day {opening.days}</strong>
      <span>Machines strike × {coefficient / THOUSAND}</span>
      <span>{flees}</span>
      <span>{defends}</span>
    </p>
  );
}

function Debriefing({ health, destroyed, dealt }: GauntletRun): ReactNode {
  return (
    <p className={styles.card}>
      <strong>{health > 0 ? "Survived" : "Wrecked"}</strong>
      <span>{destroyed} destroyed</span>
      <span>{health > 0 ? `${health} health left` : `${dealt} damage dealt`}</span>
    </p>
  );
}

interface MachineProps {
  readonly turn: Turn;
  readonly now: Move;
  /** Its health as it appeared. */
  readonly full: number;
  readonly cue: number;
}

function Machine({ turn, now, full, cue }: MachineProps): ReactNode {
  const attack = blowIn(turn, "attack");
  return (
    <div className={styles.wild}>
      <div className={styles.health}>
        <Meter label={machineNameOf(now.machine)} value={now.enemyHealth} full={full} />
      </div>
      <div className={styles.mark}>
        <Actor
          svg={machineSvg(now.machine)}
          cue={cue}
          unturned
          turn="second"
          action={now.type === "appear" ? "enter" : blowIn(turn, "strike") && "lunge"}
          reaction={attack?.blow}
          down={now.enemyHealth === 0}
        >
          {attack && <BlowCallout {...attack} />}
        </Actor>
      </div>
    </div>
  );
}

interface RunLaneProps {
  readonly side: Side;
  readonly bot: Fighter;
  readonly opening: Opening;
  /** Those played so far. The last is on show, unless the run has finished. */
  readonly turns: readonly Turn[];
  readonly finish: GauntletRun | undefined;
  readonly cue: number;
  readonly won: boolean;
}

/** One bot's run along the line. */
function RunLane({ side, bot, opening, turns, finish, cue, won }: RunLaneProps): ReactNode {
  const moves = turns.flat();
  const now = moves.at(-1);
  const arrival = moves.findLast(({ type }) => type === "appear");
  const turn = finish ? [] : (turns.at(-1) ?? []);
  const full = opening.runners[side].bot.health;
  const strike = blowIn(turn, "strike");
  const earlierStrike = blowIn(turns.at(-2) ?? [], "strike");
  const { action, callout } = performanceOf(turn[0]);
  return (
    <div className={styles.lane} data-side={side} style={{ "--stage": now?.stage ?? 0 } as CSSProperties}>
      <Progress opening={opening} moves={moves} />
      <div className={styles.runner}>
        <div className={styles.health}>
          <Meter label={labelOf(bot)} value={now?.health ?? full} full={full} />
        </div>
        <div className={styles.mark}>
          <Actor
            svg={figureSvg(bot)}
            cue={cue}
            turn="first"
            action={won ? "cheer" : now ? action : "enter"}
            reaction={strike?.blow}
            down={now?.health === 0 && !won}
          >
            {callout ?? (earlierStrike && !finish && <BlowCallout {...earlierStrike} fading />)}
            {strike && <BlowCallout {...strike} />}
          </Actor>
        </div>
      </div>
      {!now && <Briefing opening={opening} side={side} />}
      {now && arrival && !finish && (
        <Machine key={now.stage} turn={turn} now={now} full={arrival.enemyHealth} cue={cue} />
      )}
      {finish && <Debriefing {...finish} />}
    </div>
  );
}

/** A turn holds the bot's move and the machine's answer, or an arrival, or a flight. */
function turnsOf(log: readonly GauntletEvent[], side: Side): Turn[] {
  const turns: Move[][] = [];
  for (const event of log) {
    if (event.type === "opening" || event.type === "finish" || event.side !== side) continue;
    const answers = event.type === "strike" || (event.type === "end" && ["destroyed", "fell"].includes(event.outcome));
    if (answers) turns.at(-1)?.push(event);
    else turns.push([event]);
  }
  return turns;
}

/** The log tells one run after the other. They are played side by side, a turn of each in every beat. */
export const stageGauntlet: Staging<GauntletEvent> = (log) => {
  const opening = openingOf(log);
  const turns = [turnsOf(log, 0), turnsOf(log, 1)] as const;
  const finishes = log.filter((event) => event.type === "finish");

  const beatAfter = (played: number): Beat<GauntletEvent> => {
    const finishOf = (side: Side) => finishes.find((finish) => finish.side === side && played > turns[side].length);
    const newEventsOf = (side: Side): readonly GauntletEvent[] =>
      turns[side][played - 1] ?? finishes.filter((finish) => finish.side === side && played === turns[side].length + 1);
    return {
      duration: played === 0 ? 2000 : 650,
      events: played === 0 ? [opening] : SIDES.flatMap(newEventsOf),
      scene: ({ sides, cue, winner }) => (
        <div className={styles.lanes}>
          {SIDES.map((side) => (
            <RunLane
              key={side}
              side={side}
              bot={sides[side].squad[0]}
              opening={opening}
              turns={turns[side].slice(0, played)}
              finish={finishOf(side)}
              cue={cue}
              won={winner === side}
            />
          ))}
        </div>
      ),
    };
  };
  return Array.from({ length: Math.max(turns[0].length, turns[1].length) + 2 }, (_, played) => beatAfter(played));
};
