import { type ReactNode, useMemo } from "react";
import { cupProblems, type ReplayableFight } from "#client";
import { type BattleInputs, CUP_AGE_DAYS, cupEntryAt, type League, lookup } from "#rules";
import { Verification } from "../chain/Verification.tsx";
import { labLink } from "../odds/links.ts";
import { weeksFrom } from "../odds/weeks.ts";
import { Replay } from "../replay/Replay.tsx";
import { fieldedBy } from "../replay/staging.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { bringToTop, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { usePlayerName } from "../wallet/player.tsx";
import styles from "./Cup.module.css";
import { markWatched } from "./memory.ts";
import { nextFightOf, roundsOf } from "./rounds.ts";
import { useVisit } from "./visit.ts";
import { isChallenge } from "./words.ts";

/** Plays the cup again in this browser, and holds the chain's record against that. It names no winner. */
export function Check(): ReactNode {
  const { cup } = useVisit();
  const [problem] = useMemo(() => cupProblems(cup), [cup]);
  return (
    <Verification problem={problem}>
      {cup.verdicts.length > 0 && (
        <Note tone="good">
          <strong>✓ Verified</strong> in your browser, from drand round {cup.seedRound}: the draw, and every fight that
          is judged.
        </Note>
      )}
    </Verification>
  );
}

/** One fight in the replay, with its fighters called by their players' names. */
export function Fight({ league, fight }: { readonly league: League; readonly fight: ReplayableFight }): ReactNode {
  const { cup, player, watched, watch } = useVisit();
  const round = useMemo(() => roundsOf(cup, [])[fight.round]?.name, [cup, fight.round]);
  const isWatched = watched.includes(fight.index);
  const next = nextFightOf(cup, watched);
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

  const corners = inputs.entrants.map(({ squad, tactics }) => ({ squad: squad.map((bot) => ({ bot })), tactics }));
  const week = weeksFrom(league, cup.closesAt)[0];
  const inLab = `${labLink(league, corners)}&ties=lot&days=${CUP_AGE_DAYS}${week ? `&week=${encodeURIComponent(week.name)}` : ""}`;
  const close = (
    <Button size="small" onClick={() => watch()}>
      Close the fight
    </Button>
  );
  return (
    <div ref={bringToTop} tabIndex={-1} className={styles.fight}>
      <header>
        <h2>{isChallenge(cup) ? "Best of three" : `${round}: fight ${fight.index + 1}`}</h2>
        {isWatched && next !== undefined ? (
          <Button size="small" tone="primary" onClick={() => watch(next)}>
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
