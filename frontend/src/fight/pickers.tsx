import { type ReactNode, useState } from "react";
import { figureSvg, machineSvg, svgDataUri } from "#art";
import { type Bot, isReady, type QueuedTicket } from "#client";
import { decodeTactics, encodeTactics, type GauntletTactics, starterTraits, TACTICS_LINES } from "#rules";
import { type ArenaLeague, takesEntries, useArena, useNow } from "../chain/arena.ts";
import { BotCard } from "../collection/BotCard.tsx";
import { sorted } from "../collection/sorting.ts";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { Slider, Tabs } from "../ui/controls.tsx";
import { Row } from "../ui/layout.tsx";
import { Pager } from "../ui/Pager.tsx";
import { EMPTY, type Seats, withSeated, withToggled } from "./lineup.ts";
import styles from "./pickers.module.css";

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
  const leagues = useArena()
    .leagues.filter(
      (listing) => takesEntries(listing) || listing.id === value.id || (listing.league && waitingIn(listing.id) > 0),
    )
    .sort((a, b) => Number(b.open) - Number(a.open));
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
  const { hidesBot, hidesRecord } = useSpoilers();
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
          <div className={styles.bots} role="group" aria-label="Your bots">
            {[...new Set([...page, ...onEveryPage])].map((bot) => (
              <button
                key={bot.id}
                type="button"
                aria-pressed={seats.includes(bot.id)}
                data-ready={isReady(bot, now)}
                onClick={() => pick(bot.id)}
              >
                <BotCard bot={bot} hidesRecord={hidesRecord(bot)} />
                {seats.includes(bot.id) && <b>{tagOf(seats.indexOf(bot.id))}</b>}
              </button>
            ))}
          </div>
        )}
      </Pager>
    </>
  );
}

const LINES: readonly (readonly [keyof GauntletTactics, string])[] = [
  ["fleeBelow", "Flee"],
  ["defendBelow", "Defend"],
];

interface TacticsPickerProps {
  readonly whose: string;
  readonly value: number;
  readonly onChange: (tactics: number) => void;
}

export function TacticsPicker({ whose, value, onChange }: TacticsPickerProps): ReactNode {
  const tactics = decodeTactics(value);
  const sliders = LINES.map(([line, label]) => (
    <Slider
      key={line}
      label={`${whose}: ${label}`}
      value={tactics[line]}
      max={TACTICS_LINES - 1}
      reading={tactics[line] === 0 ? "never" : `below ${tactics[line]}% health`}
      onChange={(percent) => onChange(encodeTactics({ ...tactics, [line]: percent }))}
    />
  ));
  return <div className={styles.tactics}>{sliders}</div>;
}
