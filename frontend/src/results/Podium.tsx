import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ApiListedStanding, RankedBot, RankedPlayer } from "#client";
import { fullNameOf } from "#rules";
import { Avatar, BotPicture } from "../ui/pictures.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Podium.module.css";

export type Ranked = RankedBot | RankedPlayer | ApiListedStanding;

export function RankedName({ entry }: { readonly entry: Ranked }): ReactNode {
  return "id" in entry ? (
    <Link href={`/bots/${entry.id}`}>{fullNameOf(entry)}</Link>
  ) : (
    <PlayerName address={entry.owner} picture={false} />
  );
}

export function Podium({ entries }: { readonly entries: readonly Ranked[] }): ReactNode {
  return (
    <ol className={styles.podium} aria-label="Podium">
      {entries.slice(0, 3).map((entry) => (
        <li key={entry.rank} className="captioned">
          {"id" in entry ? (
            <BotPicture traits={entry} bare />
          ) : (
            <span>
              <Avatar address={entry.owner} size={84} />
            </span>
          )}
          <div className="captioned">
            <b>{entry.rank}</b>
            <RankedName entry={entry} />
            <span>{"rating" in entry ? `${entry.tier} · ${entry.rating}` : `${entry.wins} W · ${entry.losses} L`}</span>
          </div>
        </li>
      ))}
    </ol>
  );
}
