import { type ReactNode, useEffect, useRef } from "react";
import type { Address } from "viem";
import type { Battle, Bot, QueuedTicket } from "#client";
import { type Entrant, fullNameOf, waitsForLiveRivals } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import type { QueueAndOpenBattles } from "../chain/queue.ts";
import { useKeepersWork } from "../results/keeping.tsx";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { fightNow, leave } from "../transactions/actions.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Panel, scrollIntoView, Stack, Title } from "../ui/layout.tsx";
import { Pager } from "../ui/Pager.tsx";
import { Squad } from "../ui/pictures.tsx";
import { NotifySwitch } from "../wallet/NotifySwitch.tsx";
import { AllTickets } from "./AllTickets.tsx";
import { newsOfTicket, type TicketNews } from "./ticketNews.ts";
import styles from "./Tickets.module.css";

const PAGE = 4;
const PAUSED: TicketNews = { text: "No battle starts while the arena is paused." };

interface TicketCardProps {
  readonly squad: Entrant["squad"];
  readonly league: number;
  readonly news: TicketNews;
  readonly payoff?: ReactNode;
  readonly children: ReactNode;
}

function TicketCard({ squad, league, news, payoff, children }: TicketCardProps): ReactNode {
  const { leagues } = useArena();
  return (
    <li className={styles.ticket}>
      <Squad squad={squad} size={64} />
      <p>
        <Title>{`${fullNameOf(squad[0])} in ${leagues[league]?.name}`}</Title> <span>{news.text}</span> {payoff}{" "}
        {news.countdown && <b>{news.countdown}</b>}
      </p>
      <div>{children}</div>
    </li>
  );
}

interface WaitingProps {
  readonly bot: Bot;
  readonly ticket: QueuedTicket;
  readonly queue: readonly QueuedTicket[];
}

function Waiting({ bot, ticket, queue }: WaitingProps): ReactNode {
  const { deployment, can } = useSite();
  const { paused } = useArena();
  const work = useKeepersWork();
  const now = useNow();
  const news = paused ? PAUSED : newsOfTicket(ticket, queue, now, deployment);
  const { unattended } = news;
  const start = unattended && work.start([{ bot, tickets: unattended }]);
  return (
    <TicketCard squad={ticket.squad} league={ticket.league} news={news} payoff={start?.payoff}>
      {start && (
        <ActionButton tone="primary" size="small" action={start.action}>
          Start it yourself
        </ActionButton>
      )}
      {can.fightEchoes && waitsForLiveRivals(ticket) && !paused && unattended?.length !== 1 && (
        <ActionButton size="small" action={fightNow([bot])}>
          Fight echoes now
        </ActionButton>
      )}
      <ActionButton size="small" action={leave([bot])}>
        Leave and refund
      </ActionButton>
    </TicketCard>
  );
}

function Fighting({ squad, battle }: { readonly squad: Entrant["squad"]; readonly battle: Battle }): ReactNode {
  const work = useKeepersWork();
  const stuck = useNow() >= battle.resolvableAt ? work.resolve([battle]) : undefined;
  const text = stuck
    ? `No keeper has recorded battle ${battle.id}. Resolve has the Referee decide it.`
    : `Battle ${battle.id} has started${battle.echo ? ", against echoes" : ""}!`;
  return (
    <TicketCard squad={squad} league={battle.league} news={{ text }} payoff={stuck?.payoff}>
      {stuck && (
        <ActionButton tone="primary" size="small" action={stuck.action}>
          Resolve
        </ActionButton>
      )}
      <ButtonLink href={`/battles/${battle.id}`} tone={stuck ? "plain" : "primary"} size="small">
        Go to the ring
      </ButtonLink>
    </TicketCard>
  );
}

/** The player's tickets in every league, waiting or in a battle, with the latest news first. */
export function Tickets({ player, live }: { readonly player: Address; readonly live: QueueAndOpenBattles }): ReactNode {
  const { queue, openBattles } = live;
  const garage = useGarage(player).data;
  const mine = new Map(garage?.bots.map((bot) => [bot.id, bot]));
  const fighting = openBattles.flatMap((battle) =>
    battle.entrants
      .filter(({ squad }) => mine.has(squad[0].id))
      .map(({ squad }) => ({
        at: battle.startedAt,
        card: <Fighting key={squad[0].id} squad={squad} battle={battle} />,
      })),
  );
  const waiting = queue.flatMap((ticket) => {
    const bot = mine.get(ticket.id);
    return bot ? { at: ticket.enteredAt, card: <Waiting key={bot.id} bot={bot} ticket={ticket} queue={queue} /> } : [];
  });
  const cards = [...fighting, ...waiting].sort((a, b) => b.at - a.at).map(({ card }) => card);

  // On a small screen the tickets are below the Start button, where a new one would go unseen.
  const list = useRef<HTMLDivElement>(null);
  const count = garage && cards.length;
  const shownCount = useRef(count);
  useEffect(() => {
    if ((count ?? 0) > (shownCount.current ?? Infinity)) scrollIntoView(list.current?.querySelector("li") ?? null);
    shownCount.current = count;
  }, [count]);

  if (cards.length === 0) return null;
  return (
    <Panel title="Your tickets" aside={<NotifySwitch />}>
      <AllTickets mine={mine} live={live} />
      <Pager items={cards} size={PAGE}>
        {(page) => (
          <Stack as="ul" ref={list} gap={10}>
            {page}
          </Stack>
        )}
      </Pager>
    </Panel>
  );
}
