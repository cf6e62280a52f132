import type { ReactNode } from "react";
import type { Address } from "viem";
import { useSearchParams } from "wouter";
import type { QueuedTicket } from "#client";
import type { League } from "#rules";
import { Answered } from "../chain/Answered.tsx";
import { type ArenaLeague, takesEntries, useArena } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { type Floor, useFloor } from "../chain/floor.ts";
import { Shop } from "../garage/Shop.tsx";
import { MyBattles } from "../results/MyBattles.tsx";
import { counted } from "../ui/format.ts";
import { Columns, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/Note.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.ts";
import { EntryForm } from "./EntryForm.tsx";
import { LeaguePicker } from "./LeaguePicker.tsx";
import { QueueChart } from "./QueueChart.tsx";
import { Tickets } from "./Tickets.tsx";

interface CornerProps {
  readonly listing: ArenaLeague;
  readonly queue: readonly QueuedTicket[];
}

function PlayersCorner(props: CornerProps & { readonly player: Address; readonly league: League }): ReactNode {
  const { name, squadSize } = props.league;
  return (
    <Answered query={useGarage(props.player)} doing="Finding your bots">
      {({ bots }) =>
        bots.length < squadSize ? (
          <Stack>
            {bots.length > 0 && (
              <Note tone="warning">
                <strong>
                  {name} takes a squad of {squadSize}.
                </strong>{" "}
                You have {counted(bots.length, "bot")}.
              </Note>
            )}
            <Shop owned={bots.length} />
          </Stack>
        ) : (
          <EntryForm key={props.listing.id} bots={bots} {...props} />
        )
      }
    </Answered>
  );
}

/** The next step on the way into a league. */
function Corner({ listing, queue }: CornerProps): ReactNode {
  const { league, open, name } = listing;
  if (!open) {
    return (
      <Empty title={`${name} is closed`}>It takes no new tickets. Those that wait can still fight, or leave.</Empty>
    );
  }
  if (!league) {
    return (
      <Empty title="This page does not know this league">
        Its Referee's code is not one that the page can check, so the page will not enter you.
      </Empty>
    );
  }
  return (
    <NeedsPlayer to="send a bot in">
      {(player) => <PlayersCorner player={player} listing={listing} league={league} queue={queue} />}
    </NeedsPlayer>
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
        <Corner listing={listing} queue={queue} />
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
    leagues.find(({ id }) => String(id) === search.get("league")) ?? leagues.find(takesEntries) ?? leagues[0];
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
