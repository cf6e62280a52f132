import type { ReactNode } from "react";
import type { Cup } from "#client";
import { lookup } from "#rules";
import { Button } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import styles from "./Bracket.module.css";
import { markWatched } from "./memory.ts";
import type { ShownFight, ShownRound, Slot } from "./rounds.ts";

interface BracketProps {
  readonly cup: Cup;
  readonly rounds: readonly ShownRound[];
  /** The fight that is playing. */
  readonly current: number | undefined;
  readonly onWatch: (fight: number) => void;
}

function Seat({
  cup,
  slot,
  winner,
}: {
  readonly cup: Cup;
  readonly slot: Slot;
  readonly winner?: number | undefined;
}): ReactNode {
  if (slot.entry === undefined) {
    return (
      <li className={styles.seat}>
        <span className={styles.unknown} aria-hidden />
        <small>Winner of fight {(slot.from ?? 0) + 1}</small>
      </li>
    );
  }
  const entry = lookup(cup.entries, slot.entry, "entry");
  const result = winner === undefined ? undefined : winner === slot.entry ? "won" : "lost";
  return (
    <li className={styles.seat} data-result={result}>
      {entry.state === "legal" && <BotPicture traits={lookup(entry.lineup.squad, 0, "center")} size={34} />}
      <PlayerName address={entry.entrant} picture={false} />
      {result && <b className={result === "lost" ? "visually-hidden" : undefined}>{result}</b>}
    </li>
  );
}

function isWatchable({ isJudged, slots }: ShownFight): boolean {
  return isJudged && slots.every(({ entry }) => entry !== undefined);
}

function Fight({ cup, current, onWatch, fight }: BracketProps & { readonly fight: ShownFight }): ReactNode {
  const { index, slots, winner } = fight;
  const player = usePlayer();
  const isOwn = slots.some(({ entry }) => entry !== undefined && cup.entries[entry]?.entrant === player);
  const verb = winner === undefined ? "Watch" : "Replay";
  return (
    <li className={styles.fight} data-own={isOwn} aria-current={index === current || undefined}>
      <header>
        <small>
          Fight {index + 1} · {slots.length === 2 ? "best of three" : "battle of four"}
        </small>
        {isWatchable(fight) && (
          <Button
            size="small"
            tone={isOwn && winner === undefined ? "primary" : "plain"}
            aria-label={`${verb} fight ${index + 1}`}
            onClick={() => onWatch(index)}
          >
            {verb}
          </Button>
        )}
        {!fight.isJudged && <small>Not judged yet</small>}
      </header>
      <ul>
        {slots.map((slot, place) => (
          <Seat key={place} cup={cup} slot={slot} winner={winner} />
        ))}
      </ul>
    </li>
  );
}

function Round({ round, ...props }: BracketProps & { readonly round: ShownRound }): ReactNode {
  const { cup } = props;
  const unseen = round.fights
    .filter((fight) => isWatchable(fight) && fight.winner === undefined)
    .map(({ index }) => index);
  return (
    <li className={styles.round}>
      <header>
        <h3>{round.name}</h3>
        {unseen.length > 0 && (
          <Button
            size="small"
            aria-label={`Reveal the results: ${round.name}`}
            onClick={() => markWatched(cup, unseen)}
          >
            Reveal
          </Button>
        )}
      </header>
      <ol>
        {round.fights.map((fight) => (
          <Fight key={fight.index} {...props} fight={fight} />
        ))}
      </ol>
      {round.byes.length > 0 && <small>{`The draw gave the other ${round.byes.length} a bye.`}</small>}
    </li>
  );
}

/** The rounds side by side. A result shows once its fight is watched, or its round revealed. */
export function Bracket(props: BracketProps): ReactNode {
  const hidesAny = props.rounds.some(({ fights }) => fights.some(({ winner }) => winner === undefined));
  return (
    <Panel title="The bracket" aside={hidesAny && <small>Results stay hidden until you watch or reveal them</small>}>
      <ol className={styles.rounds}>
        {props.rounds.map((round) => (
          <Round key={round.name} {...props} round={round} />
        ))}
      </ol>
    </Panel>
  );
}
