import type { PropsWithChildren, ReactNode } from "react";
import { Podium, type Ranked, RankedName } from "../results/Podium.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { Panel } from "../ui/layout.tsx";
import { Avatar, BotPicture } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import styles from "./Ranking.module.css";

export const RANKING_PAGE = 25;

interface RankingProps<Entry> {
  readonly entries: readonly Entry[];
  /** By heading. The first is the one that decides the rank. */
  readonly columns: Readonly<Record<string, (entry: Entry) => ReactNode>>;
}

function Table<Entry extends Ranked>({ entries, columns }: RankingProps<Entry>): ReactNode {
  const player = usePlayer();
  return (
    <div className={styles.scroller}>
      <table className={styles.ranking}>
        <thead>
          <tr>
            {["Rank", "Name", ...Object.keys(columns)].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <tr key={"id" in entry ? entry.id : entry.owner} data-row data-mine={entry.owner === player}>
              <td>{entry.rank}</td>
              <Name entry={entry} />
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading}>{cell(entry)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Name({ entry }: { readonly entry: Ranked }): ReactNode {
  return (
    <th scope="row">
      <div>
        {"id" in entry ? <BotPicture traits={entry} size={42} /> : <Avatar address={entry.owner} size={36} />}
        <RankedName entry={entry} />
        {"id" in entry && (
          <small>
            <PlayerName address={entry.owner} />
          </small>
        )}
      </div>
    </th>
  );
}

/** The podium, and below it the table. `children` stand above the table. */
export function Ranking<Entry extends Ranked>({
  children,
  ...table
}: PropsWithChildren<RankingProps<Entry>>): ReactNode {
  return (
    <>
      <Podium entries={table.entries} />{" "}
      <Panel title="Standings">
        {children}
        <Table {...table} />
      </Panel>
    </>
  );
}

/** `href` leads to where a place can still be won. */
export function EmptyPodium({ href, children }: { readonly href?: string; readonly children: ReactNode }): ReactNode {
  const action = href && (
    <ButtonLink href={href} tone="primary">
      Take first place
    </ButtonLink>
  );
  return (
    <Empty title="The podium is empty" action={action}>
      {children}
    </Empty>
  );
}
