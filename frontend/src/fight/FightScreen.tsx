import type { ReactNode } from "react";
import type { Address } from "viem";
import { useSearchParams } from "wouter";
import type { QueuedTicket } from "#client";
import { Answered } from "../chain/Answered.tsx";
import { type ArenaLeague, useArena } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { type Floor, useFloor } from "../chain/floor.ts";
import { Shop } from "../garage/Shop.tsx";
import { MyBattles } from "../results/MyBattles.tsx";
import { Columns, Stack } from "../ui/layout.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.ts";
import { EntryForm } from "./EntryForm.tsx";
import { LeaguePicker } from "./LeaguePicker.tsx";
import { QueueChart } from "./QueueChart.tsx";
import { Tickets } from "./Tickets.tsx";

interface CornerProps {
  readonly player: Address;
  readonly listing: ArenaLeague;
  readonly queue: readonly QueuedTicket[];
}

/** The next step on the way into a league. */
function Corner({ player, listing, queue }: CornerProps): ReactNode {
  const garage = useGarage(player);
  const { league, open, name } = listing;
  if (!open)
    return (
      <Empty title={`${name} is closed`}>It takes no new tickets. Those that wait can still fight, or leave.</Empty>
    );
  if (!league) {
    return (
      <Empty title="This page does not know this league">
        The page cannot show or check the rules “{name}”, so it will not enter you.
      </Empty>
    );
  }
  return (
    <Answered query={garage} doing="Finding your bots">
      {({ bots }) =>
        bots.length < league.squadSize ? (
          <Shop owned={bots.length} />
        ) : (
          <EntryForm key={listing.id} player={player} bots={bots} listing={listing} league={league} queue={queue} />
        )
      }
    </Answered>
  );
}

function MyTickets({ player, floor }: { readonly player: Address; readonly floor: Floor }): ReactNode {
  const bots = useGarage(player).data?.bots;
  return bots && <Tickets bots={bots} floor={floor} />;
}

function Ringside({ listing, floor }: { readonly listing: ArenaLeague; readonly floor: Floor }): ReactNode {
  const player = usePlayer();
  const queue = floor.queue.filter(({ league }) => league === listing.id);
  return (
    <>
      <Columns>
        <NeedsPlayer to="send a bot in">
          {(owner) => <Corner player={owner} listing={listing} queue={queue} />}
        </NeedsPlayer>
        <Stack>
          {player && <MyTickets player={player} floor={floor} />}
          <QueueChart name={listing.name} queue={queue} />
        </Stack>
      </Columns>
      {player && <MyBattles player={player} />}
    </>
  );
}

export default function FightScreen(): ReactNode {
  const { leagues } = useArena();
  const floor = useFloor();
  const [search, setSearch] = useSearchParams();
  const listing =
    leagues.find(({ id }) => String(id) === search.get("league")) ?? leagues.find(({ open }) => open) ?? leagues[0];
  const choose = ({ id }: ArenaLeague): void =>
    setSearch({ ...Object.fromEntries(search), league: String(id) }, { replace: true });
  return (
    <Screen title="Fight">
      {listing ? (
        <>
          <LeaguePicker value={listing} queue={floor.data?.queue ?? []} onChange={choose} />
          <Answered query={floor} doing="Looking at the queue">
            {(data) => <Ringside listing={listing} floor={data} />}
          </Answered>
        </>
      ) : (
        <Empty title="This arena has no league yet" />
      )}
    </Screen>
  );
}
