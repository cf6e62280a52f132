import type { ReactNode } from "react";
import { figureSvg, machineSvg, svgDataUri } from "#art";
import type { QueuedTicket } from "#client";
import { starterTraits } from "#rules";
import { type ArenaLeague, takesEntries, useArena } from "../chain/arena.ts";
import styles from "./LeaguePicker.module.css";

function figure(id: number, generation: number): string {
  return figureSvg({ ...starterTraits(id), generation });
}

/** By the league's key. */
const POSTERS: Partial<Record<string, { pitch: string; cast: readonly string[] }>> = {
  classic: { pitch: "One on one. Counters win.", cast: [figure(4, 1), figure(9, 3)] },
  gauntlet: { pitch: "Outlast five wild machines.", cast: [figure(6, 4), machineSvg(5)] },
  war: { pitch: "Three against three.", cast: [figure(7, 2), figure(12, 6), figure(15, 5)] },
};

interface LeaguePickerProps {
  readonly value: ArenaLeague;
  readonly queue: readonly QueuedTicket[];
  readonly onChange: (league: ArenaLeague) => void;
}

export function LeaguePicker({ value, queue, onChange }: LeaguePickerProps): ReactNode {
  const waitingIn = (id: number): number => queue.filter(({ league }) => league === id).length;
  const leagues = useArena().leagues.filter(
    (listing) => takesEntries(listing) || listing.id === value.id || (listing.league && waitingIn(listing.id) > 0),
  );
  return (
    <div className={styles.leagues} role="radiogroup" aria-label="League">
      {leagues.map((listing) => {
        const poster = listing.league && POSTERS[listing.league.key];
        return (
          <label key={listing.id}>
            <input type="radio" name="league" checked={listing.id === value.id} onChange={() => onChange(listing)} />
            <span className={styles.cast}>
              {poster?.cast.map((svg, place) => (
                <img key={place} src={svgDataUri(svg)} alt="" />
              ))}
            </span>
            <span>
              <strong>{listing.name}</strong> <span className={styles.pitch}>{poster?.pitch}</span>{" "}
              <b>{takesEntries(listing) ? `${waitingIn(listing.id)} waiting` : "Closed"}</b>
            </span>
          </label>
        );
      })}
    </div>
  );
}
