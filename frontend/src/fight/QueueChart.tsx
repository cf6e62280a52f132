import type { CSSProperties, ReactNode } from "react";
import { Link } from "wouter";
import type { QueuedTicket } from "#client";
import { fullNameOf, LOWEST_GROUP, spreadOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import { useOwnBattles } from "../results/useOwnBattles.ts";
import { useSite } from "../site/site.ts";
import { counted, duration, signed } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { Squad } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./QueueChart.module.css";
import { wouldTell } from "./ticketNews.ts";

const MOST_ROWS = 10;
const MOST_LABELS = 10;
/** The chart reaches this many groups above the heaviest ticket, so that its spread can be seen to grow. */
const HEADROOM = 4;

function Chart({ tickets }: { readonly tickets: readonly QueuedTicket[] }): ReactNode {
  const { spreadStep } = useSite().deployment.parameters;
  const now = useNow();
  const player = usePlayer();
  const top = Math.max(0, ...tickets.map(({ group }) => group)) + HEADROOM;
  const columns = top - LOWEST_GROUP + 1;
  const stride = Math.ceil(columns / MOST_LABELS);
  const labels = Array.from({ length: Math.ceil(columns / stride) }, (_, step) => LOWEST_GROUP + step * stride);
  const across = (low: number, high = low): CSSProperties => ({
    left: `${((low - LOWEST_GROUP) / columns) * 100}%`,
    width: `${((Math.min(high, top) - low + 1) / columns) * 100}%`,
  });
  return (
    <div className={styles.chart} style={{ "--columns": columns / stride } as CSSProperties}>
      <div className={styles.axis} aria-hidden>
        {labels.map((group) => (
          <span key={group} style={across(group)}>
            {signed(group)}
          </span>
        ))}
      </div>
      <ol>
        {tickets.map((ticket) => {
          const { low, high } = spreadOf(ticket, { now, spreadStep });
          const mine = ticket.owner === player;
          const label = `${fullNameOf(ticket.squad[0])}${mine ? ", yours" : ""}: groups ${signed(low)} to ${signed(high)}`;
          return (
            <li key={ticket.id} data-mine={mine}>
              <span className={styles.spread} style={across(low, high)} data-runs-on={high > top} />
              <Link href={`/bots/${ticket.id}`} style={across(ticket.group)} aria-label={label} title={label}>
                <Squad squad={ticket.squad} size={38} />
              </Link>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

/** One league's waiting tickets, each with its spread widening over the groups. */
export function QueueChart({
  name,
  queue,
}: {
  readonly name: string;
  readonly queue: readonly QueuedTicket[];
}): ReactNode {
  const { spreadStep } = useSite().deployment.parameters;
  const player = usePlayer();
  const { battles, unwatched } = useOwnBattles();
  const shown = queue.filter((ticket) => ticket.owner !== player || (battles && !wouldTell(ticket, unwatched)));
  const mineFirst = shown.toSorted((a, b) => Number(b.owner === player) - Number(a.owner === player));
  return (
    <Panel title={`${name} queue`} aside={<small>{queue.length} waiting</small>}>
      {queue.length === 0 ? (
        <Empty title="Nobody is waiting">The first in line is the first to be served.</Empty>
      ) : (
        <>
          <Chart tickets={mineFirst.slice(0, MOST_ROWS)} />
          <small>
            {battles &&
              shown.length < queue.length &&
              "A ticket of yours shows here once you have watched its battles. "}
            {shown.length > MOST_ROWS && `And ${counted(shown.length - MOST_ROWS, "more ticket")}. `}
            Better records stand further right. Each bar widens every {duration(spreadStep)}, and four players whose
            bars overlap make a battle.
          </small>
        </>
      )}
    </Panel>
  );
}
