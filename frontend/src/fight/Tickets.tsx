import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Battle, type Bot, type QueuedTicket, unattendedFoursomes } from "#client";
import { type Entrant, type Four, type Wait, waitOf } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import type { QueueAndOpenBattles } from "../chain/queue.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { leave, startBattle } from "../transactions/actions.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { counted, duration } from "../ui/format.ts";
import { Panel, scrollIntoView } from "../ui/layout.tsx";
import { Pager } from "../ui/Pager.tsx";
import { Squad } from "../ui/pictures.tsx";
import styles from "./Tickets.module.css";

const PAGE = 4;

function describeWait(wait: Wait, now: number): string {
  switch (wait.for) {
    case "owners":
      return `Waiting for ${counted(wait.missing, "more player")}.`;
    case "spreads":
      return `Rivals are here, but not of its weight. Their spreads will meet in ${duration(wait.until - now)}.`;
    case "keeper":
      return "Rivals found. Waiting for a keeper to start the battle.";
  }
}

interface TicketCardProps {
  readonly squad: Entrant["squad"];
  readonly league: number;
  readonly news: string;
  readonly children: ReactNode;
}

function TicketCard({ squad, league, news, children }: TicketCardProps): ReactNode {
  const { leagues } = useArena();
  return (
    <li className={styles.ticket}>
      <Squad squad={squad} size={64} />
      <p>
        <strong>
          #{squad[0].id} in {leagues[league]?.name}
        </strong>{" "}
        {news}
      </p>
      <div>{children}</div>
    </li>
  );
}

interface WaitingProps {
  readonly bot: Bot;
  readonly ticket: QueuedTicket;
  readonly queue: readonly QueuedTicket[];
  /** Its foursome, if no keeper has come for it. */
  readonly unattended: Four<QueuedTicket> | undefined;
}

function Waiting({ bot, ticket, queue, unattended }: WaitingProps): ReactNode {
  const { deployment } = useSite();
  const { paused } = useArena();
  const now = useNow();
  const { spreadStep } = deployment.parameters;

  function news(): string {
    if (paused) return "No battle starts while the arena is paused.";
    if (unattended) return "No keeper has come. Start the battle yourself, and earn part of a keeper's pay.";
    return describeWait(waitOf(ticket, queue, { now, spreadStep }), now);
  }

  return (
    <TicketCard squad={ticket.squad} league={ticket.league} news={news()}>
      {unattended && !paused && (
        <ActionButton tone="primary" size="small" action={startBattle(deployment, bot, unattended)}>
          Start it yourself
        </ActionButton>
      )}
      <ActionButton size="small" action={leave(deployment, bot)}>
        Leave and refund
      </ActionButton>
    </TicketCard>
  );
}

function Fighting({ squad, battle }: { readonly squad: Entrant["squad"]; readonly battle: Battle }): ReactNode {
  return (
    <TicketCard squad={squad} league={battle.league} news={`Battle ${battle.id} has started!`}>
      <ButtonLink href={`/battles/${battle.id}`} tone="primary" size="small">
        Go to the ring
      </ButtonLink>
    </TicketCard>
  );
}

/** The player's tickets in every league: those in a battle, then those that wait. */
export function Tickets({ player, live }: { readonly player: Address; readonly live: QueueAndOpenBattles }): ReactNode {
  const { queue, openBattles } = live;
  const bots = useGarage(player).data?.bots ?? [];
  const { parameters } = useSite().deployment;
  const now = useNow();
  const mine = new Map(bots.map((bot) => [bot.id, bot]));
  const fighting = openBattles.flatMap((battle) =>
    (battle.echo ? [battle.echo.ticket] : (battle.inputs?.entrants ?? []))
      .filter(({ squad }) => mine.has(squad[0].id))
      .map(({ squad }) => <Fighting key={squad[0].id} squad={squad} battle={battle} />),
  );
  const foursomes = queue.some(({ id }) => mine.has(id)) ? unattendedFoursomes(queue, now, parameters) : [];
  const waiting = queue.flatMap((ticket) => {
    const bot = mine.get(ticket.id);
    if (!bot) return [];
    const unattended = foursomes.find((foursome) => foursome.includes(ticket));
    return <Waiting key={ticket.id} bot={bot} ticket={ticket} queue={queue} unattended={unattended} />;
  });
  if (fighting.length + waiting.length === 0) return null;
  // On a small screen the tickets are below the Start button, where a first one would go unseen.
  return (
    <div ref={scrollIntoView}>
      <Panel title="Your tickets">
        <Pager items={[...fighting, ...waiting]} size={PAGE}>
          {(page) => <ul className={styles.tickets}>{page}</ul>}
        </Pager>
      </Panel>
    </div>
  );
}
