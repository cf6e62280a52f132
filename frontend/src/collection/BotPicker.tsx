import { type ReactNode, useState } from "react";
import type { Bot } from "#client";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { Tabs } from "../ui/controls.tsx";
import { placeName } from "../ui/format.ts";
import { Row } from "../ui/layout.tsx";
import { Pager, type Turning } from "../ui/Pager.tsx";
import { BotCard } from "./BotCard.tsx";
import styles from "./BotPicker.module.css";
import { botsIn, EMPTY, type Seats, withSeated, withToggled } from "./seats.ts";
import { sorted } from "./sorting.ts";

const PAGE = 6;

interface PickerProps {
  readonly bots: readonly Bot[];
  readonly picked: Seats;
  /** Any other is dimmed, but can still be picked. */
  readonly isAtHand?: (bot: Bot) => boolean;
  readonly statusOf?: (bot: Bot) => ReactNode;
}

interface BotPickerProps extends PickerProps {
  readonly onPick: (id: number) => void;
  /** These are on every page. */
  readonly pinned?: Seats;
  readonly pageSize?: number;
  readonly turning?: Turning;
  /** What a picked bot is called, by its place in `picked`. */
  readonly tagOf?: (place: number) => string;
}

/** The player's bots, each as a button, a page at a time. */
export function BotPicker(props: BotPickerProps): ReactNode {
  const { bots, picked, onPick, pinned = [], pageSize = PAGE, turning, isAtHand, statusOf, tagOf } = props;
  const { hidesRecord } = useSpoilers();
  const button = (bot: Bot): ReactNode => (
    <button
      key={bot.id}
      type="button"
      aria-pressed={picked.includes(bot.id)}
      data-ready={isAtHand?.(bot)}
      onClick={() => onPick(bot.id)}
    >
      <BotCard bot={bot} hidesRecord={hidesRecord(bot)} status={statusOf?.(bot)} />
      {tagOf && picked.includes(bot.id) && <b>{tagOf(picked.indexOf(bot.id))}</b>}
    </button>
  );
  return (
    <Pager items={bots} size={pageSize} turning={turning}>
      {(page) => (
        <div className={styles.bots} role="group" aria-label="Your bots">
          {[...new Set([...page, ...botsIn(pinned, bots)])].map(button)}
        </div>
      )}
    </Pager>
  );
}

interface SquadPickerProps extends PickerProps {
  readonly size: number;
  /** A click adds a bot to those that are sent, or takes it out. */
  readonly several?: boolean;
  readonly onChange: (seats: Seats) => void;
}

/** A click seats a bot. In a squad, the next click fills an empty seat, or else the next one. */
export function SquadPicker({ size, several, onChange, ...picker }: SquadPickerProps): ReactNode {
  const { bots, picked, isAtHand = () => true } = picker;
  const [chosenSeat, chooseSeat] = useState<number>();
  const seat = chosenSeat ?? Math.max(0, picked.indexOf(EMPTY));
  // A pick that was made for the player comes to the front. Their own clicks move nothing.
  const [placed, setPlaced] = useState({ picked, front: picked });
  if (String(picked) !== String(placed.picked)) setPlaced({ picked, front: picked });
  const atHandFirst = sorted(bots, "Strongest").sort((a, b) => Number(isAtHand(b)) - Number(isAtHand(a)));
  const options = Array.from({ length: size }, (_, value) => ({ value, label: placeName(value) }));

  function pick(id: number): void {
    const next = several ? withToggled(picked, size, id) : withSeated(picked, seat, id);
    setPlaced({ ...placed, picked: next });
    onChange(next);
    chooseSeat(next.includes(EMPTY) ? undefined : (seat + 1) % size);
  }

  function tagOf(place: number): string {
    if (size === 1) return "Picked";
    return several ? `${Math.floor(place / size) + 1}: ${placeName(place % size)}` : placeName(place);
  }

  return (
    <>
      {size > 1 && !several && (
        <Row>
          <small aria-hidden>Next pick</small>
          <Tabs label="Next pick" options={options} value={seat} onChange={chooseSeat} />
        </Row>
      )}
      <BotPicker
        {...picker}
        bots={[...new Set([...botsIn(placed.front, bots), ...atHandFirst])]}
        pinned={several ? [] : picked}
        onPick={pick}
        tagOf={tagOf}
      />
    </>
  );
}
