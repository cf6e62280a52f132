import type { ReactNode } from "react";
import { isServed, type QueuedTicket } from "#client";
import { type ArenaLeague, takesEntries, useArena, useNow } from "../chain/arena.ts";
import { roughDuration } from "../ui/format.ts";
import { LeaguePosters, OWN_LEAGUE } from "../ui/LeaguePosters.tsx";

interface LeaguePickerProps {
  readonly value: ArenaLeague;
  readonly queue: readonly QueuedTicket[];
  readonly onChange: (league: ArenaLeague) => void;
}

export function LeaguePicker({ value, queue, onChange }: LeaguePickerProps): ReactNode {
  const waitingIn = (id: number): number => queue.filter(({ league }) => league === id).length;
  const now = useNow();
  const stateOf = (listing: ArenaLeague): string => {
    if (listing.opensAt) return `Opens in ${roughDuration(listing.opensAt - now)}`;
    if (!listing.open) return "Closed";
    return takesEntries(listing) ? `${waitingIn(listing.id)} waiting` : "Unknown rules";
  };
  const leagues = useArena()
    .leagues.filter(
      (listing) =>
        listing.id === value.id ||
        (isServed(listing) && (listing.open || listing.opensAt || waitingIn(listing.id) > 0)),
    )
    .sort((a, b) => Number(b.open) - Number(a.open));
  const options = leagues.map((listing) => ({
    value: listing,
    key: listing.trusted ? OWN_LEAGUE : listing.league?.key,
    name: listing.name,
    remark: stateOf(listing),
  }));
  return <LeaguePosters options={options} value={value} onChange={onChange} />;
}
