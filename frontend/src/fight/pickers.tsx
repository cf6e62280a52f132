import { type ReactNode, useState } from "react";
import { type Bot, isReady, isServed, type QueuedTicket } from "#client";
import { type ArenaLeague, takesEntries, useArena, useNow } from "../chain/arena.ts";
import { BotPicker } from "../collection/BotPicker.tsx";
import { withSeated } from "../collection/seats.ts";
import { sorted } from "../collection/sorting.ts";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { Tabs } from "../ui/controls.tsx";
import { roughDuration } from "../ui/format.ts";
import { Row } from "../ui/layout.tsx";
import { LeaguePosters, OWN_LEAGUE } from "../ui/LeaguePosters.tsx";
import { Pager } from "../ui/Pager.tsx";
import { EMPTY, type Seats, withToggled } from "./lineup.ts";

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
    value: listing.id,
    key: listing.trusted ? OWN_LEAGUE : listing.league?.key,
    name: listing.name,
    remark: stateOf(listing),
  }));
  const pick = (id: number): void => onChange(leagues.find((listing) => listing.id === id) ?? value);
  return <LeaguePosters options={options} value={value.id} onChange={pick} />;
}

const PAGE = 6;

interface SquadPickerProps {
  readonly bots: readonly Bot[];
  readonly seats: Seats;
  readonly size: number;
  /** A click adds a bot to those that are sent, or takes it out. */
  readonly several: boolean;
  readonly onChange: (seats: Seats) => void;
}

function seatName(seat: number, size: number): string {
  if (size === 1) return "Picked";
  return seat % size === 0 ? "Center" : `Wing ${seat % size}`;
}

/** A click seats a bot. In a squad, the next click fills an empty seat, or else the next one. */
export function SquadPicker({ bots, seats, size, several, onChange }: SquadPickerProps): ReactNode {
  const now = useNow();
  const [chosenSeat, chooseSeat] = useState<number>();
  const seat = chosenSeat ?? Math.max(0, seats.indexOf(EMPTY));
  // A pick that was made for the player comes to the front. Their own clicks move nothing.
  const [placed, setPlaced] = useState({ seats, front: seats });
  if (String(seats) !== String(placed.seats)) setPlaced({ seats, front: seats });
  const botsIn = (ids: Seats): Bot[] => ids.flatMap((id) => bots.filter((bot) => bot.id === id));
  const { hidesBot } = useSpoilers();
  const offered = bots.filter((bot) => isReady(bot, now) || !hidesBot(bot));
  const readyFirst = sorted(offered, "Strongest").sort((a, b) => Number(isReady(b, now)) - Number(isReady(a, now)));
  const shelf = [...new Set([...botsIn(placed.front), ...readyFirst])];
  const onEveryPage = several ? [] : botsIn(seats);
  const options = Array.from({ length: size }, (_, value) => ({ value, label: seatName(value, size) }));

  function pick(id: number): void {
    const next = several ? withToggled(seats, size, id) : withSeated(seats, seat, id);
    setPlaced({ ...placed, seats: next });
    onChange(next);
    chooseSeat(next.includes(EMPTY) ? undefined : (seat + 1) % size);
  }

  function tagOf(place: number): string {
    const name = seatName(place, size);
    return several && size > 1 ? `${Math.floor(place / size) + 1}: ${name}` : name;
  }

  return (
    <>
      {size > 1 && !several && (
        <Row>
          <small aria-hidden>Next pick</small>
          <Tabs label="Next pick" options={options} value={seat} onChange={chooseSeat} />
        </Row>
      )}
      <Pager items={shelf} size={PAGE}>
        {(page) => (
          <BotPicker
            bots={[...new Set([...page, ...onEveryPage])]}
            picked={seats}
            onPick={pick}
            isAtHand={(bot) => isReady(bot, now)}
            tagOf={tagOf}
          />
        )}
      </Pager>
    </>
  );
}
