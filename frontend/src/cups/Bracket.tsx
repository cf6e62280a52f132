import { type ReactNode, useMemo } from "react";
import { lookup } from "#rules";
import { Button } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Bracket.module.css";
import { markWatched } from "./memory.ts";
import { roundsOf, type ShownFight, type ShownRound, type Slot } from "./rounds.ts";
import { useVisit } from "./visit.ts";

function Seat({ slot, winner }: { readonly slot: Slot; readonly winner: number | undefined }): ReactNode {
  const { cup } = useVisit();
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

function Fight({ fight }: { readonly fight: ShownFight }): ReactNode {
  const { index, slots, winner } = fight;
  const { cup, player, fight: playing, watch } = useVisit();
  const isOwn = slots.some(({ entry }) => entry !== undefined && cup.entries[entry]?.entrant === player);
  const verb = winner === undefined ? "Watch" : "Replay";
  return (
    <li className={styles.fight} data-own={isOwn} aria-current={index === playing?.index || undefined}>
      <header>
        <small>
          Fight {index + 1} · {slots.length === 2 ? "best of three" : "battle of four"}
        </small>
        {isWatchable(fight) && (
          <Button
            size="small"
            tone={isOwn && winner === undefined ? "primary" : "plain"}
            aria-label={`${verb} fight ${index + 1}`}
            onClick={() => watch(index)}
          >
            {verb}
          </Button>
        )}
        {!fight.isJudged && <small>Not judged yet</small>}
      </header>
      <ul>
        {slots.map((slot, place) => (
          <Seat key={place} slot={slot} winner={winner} />
        ))}
      </ul>
    </li>
  );
}

function Round({ round }: { readonly round: ShownRound }): ReactNode {
  const { cup } = useVisit();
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
          <Fight key={fight.index} fight={fight} />
        ))}
      </ol>
      {round.byes.length > 0 && <small>{`The draw gave the other ${round.byes.length} a bye.`}</small>}
    </li>
  );
}

/** The rounds side by side. A result shows once its fight is watched, or its round revealed. */
export function Bracket(): ReactNode {
  const { cup, watched } = useVisit();
  const rounds = useMemo(() => roundsOf(cup, watched), [cup, watched]);
  const hidesAny = rounds.some(({ fights }) => fights.some(({ winner }) => winner === undefined));
  return (
    <Panel title="The bracket" aside={hidesAny && <small>Results stay hidden until you watch or reveal them</small>}>
      <ol className={styles.rounds}>
        {rounds.map((round) => (
          <Round key={round.name} round={round} />
        ))}
      </ol>
    </Panel>
  );
}
