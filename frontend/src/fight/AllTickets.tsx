import type { ReactNode } from "react";
import { type Bot, MAX_ENTRIES } from "#client";
import { useArena, useNow } from "../chain/arena.ts";
import { payForHalf } from "../chain/money.ts";
import type { QueueAndOpenBattles } from "../chain/queue.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { startBattles } from "../transactions/actions.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import { Note } from "../ui/messages.tsx";
import { unattendedStarts } from "./ticketNews.ts";

interface AllTicketsProps {
  /** The player's bots, by number. */
  readonly mine: ReadonlyMap<number, Bot>;
  readonly live: QueueAndOpenBattles;
}

function StartAll({ mine, live: { queue } }: AllTicketsProps): ReactNode {
  const { deployment } = useSite();
  const { paused, prices } = useArena();
  const own = queue.filter(({ id }) => mine.has(id)).slice(0, MAX_ENTRIES);
  const starts = unattendedStarts(own, queue, useNow(), deployment).flatMap(({ ticket, tickets }) => {
    const bot = mine.get(ticket.id);
    return bot ? [{ bot, tickets }] : [];
  });
  if (paused || starts.length < 2) return null;
  const action = startBattles(deployment, starts);
  const pay = payForHalf(prices, starts.flatMap(({ tickets }) => tickets).length);
  const button = (
    <ActionButton tone="primary" size="small" action={action}>{`Start all ${starts.length}`}</ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      One confirmation starts them all. <Payoff action={action} pay={pay} when="with the results" />
    </Note>
  );
}

/** What one confirmation can do for several tickets, in this version of the arena. */
export function AllTickets(props: AllTicketsProps): ReactNode {
  return <StartAll {...props} />;
}
