import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import type { RankedBot, RankedPlayer } from "#client";
import { weightOf } from "#rules";
import { signed } from "../ui/format.ts";
import { Avatar, BotPicture } from "../ui/pictures.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Ranking.module.css";

export type Ranked = RankedBot | RankedPlayer;

function Name({ entry }: { readonly entry: Ranked }): ReactNode {
  return "id" in entry ? <Link href={`/bots/${entry.id}`}>#{entry.id}</Link> : <PlayerName address={entry.owner} />;
}

export function Podium({ entries }: { readonly entries: readonly Ranked[] }): ReactNode {
  return (
    <ol className={styles.podium} aria-label="Podium">
      {entries.slice(0, 3).map((entry) => (
        <li key={entry.rank}>
          {"id" in entry ? <BotPicture traits={entry} bare /> : <Avatar address={entry.owner} size={84} />}
          <div>
            <b>{entry.rank}</b>
            <Name entry={entry} />
            <span>
              {entry.wins} W · {entry.losses} L
            </span>
          </div>
        </li>
      ))}
    </ol>
  );
}

export function Ranking({
  entries,
  player,
}: {
  readonly entries: readonly Ranked[];
  readonly player?: Address;
}): ReactNode {
  return (
    <table className={styles.ranking}>
      <thead>
        <tr>
          <th>Rank</th>
          <th>Name</th>
          <th>Weight</th>
          <th>W–L</th>
          <th>Titles</th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.rank} data-mine={entry.owner === player}>
            <td>{entry.rank}</td>
            <th scope="row">
              <div>
                {"id" in entry ? <BotPicture traits={entry} size={42} /> : <Avatar address={entry.owner} size={36} />}
                <Name entry={entry} />
                {"id" in entry && (
                  <small>
                    <PlayerName address={entry.owner} />
                  </small>
                )}
              </div>
            </th>
            <td>{signed(weightOf(entry))}</td>
            <td>
              {entry.wins}–{entry.losses}
            </td>
            <td>{entry.battlesWon}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
