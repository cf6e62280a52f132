import type { ReactNode } from "react";
import { type Bot, MAX_ENTRIES, ticketsOf } from "#client";
import { waitsForLiveRivals } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { payForHalf, payForResolving } from "../chain/money.ts";
import type { QueueAndOpenBattles } from "../chain/queue.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { fightNow, leave, resolve, startBattles } from "../transactions/actions.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import { Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { unattendedStarts } from "./ticketNews.ts";

/** A long replay takes over a million gas, and a transaction may take 16.7 million. */
const MOST_RESOLVED = 10;

interface AllTicketsProps {
  /** The player's bots, by number. */
  readonly mine: ReadonlyMap<number, Bot>;
  readonly live: QueueAndOpenBattles;
}

/** Such as "all 4", or "10 of 12". */
function howMany(taken: readonly unknown[], all: readonly unknown[]): string {
  return taken.length === all.length ? `all ${all.length}` : `${taken.length} of ${all.length}`;
}

function StartAll({ mine, live: { queue } }: AllTicketsProps): ReactNode {
  const { deployment } = useSite();
  const { paused, prices } = useArena();
  const own = queue.filter(({ id }) => mine.has(id));
  const all = unattendedStarts(own, queue, useNow(), deployment).flatMap(({ ticket, tickets }) => {
    const bot = mine.get(ticket.id);
    return bot ? [{ bot, tickets }] : [];
  });
  const starts = all.slice(0, MAX_ENTRIES);
  if (paused || starts.length < 2) return null;
  const action = startBattles(deployment, starts);
  const pay = payForHalf(prices, starts.flatMap(({ tickets }) => tickets).length);
  const button = (
    <ActionButton tone="primary" size="small" action={action}>{`Start ${howMany(starts, all)}`}</ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      One confirmation starts them. <Payoff action={action} pay={pay} when="with the results" />
    </Note>
  );
}

function ResolveAll({ mine, live: { openBattles } }: AllTicketsProps): ReactNode {
  const { deployment } = useSite();
  const { leagues, prices } = useArena();
  const player = usePlayer();
  const now = useNow();
  // They succeed or fail together, so one whose Referee is not known must not hold up the rest.
  const all = openBattles.filter(
    (battle) =>
      now >= battle.resolvableAt && leagues[battle.league]?.league && ticketsOf(battle).some((id) => mine.has(id)),
  );
  const battles = all.slice(0, MOST_RESOLVED);
  if (battles.length < 2) return null;
  const action = resolve(deployment, battles);
  const pay = battles.reduce((sum, battle) => sum + payForResolving(prices, battle, player), 0n);
  const button = (
    <ActionButton tone="primary" size="small" action={action}>{`Resolve ${howMany(battles, all)}`}</ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      One confirmation resolves them. <Payoff action={action} pay={pay} />
    </Note>
  );
}

function SwitchOrLeaveAll({ mine, live: { queue } }: AllTicketsProps): ReactNode {
  const { deployment } = useSite();
  const { paused } = useArena();
  const waiting = queue.flatMap(({ id }) => mine.get(id) ?? []);
  const live = queue.filter(waitsForLiveRivals).flatMap(({ id }) => mine.get(id) ?? []);
  const [leaving, switching] = [waiting.slice(0, MAX_ENTRIES), live.slice(0, MAX_ENTRIES)];
  if (leaving.length < 2) return null;
  return (
    <Row>
      {switching.length > 1 && !paused && (
        <ActionButton size="small" action={fightNow(deployment, switching)}>
          {`Send ${howMany(switching, live)} to echoes`}
        </ActionButton>
      )}
      <ActionButton size="small" action={leave(deployment, leaving)}>
        {`Leave with ${howMany(leaving, waiting)}`}
      </ActionButton>
    </Row>
  );
}

/** What one confirmation can do for several tickets. Every arena can start several, and newer ones bundle the rest. */
export function AllTickets(props: AllTicketsProps): ReactNode {
  const { can } = useSite();
  return (
    <>
      <StartAll {...props} />
      {can.bundle && <ResolveAll {...props} />}
      {can.bundle && <SwitchOrLeaveAll {...props} />}
    </>
  );
}
