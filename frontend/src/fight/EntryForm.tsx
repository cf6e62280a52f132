import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Bot, QueuedTicket } from "#client";
import { isGauntlet, isWar, type League, warRatingsOf } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { labLink } from "../odds/links.ts";
import { EchoOdds, LiveOdds } from "../odds/Odds.tsx";
import { LastCall } from "../odds/WeekLines.tsx";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs, TacticsPicker } from "../ui/controls.tsx";
import { namesOf, numbersOf } from "../ui/format.ts";
import { Panel, Row } from "../ui/layout.tsx";
import styles from "./EntryForm.module.css";
import { allTickets, EMPTY, fullSquads, type Seats, type Squad, whyCannotEnter } from "./lineup.ts";
import type { OwnEntryFormProps } from "./OwnEntryForm.tsx";
import { SquadPicker } from "./pickers.tsx";
import { type Entering, type Picks, usePicks, useTactics } from "./picks.ts";
import { type Prospects, type Rankings, useProspects, useRankings, useReadyBots } from "./prospects.ts";
import { StartButtons } from "./StartButtons.tsx";

const HOW_MANY = [
  { value: false, label: "One" },
  { value: true, label: "Several" },
];

interface ShortcutsProps {
  readonly league: League;
  readonly picks: Picks;
  readonly ready: readonly Bot[];
  readonly rankings: Rankings;
}

function BestButton({ name, best, picks }: { name: string; best: Seats | undefined; picks: Picks }): ReactNode {
  return (
    <Button
      size="small"
      aria-disabled={!best || String(best) === String(picks.seats)}
      onClick={() => best && picks.pick(best)}
    >
      {best ? `${name}: ${numbersOf(best.map((id) => ({ id })))}` : name}
    </Button>
  );
}

/** One ticket or several, and the quick ways to fill them. */
function Shortcuts({ league, picks, ready, rankings }: ShortcutsProps): ReactNode {
  const { can } = useSite();
  const { seats, several, pick } = picks;
  const ranking = rankings[rankings.likeliest];
  return (
    <Row>
      {can.enterMany && (
        <Tabs
          label="Tickets to send"
          options={HOW_MANY}
          value={several}
          onChange={(many) => pick(seats.slice(0, league.squadSize), many)}
        />
      )}
      {several ? (
        <>
          <Button
            size="small"
            aria-disabled={!ranking?.length}
            onClick={() => ranking?.length && pick(allTickets(league, ready, ranking))}
          >
            All ready
          </Button>
          <Button size="small" onClick={() => pick([])}>
            None
          </Button>
        </>
      ) : (
        <>
          <BestButton name="Best against players" best={rankings.live?.[0]} picks={picks} />
          {can.fightEchoes && <BestButton name="Best against echoes" best={rankings.echo?.[0]} picks={picks} />}
        </>
      )}
    </Row>
  );
}

interface ChancesProps {
  readonly entering: Entering;
  readonly squad: Squad;
  readonly tactics: number;
  readonly prospects: Prospects;
}

/** A squad's odds in each kind of battle that it may get. */
function Chances({ entering: { player, leagueId, league }, squad, tactics, prospects }: ChancesProps): ReactNode {
  const { can } = useSite();
  const entrant = { ...prospects.entrantOf(squad), tactics };
  const meeting = prospects.meetingOf(squad);
  const corners = [entrant, ...meeting.rivals].map((corner) => ({
    squad: corner.squad.map(({ id }) => ({ bot: id })),
    tactics: isGauntlet(league) ? corner.tactics : undefined,
  }));
  return (
    <div className={styles.chances} role="group" aria-label="Your odds">
      <header>
        <h3>{`Odds of ${namesOf(squad)}`}</h3>
        {isWar(league) && (
          <small>{`Rates ${Math.round(warRatingsOf(league).rateSquad(squad).standardised)} when rested (starters: 100)`}</small>
        )}
        <Link href={labLink(league, corners)}>Try in the Lab</Link>
      </header>
      <LiveOdds league={league} entrant={entrant} player={player} meeting={meeting} />
      {can.fightEchoes && <EchoOdds league={league} entrant={entrant} leagueId={leagueId} />}
    </div>
  );
}

interface EntryFormProps extends OwnEntryFormProps {
  readonly league: League;
  /** This league's live queue. */
  readonly queue: readonly QueuedTicket[];
}

export function EntryForm({ player, bots, listing, league, queue }: EntryFormProps): ReactNode {
  const { paused } = useArena();
  const now = useNow();
  const size = league.squadSize;
  const entering = { player, bots, leagueId: listing.id, league };
  const tactics = useTactics(entering);
  const prospects = useProspects(entering, tactics, queue);
  const ready = useReadyBots(bots);
  const rankings = useRankings(entering, ready, prospects);
  const ranking = rankings[rankings.likeliest];
  const picks = usePicks(entering, tactics, ranking?.[0]);
  const { seats, several } = picks;
  const squads = fullSquads(seats, size, bots);
  const last = squads.at(-1);

  function obstacle(): string | undefined {
    if (paused) return "The arena is paused.";
    if (!ranking && seats.every((id) => id === EMPTY)) return "Finding your best odds…";
    return whyCannotEnter(seats, bots, now, size);
  }

  return (
    <Panel title={size > 1 ? "Pick your squad" : "Pick your bot"} aside={<Link href="/garage#shop">Buy more</Link>}>
      {bots.length > 1 && <Shortcuts league={league} picks={picks} ready={ready} rankings={rankings} />}
      <SquadPicker bots={bots} seats={seats} size={size} several={several} onChange={picks.pick} />
      {last && isGauntlet(league) && (
        <TacticsPicker
          whose={squads.length > 1 ? `All ${squads.length}` : `#${last[0].id}`}
          value={picks.tactics}
          onChange={picks.setTactics}
        />
      )}
      {last && <Chances entering={entering} squad={last} tactics={picks.tactics} prospects={prospects} />}
      <LastCall league={league} />
      <StartButtons
        listing={listing}
        tickets={squads.map((squad) => ({ squad, tactics: picks.tactics }))}
        rivalsReady={squads.length === 1 && last !== undefined && prospects.meetingOf(last).ready}
        obstacle={obstacle()}
        onPress={picks.remember}
      />
    </Panel>
  );
}
