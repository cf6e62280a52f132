import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import type { Bot } from "#client";
import { type ArenaLeague, useArena, useNow } from "../chain/arena.ts";
import { Slider, Tabs } from "../ui/controls.tsx";
import { Panel, Row } from "../ui/layout.tsx";
import { fullSquads, whyCannotEnter } from "./lineup.ts";
import { SquadPicker } from "./pickers.tsx";
import { usePicks, useTactics } from "./picks.ts";
import { useReadyBots } from "./prospects.ts";
import { StartButtons } from "./StartButtons.tsx";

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

export interface OwnEntryFormProps {
  readonly player: Address;
  readonly bots: readonly Bot[];
  readonly listing: ArenaLeague;
}

/** For a league whose rules the page does not have, and so can give no odds for. */
export default function OwnEntryForm({ player, bots, listing }: OwnEntryFormProps): ReactNode {
  const { paused } = useArena();
  const now = useNow();
  const { squadSize: size, tacticsCount } = listing;
  const entering = { player, bots, leagueId: listing.id, league: listing };
  const ready = useReadyBots(bots).slice(0, size);
  const picks = usePicks(entering, useTactics(entering), ready.length === size ? ready.map(({ id }) => id) : undefined);
  const { seats, several, tactics } = picks;
  return (
    <Panel title={size > 1 ? "Pick your squad" : "Pick your bot"} aside={<Link href="/garage#shop">Buy more</Link>}>
      <SquadPicker bots={bots} seats={seats} size={size} several={several} onChange={picks.pick} />
      {tacticsCount > 1 && <NumberedTactics count={tacticsCount} value={tactics} onChange={picks.setTactics} />}
      <StartButtons
        listing={listing}
        tickets={fullSquads(seats, size, bots).map((squad) => ({ squad, tactics }))}
        rivalsReady={false}
        obstacle={paused ? "The arena is paused." : whyCannotEnter(seats, bots, now, size)}
        onPress={picks.remember}
      />
    </Panel>
  );
}
