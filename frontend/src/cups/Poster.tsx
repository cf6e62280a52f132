import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import type { Address } from "viem";
import { type CupEntry, type CupStageName, entryOf, potOf } from "#client";
import crate from "../replay/scenery/crate.svg";
import { ether } from "../ui/format.ts";
import { bringToTop, Facts, Row } from "../ui/layout.tsx";
import { Avatar, Figures } from "../ui/pictures.tsx";
import { PlayerName, usePlayerName } from "../wallet/player.tsx";
import styles from "./Poster.module.css";
import { starOf, statusOf } from "./status.ts";
import { Trophy } from "./Trophy.tsx";
import { useVisit } from "./visit.ts";
import { isChallenge } from "./words.ts";

const NO_SPOILERS = {
  headline: "The result is in",
  detail: "No spoilers here: see it for yourself.",
  clock: undefined,
};
const MOST_FACES = 16;
const STEPS = ["Enter", "Open", "Draw", "Fight"];
const STEP_OF: Partial<Record<CupStageName, number>> = { entering: 0, sealed: 1, opening: 1, drawing: 2, judging: 3 };

interface CornerProps {
  readonly entry: CupEntry | undefined;
  readonly side: number;
  /** The reader could take it. */
  readonly isOffered: boolean;
}

function Corner({ entry, side, isOffered }: CornerProps): ReactNode {
  return (
    <div className={styles.corner} data-side={side} data-state={entry?.state}>
      {entry?.state === "legal" ? (
        <Figures squad={entry.lineup.squad} />
      ) : entry ? (
        <img src={crate} alt="" />
      ) : (
        <span className={styles.vacant} aria-hidden />
      )}
      {entry ? <PlayerName address={entry.entrant} /> : <small>{isOffered ? "Your corner" : "Empty corner"}</small>}
    </div>
  );
}

function Picture({ champion }: { readonly champion: Address | undefined }): ReactNode {
  const { cup, mayEnter } = useVisit();
  if (champion) {
    const entry = entryOf(cup, champion);
    return (
      <div className={styles.podium}>
        {entry?.state === "legal" && <Figures squad={entry.lineup.squad} />}
        <Trophy />
      </div>
    );
  }
  if (!isChallenge(cup)) {
    return (
      <div className={styles.trophy}>
        <Trophy />
        <Row gap={0} justify="center">
          {cup.entries.slice(0, MOST_FACES).map(({ entrant }) => (
            <Avatar key={entrant} address={entrant} size={34} />
          ))}
        </Row>
      </div>
    );
  }
  return (
    <div className={styles.ring}>
      <Corner entry={cup.entries[0]} side={0} isOffered={mayEnter} />
      <b aria-hidden>VS</b>
      <Corner entry={cup.entries[1]} side={1} isOffered={mayEnter && cup.entries.length > 0} />
    </div>
  );
}

/** The button that seals an entry is far down the page, and what comes next is on the poster. */
function useReturnOnceSealed(): RefObject<HTMLElement | null> {
  const poster = useRef<HTMLElement>(null);
  const { player, entry } = useVisit();
  const seal = entry?.state === "sealed" ? entry.seal : undefined;
  const before = useRef({ player, seal });
  useEffect(() => {
    if (seal && player === before.current.player && seal !== before.current.seal) bringToTop(poster.current);
    before.current = { player, seal };
  }, [player, seal]);
  return poster;
}

/** The top of a cup's page: where it stands, the time left and the pot. The children say what to do next. */
export function Poster({ children }: { readonly children: ReactNode }): ReactNode {
  const visit = useVisit();
  const { cup, stage, hidesChampion, mayEnter } = visit;
  const starName = usePlayerName(starOf(cup) ?? cup.host);
  const { headline, detail, clock } = hidesChampion ? NO_SPOILERS : statusOf(visit, starName);
  const poster = useReturnOnceSealed();
  const champion = hidesChampion ? undefined : cup.champion;
  const step = STEP_OF[stage.name];
  const facts = {
    ...(clock && { [clock.label]: clock.reading }),
    Pot: !stage.calledOff && (potOf(cup) + cup.stake > 0n ? ether(potOf(cup)) : "Glory"),
    "Your stake": mayEnter && cup.stake > 0n && ether(cup.stake),
    Entered: !isChallenge(cup) && `${cup.entries.length} of ${cup.places}`,
  };
  return (
    <section
      ref={poster}
      tabIndex={-1}
      className={styles.poster}
      aria-label="Standing"
      data-stage={champion ? "crowned" : stage.name}
    >
      <Picture champion={champion} />
      <div className={styles.words}>
        <h2 aria-live="polite">{headline}</h2>
        <p>{detail}</p>
        {!champion && <Facts facts={facts} />}
        {children}
        {step !== undefined && (
          <ol className={styles.steps} aria-label="Steps">
            {STEPS.map((name, index) => (
              <li key={name} aria-current={index === step ? "step" : undefined} data-done={index < step}>
                {name}
              </li>
            ))}
          </ol>
        )}
      </div>
    </section>
  );
}
