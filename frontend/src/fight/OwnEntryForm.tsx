import type { ReactNode } from "react";
import { isReady } from "#client";
import { useNow } from "../chain/arena.ts";
import { Slider, Tabs } from "../ui/controls.tsx";
import { Row } from "../ui/layout.tsx";
import { EntryPanel } from "./EntryPanel.tsx";
import { type Entering, usePicks, useTactics } from "./picks.ts";

const MOST_TABS = 8;

interface NumberedTacticsProps {
  readonly count: number;
  readonly value: number;
  readonly onChange: (tactics: number) => void;
}

function NumberedTactics({ count, ...choice }: NumberedTacticsProps): ReactNode {
  const options = Array.from({ length: Math.min(count, MOST_TABS) }, (_, value) => ({ value, label: String(value) }));
  return (
    <>
      {count > MOST_TABS ? (
        <Slider label="Tactics" max={count - 1} reading={String(choice.value)} {...choice} />
      ) : (
        <Row>
          <small aria-hidden>Tactics</small>
          <Tabs label="Tactics" options={options} {...choice} />
        </Row>
      )}
      <small>The operator's rules say what each number means.</small>
    </>
  );
}

/** For a league whose rules the page does not have, and so can give no odds for. */
export function OwnEntryForm(entering: Entering): ReactNode {
  const now = useNow();
  const { squadSize, tacticsCount } = entering.listing;
  const ready = entering.bots.filter((bot) => isReady(bot, now)).map(({ id }) => id);
  const picks = usePicks(
    entering,
    useTactics(entering),
    ready.length < squadSize ? undefined : ready.slice(0, squadSize),
  );
  return (
    <EntryPanel {...entering} picks={picks}>
      {tacticsCount > 1 && <NumberedTactics count={tacticsCount} value={picks.tactics} onChange={picks.setTactics} />}
    </EntryPanel>
  );
}
