import type { ReactNode } from "react";
import { type Bot, MAX_ENTRIES, ticketsOf } from "#client";
import { waitsForLiveRivals } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import type { QueueAndOpenBattles } from "../chain/queue.ts";
import { useKeepersWork, type Work } from "../results/keeping.tsx";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { fightNow, leave } from "../transactions/actions.ts";
import { Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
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

interface OfferProps<Item> {
  readonly verb: "Start" | "Resolve";
  readonly all: readonly Item[];
  readonly most: number;
  readonly workFor: (items: readonly Item[]) => Work;
}

function Offer<Item>({ verb, all, most, workFor }: OfferProps<Item>): ReactNode {
  if (all.length < 2) return null;
  const taken = all.slice(0, most);
  const { action, payoff } = workFor(taken);
  const button = (
    <ActionButton tone="primary" size="small" action={action}>{`${verb} ${howMany(taken, all)}`}</ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      {`One confirmation ${verb.toLowerCase()}s them.`} {payoff}
    </Note>
  );
}

/** What one confirmation can do for several tickets. Every arena can start several, and newer ones bundle the rest. */
export function AllTickets({ mine, live: { queue, openBattles } }: AllTicketsProps): ReactNode {
  const { deployment, can } = useSite();
  const { leagues, paused } = useArena();
  const now = useNow();
  const work = useKeepersWork();
  const own = queue.filter(({ id }) => mine.has(id));
  const starts = unattendedStarts(own, queue, now, deployment).flatMap(({ ticket, tickets }) => {
    const bot = mine.get(ticket.id);
    return bot ? [{ bot, tickets }] : [];
  });
  // They succeed or fail together, so one whose Referee is not known must not hold up the rest.
  const stuck = openBattles.filter(
    (battle) =>
      now >= battle.resolvableAt && leagues[battle.league]?.league && ticketsOf(battle).some((id) => mine.has(id)),
  );
  const waiting = own.flatMap(({ id }) => mine.get(id) ?? []);
  const live = own.filter(waitsForLiveRivals).flatMap(({ id }) => mine.get(id) ?? []);
  const [leaving, switching] = [waiting.slice(0, MAX_ENTRIES), live.slice(0, MAX_ENTRIES)];
  return (
    <>
      {!paused && <Offer verb="Start" all={starts} most={MAX_ENTRIES} workFor={work.start} />}
      {can.bundle && <Offer verb="Resolve" all={stuck} most={MOST_RESOLVED} workFor={work.resolve} />}
      {can.bundle && leaving.length > 1 && (
        <Row>
          {switching.length > 1 && !paused && (
            <ActionButton size="small" action={fightNow(switching)}>
              {`Send ${howMany(switching, live)} to echoes`}
            </ActionButton>
          )}
          <ActionButton size="small" action={leave(leaving)}>
            {`Leave with ${howMany(leaving, waiting)}`}
          </ActionButton>
        </Row>
      )}
    </>
  );
}
