import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Bot, isReady, type QueuedTicket } from "#client";
import { fullNameOf, isGauntlet, isWar, type League, warRatingsOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import { SquadNames } from "../collection/BotCard.tsx";
import { useBotsWhere } from "../collection/ownBots.tsx";
import { botsIn, type Seats } from "../collection/seats.ts";
import { labLink } from "../odds/links.ts";
import { EchoOdds, LiveOdds } from "../odds/Odds.tsx";
import { LastCall } from "../odds/WeekLines.tsx";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs, TacticsPicker } from "../ui/controls.tsx";
import { fullNamesOf } from "../ui/format.ts";
import { Row, Stack } from "../ui/layout.tsx";
import styles from "./EntryForm.module.css";
import { EntryPanel } from "./EntryPanel.tsx";
import { allTickets, type Squad } from "./lineup.ts";
import { type Entering, type Picks, usePicks, useTactics } from "./picks.ts";
import { type Prospects, type Rankings, useProspects, useRankings } from "./prospects.ts";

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

/** One ticket or several, and the quick ways to fill them. */
function Shortcuts({ league, picks, ready, rankings }: ShortcutsProps): ReactNode {
  const { can } = useSite();
  const { seats, several, pick } = picks;
  const ranking = rankings[rankings.likeliest].order;
  const bestButton = (name: string, best: Seats | undefined): ReactNode => (
    <Button size="small" aria-disabled={!best || String(best) === String(seats)} onClick={() => best && pick(best)}>
      <span>
        {best ? `${name}:` : name} <SquadNames squad={botsIn(best ?? [], ready)} />
      </span>
    </Button>
  );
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
          {bestButton("Best against players", rankings.live.best)}
          {can.fightEchoes && bestButton("Best against echoes", rankings.echo.best)}
        </>
      )}
    </Row>
  );
}

interface ChancesProps extends Entering {
  readonly league: League;
  readonly squad: Squad;
  readonly tactics: number;
  readonly prospects: Prospects;
}

/** A squad's odds in each kind of battle that it may get. */
function Chances({ player, listing, league, squad, tactics, prospects }: ChancesProps): ReactNode {
  const { can } = useSite();
  const entrant = { ...prospects.entrantOf(squad), tactics };
  const meeting = prospects.meetingOf(squad);
  const corners = [entrant, ...meeting.rivals].map((corner) => ({
    squad: corner.squad.map(({ id }) => ({ bot: id })),
    tactics: corner.tactics,
  }));
  return (
    <Stack gap={6} className={styles.chances} role="group" aria-label="Your odds">
      <header>
        <h3>{`Odds of ${fullNamesOf(squad)}`}</h3>
        {isWar(league) && (
          <small>{`Rates ${Math.round(warRatingsOf(league).rateSquad(squad).standardised)} when rested (starters: 100)`}</small>
        )}
        <Link href={labLink(league, corners)}>Try in the Lab</Link>
      </header>
      <LiveOdds league={league} entrant={entrant} player={player} meeting={meeting} />
      {can.fightEchoes && <EchoOdds league={league} entrant={entrant} leagueId={listing.id} />}
    </Stack>
  );
}

interface EntryFormProps extends Entering {
  readonly league: League;
  /** This league's live queue. */
  readonly queue: readonly QueuedTicket[];
}

export function EntryForm({ league, queue, ...entering }: EntryFormProps): ReactNode {
  const now = useNow();
  const tactics = useTactics(entering);
  const prospects = useProspects(entering, tactics, queue);
  const ready = useBotsWhere(entering.bots, (bot) => isReady(bot, now));
  const rankings = useRankings(entering, league, ready, prospects);
  const ranking = rankings[rankings.likeliest].order;
  const picks = usePicks(entering, tactics, ranking?.[0]);
  const { squads } = picks;
  const last = squads.at(-1);
  return (
    <EntryPanel
      {...entering}
      picks={picks}
      isRanking={!ranking}
      rivalsReady={squads.length === 1 && last && prospects.meetingOf(last).ready}
      shortcuts={entering.bots.length > 1 && <Shortcuts {...{ league, picks, ready, rankings }} />}
    >
      {last && isGauntlet(league) && (
        <TacticsPicker
          whose={squads.length > 1 ? `All ${squads.length}` : fullNameOf(last[0])}
          value={picks.tactics}
          onChange={picks.setTactics}
        />
      )}
      {last && <Chances {...entering} league={league} squad={last} tactics={picks.tactics} prospects={prospects} />}
      <LastCall league={league} />
    </EntryPanel>
  );
}
