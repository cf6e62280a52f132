import { type ReactNode, useState } from "react";
import type { Bot } from "#client";
import { decodeTactics, encodeTactics, type GauntletTactics, TACTICS_LINES } from "#rules";
import { useNow } from "../chain/arena.ts";
import { BotCard } from "../collection/BotCard.tsx";
import { isReady, sorted } from "../collection/sorting.ts";
import { Pager, Slider, Tabs } from "../ui/controls.tsx";
import { Row } from "../ui/layout.tsx";
import { withSeated } from "./lineup.ts";
import styles from "./pickers.module.css";

const PAGE = 6;

interface SquadPickerProps {
  readonly bots: readonly Bot[];
  readonly squad: readonly Bot[];
  readonly size: number;
  readonly onChange: (ids: number[]) => void;
  /** Stands beside the choice of seat. */
  readonly children?: ReactNode;
}

function seatName(seat: number, size: number): string {
  if (size === 1) return "Picked";
  return seat === 0 ? "Center" : `Wing ${seat}`;
}

/** A click seats a bot. In a squad, the next click fills the next seat. Seated bots show on every page. */
export function SquadPicker({ bots, squad, size, onChange, children }: SquadPickerProps): ReactNode {
  const now = useNow();
  const [seat, setSeat] = useState(squad.length % size);
  const ids = squad.map(({ id }) => id);
  const readyFirst = sorted(bots, "Strongest").sort((a, b) => Number(isReady(b, now)) - Number(isReady(a, now)));
  const outOfSight = (page: readonly Bot[]): Bot[] => squad.filter((bot) => !page.includes(bot));
  const seats = Array.from({ length: size }, (_, value) => ({
    value,
    label: seatName(value, size),
  }));

  function pick(id: number): void {
    onChange(withSeated(ids, seat, id));
    setSeat((seat + 1) % size);
  }

  return (
    <>
      {size > 1 && (
        <Row>
          <small aria-hidden>Next pick</small>
          <Tabs label="Next pick" options={seats} value={seat} onChange={setSeat} />
          {children}
        </Row>
      )}
      <Pager items={readyFirst} size={PAGE}>
        {(page) => (
          <div className={styles.bots} role="group" aria-label="Your bots">
            {[...page, ...outOfSight(page)].map((bot) => (
              <button
                key={bot.id}
                type="button"
                aria-pressed={ids.includes(bot.id)}
                data-ready={isReady(bot, now)}
                onClick={() => pick(bot.id)}
              >
                <BotCard bot={bot} />
                {ids.includes(bot.id) && <b>{seatName(ids.indexOf(bot.id), size)}</b>}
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
  readonly value: number;
  readonly onChange: (tactics: number) => void;
}

export function TacticsPicker({ value, onChange }: TacticsPickerProps): ReactNode {
  const tactics = decodeTactics(value);
  const sliders = LINES.map(([line, label]) => (
    <Slider
      key={line}
      label={label}
      value={tactics[line]}
      max={TACTICS_LINES - 1}
      reading={tactics[line] === 0 ? "never" : `below ${tactics[line]}% health`}
      onChange={(percent) => onChange(encodeTactics({ ...tactics, [line]: percent }))}
    />
  ));
  return <div className={styles.tactics}>{sliders}</div>;
}
