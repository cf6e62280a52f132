import { type ReactNode, useMemo } from "react";
import { type Cup, cupProblems, type ReplayableFight, unknownCodeWarning } from "#client";
import { type BattleInputs, CUP_AGE_DAYS, cupEntryAt, type Entrant, type League, lookup } from "#rules";
import { useCodeReport } from "../chain/code.ts";
import { labLink } from "../odds/links.ts";
import { weeksFrom } from "../odds/weeks.ts";
import Replay from "../replay/Replay.tsx";
import { fieldedBy } from "../replay/staging.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { bringToTop, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { usePlayer, usePlayerName } from "../wallet/player.tsx";
import styles from "./Cup.module.css";
import { markWatched } from "./memory.ts";
import { isChallenge } from "./words.ts";

/** Plays the cup again in this browser, and holds the chain's record against that. It names no winner. */
export function Check({ cup }: { readonly cup: Cup }): ReactNode {
  const code = useCodeReport();
  const problems = useMemo(() => cupProblems(cup), [cup]);
  const problem = (code && unknownCodeWarning(code)) || problems[0];
  if (problem) {
    return (
      <Note tone="bad">
        <strong>Not verified.</strong> {problem}
      </Note>
    );
  }
  if (cup.verdicts.length === 0) return null;
  if (!code) return <Note>Checking the result…</Note>;
  return (
    <Note tone="good">
      <strong>✓ Verified</strong> in your browser, from drand round {cup.seedRound}: the draw, and every fight that is
      judged.
    </Note>
  );
}

interface FightProps {
  readonly cup: Cup;
  readonly league: League;
  readonly fight: ReplayableFight;
  readonly round: string;
  readonly isWatched: boolean;
  /** The next fight that has not been watched. */
  readonly next: number | undefined;
  readonly onWatch: (fight: number | undefined) => void;
}

/** One fight in the replay, with its fighters called by their players' names. */
export function Fight({ cup, league, fight, round, isWatched, next, onWatch }: FightProps): ReactNode {
  const player = usePlayer();
  const entrantAt = (place: number) => lookup(cup.entries, cupEntryAt(fight, place), "entry").entrant;
  const a = usePlayerName(entrantAt(0));
  const b = usePlayerName(entrantAt(1));
  const c = usePlayerName(entrantAt(2));
  const d = usePlayerName(entrantAt(3));
  const { inputs } = fight;
  const battle = useMemo((): BattleInputs => {
    const [first, second, third, fourth] = inputs.entrants;
    return {
      ...inputs,
      entrants: [fieldedBy(first, a), fieldedBy(second, b), fieldedBy(third, c), fieldedBy(fourth, d)],
    };
  }, [inputs, a, b, c, d]);

  const cornerOf = ({ squad, tactics }: Entrant) => ({
    squad: squad.map((bot) => ({ bot })),
    tactics: league.tacticsCount > 1 ? tactics : undefined,
  });
  const week = weeksFrom(league, cup.closesAt)[0];
  const inLab = `${labLink(league, inputs.entrants.map(cornerOf))}&days=${CUP_AGE_DAYS}${week ? `&week=${encodeURIComponent(week.name)}` : ""}`;
  const close = (
    <Button size="small" onClick={() => onWatch(undefined)}>
      Close the fight
    </Button>
  );
  return (
    <div ref={bringToTop} tabIndex={-1} className={styles.fight}>
      <header>
        <h2>{isChallenge(cup) ? "Best of three" : `${round}: fight ${fight.index + 1}`}</h2>
        {isWatched && next !== undefined ? (
          <Button size="small" tone="primary" onClick={() => onWatch(next)}>
            Next fight
          </Button>
        ) : (
          close
        )}
      </header>
      <Replay
        league={league}
        battle={battle}
        seed={fight.seed}
        tags={battle.entrants.map((_, place) => (entrantAt(place) === player ? "You" : undefined))}
        isDuel={fight.entries.length === 2}
        honor={round === "Final" ? "Champion" : "Goes through"}
        onEnd={() => markWatched(cup, [fight.index])}
      />
      {isWatched && (
        <Row>
          {next !== undefined && close}
          <ButtonLink size="small" href={inLab}>
            Study it in the Lab
          </ButtonLink>
        </Row>
      )}
    </div>
  );
}
