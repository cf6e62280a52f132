import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import type { Address } from "viem";
import { type Cup, type CupEntry, type CupStage, type CupStageName, entryIndexOf, potOf } from "#client";
import { lookup } from "#rules";
import { useNow } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { ether } from "../ui/format.ts";
import { Facts } from "../ui/layout.tsx";
import { Avatar } from "../ui/pictures.tsx";
import { PlayerName, usePlayer, usePlayerName } from "../wallet/player.tsx";
import { Figures } from "./Lineup.tsx";
import styles from "./Poster.module.css";
import { takesPart } from "./reads.ts";
import { type Status, statusOf } from "./status.ts";
import { Trophy } from "./Trophy.tsx";
import { isChallenge } from "./words.ts";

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
      {entry ? (
        <Figures key={entry.state} lineup={entry.state === "legal" ? entry.lineup : undefined} />
      ) : (
        <span className={styles.vacant} aria-hidden />
      )}
      {entry ? <PlayerName address={entry.entrant} /> : <small>{isOffered ? "Your corner" : "Empty corner"}</small>}
    </div>
  );
}

function Picture({ cup, isInvited, champion }: PosterProps & { readonly champion: Address | undefined }): ReactNode {
  if (champion) {
    const entry = lookup(cup.entries, entryIndexOf(cup, champion) ?? -1, "entry");
    return (
      <div className={styles.podium}>
        {entry.state === "legal" && <Figures lineup={entry.lineup} />}
        <Trophy />
      </div>
    );
  }
  if (!isChallenge(cup)) {
    return (
      <div className={styles.trophy}>
        <Trophy />
        <div>
          {cup.entries.slice(0, MOST_FACES).map(({ entrant }) => (
            <Avatar key={entrant} address={entrant} size={34} />
          ))}
        </div>
      </div>
    );
  }
  return (
    <div className={styles.ring}>
      <Corner entry={cup.entries[0]} side={0} isOffered={isInvited} />
      <b aria-hidden>VS</b>
      <Corner entry={cup.entries[1]} side={1} isOffered={isInvited && cup.entries.length > 0} />
    </div>
  );
}

interface PosterProps {
  readonly cup: Cup;
  readonly stage: CupStage;
  readonly hidesChampion: boolean;
  /** The reader could take a place. */
  readonly isInvited: boolean;
  /** What to do next. */
  readonly children: ReactNode;
}

function ownEntry(cup: Cup, player: Address): CupEntry | undefined {
  return cup.entries[entryIndexOf(cup, player) ?? -1];
}

/** The button that seals an entry is far down the page, and what comes next is on the poster. */
function useReturnOnceSealed(cup: Cup): RefObject<HTMLElement | null> {
  const poster = useRef<HTMLElement>(null);
  const player = usePlayer();
  const entry = player && ownEntry(cup, player);
  const seal = entry?.state === "sealed" ? entry.seal : undefined;
  const before = useRef({ player, seal });
  useEffect(() => {
    if (seal && player === before.current.player && seal !== before.current.seal) {
      poster.current?.scrollIntoView();
      poster.current?.focus({ preventScroll: true });
    }
    before.current = { player, seal };
  }, [player, seal]);
  return poster;
}

/** On a phone the poster fills the first screen, so it must not offer a place that the reader cannot take. */
function whyShutOut({ guests }: Cup, player: Address | undefined): string {
  if (guests.length === 0 || (player && guests.includes(player)))
    return "It is joined by a link with a key, which you do not have. You can watch.";
  return `Only its guests can enter${player ? ", and this account is not one" : ". Sign in if you are one"}.`;
}

function useStatus({ cup, stage, hidesChampion, isInvited }: PosterProps): Status {
  const { deployment } = useSite();
  const now = useNow();
  const player = usePlayer();
  const starring = cup.champion ?? cup.entries[0]?.entrant;
  const name = usePlayerName(starring ?? cup.host);
  if (hidesChampion) return { headline: "The result is in", detail: "No spoilers here: see it for yourself." };
  if (cup.champion) {
    const how = cup.verdicts.length === 0 ? "No other entry was both opened and legal. " : "";
    const pot =
      potOf(cup) > 0n ? `The pot of ${ether(potOf(cup))} goes to the champion.` : "It was for the glory alone.";
    return { headline: starring === player ? "You are the champion!" : `${name} is the champion`, detail: how + pot };
  }
  const usual = statusOf(deployment, cup, stage, now);
  const isShutOut = stage.name === "entering" && !isInvited && !(player && takesPart(cup, player));
  const status = isShutOut ? { ...usual, detail: whyShutOut(cup, player) } : usual;
  if (stage.name === "sealed" && player && ownEntry(cup, player)?.state === "legal") {
    const detail = isChallenge(cup)
      ? "Yours is open. The fight follows once your rival's is, by their hand or by the clock."
      : `Yours is open. ${status.detail}`;
    return { ...status, detail };
  }
  if (stage.name !== "entering" || !isChallenge(cup) || !starring) return status;
  if (starring === player) return { ...status, headline: "Waiting for your rival" };
  if (!isInvited) return { ...status, headline: `${name} waits for a rival` };
  const detail = `${cup.format === "own-bots" ? "Pick" : "Build"} a fighter, seal it, and see whose wins. Neither of you can peek at the other's.`;
  return { ...status, headline: `${name} challenges you`, detail };
}

/** The top of a cup's page: where it stands, the time left and the pot. */
export function Poster(props: PosterProps): ReactNode {
  const { cup, stage, hidesChampion, isInvited, children } = props;
  const { headline, detail, clock } = useStatus(props);
  const poster = useReturnOnceSealed(cup);
  const champion = hidesChampion ? undefined : cup.champion;
  const step = STEP_OF[stage.name];
  const facts = {
    ...(clock && { [clock.label]: clock.reading }),
    ...(!stage.calledOff && { Pot: potOf(cup) + cup.stake > 0n ? ether(potOf(cup)) : "Glory" }),
    ...(isInvited && cup.stake > 0n && { "Your stake": ether(cup.stake) }),
    ...(!isChallenge(cup) && { Entered: `${cup.entries.length} of ${cup.places}` }),
  };
  return (
    <section
      ref={poster}
      tabIndex={-1}
      className={styles.poster}
      aria-label="Standing"
      data-stage={champion ? "crowned" : stage.name}
    >
      <Picture {...props} champion={champion} />
      <div className={styles.words}>
        <h2 aria-live="polite">{headline}</h2>
        <p>{detail}</p>
        {!champion && Object.keys(facts).length > 0 && <Facts facts={facts} />}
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
