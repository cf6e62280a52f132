import { lazy, type ReactNode, Suspense } from "react";
import type { Address } from "viem";
import { isServed, type QueuedTicket } from "#client";
import { waitsForLiveRivals } from "#rules";
import { type ArenaLeague, leagueNamed, openVersionOf, takesEntries, useArena, useNow } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { Misread } from "../chain/Misread.tsx";
import { OwnRules } from "../chain/OwnRules.tsx";
import { type QueueAndOpenBattles, useQueueAndOpenBattles } from "../chain/queue.ts";
import { Loaded } from "../chain/states.tsx";
import { Shop } from "../collection/Shop.tsx";
import { labLink } from "../odds/links.ts";
import { WeekLines } from "../odds/WeekLines.tsx";
import { MyBattles } from "../results/MyBattles.tsx";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { counted, duration } from "../ui/format.ts";
import { Columns, Screen, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { EntryForm } from "./EntryForm.tsx";
import { LeaguePicker } from "./pickers.tsx";
import { NO_PICKS } from "./picks.ts";
import { QueueChart } from "./QueueChart.tsx";
import { Tickets } from "./Tickets.tsx";

const OwnEntryForm = lazy(() => import("./OwnEntryForm.tsx"));

interface EntryStepProps {
  readonly listing: ArenaLeague;
  readonly queue: readonly QueuedTicket[];
}

function ShopOrEntryForm(props: EntryStepProps & { readonly player: Address }): ReactNode {
  const { id, name, squadSize, league } = props.listing;
  const key = `${props.player}/${id}`;
  return (
    <Loaded query={useGarage(props.player)} doing="Finding your bots">
      {({ bots }) =>
        bots.length < squadSize ? (
          <Stack>
            {bots.length > 0 && (
              <Note tone="warning">
                <strong>
                  {league?.name ?? name} takes a squad of {squadSize}.
                </strong>{" "}
                You have {counted(bots.length, "bot")}.
              </Note>
            )}
            <Shop />
          </Stack>
        ) : league ? (
          <EntryForm key={key} bots={bots} league={league} {...props} />
        ) : (
          <Suspense fallback={<Loading>Finding your bots</Loading>}>
            <OwnEntryForm key={key} bots={bots} {...props} />
          </Suspense>
        )
      }
    </Loaded>
  );
}

/** The next step on the way into a league. */
function EntryStep({ listing, queue }: EntryStepProps): ReactNode {
  const { league, open, opensAt, name } = listing;
  const now = useNow();
  const successor = openVersionOf(listing, useArena().leagues);
  if (opensAt && isServed(listing)) {
    return (
      <Empty
        title={`${name} opens in ${duration(opensAt - now)}`}
        action={league && <ButtonLink href={labLink(league, [])}>Try it in the Lab</ButtonLink>}
      >
        A new league is announced ahead, so that anybody can check its rules first.
      </Empty>
    );
  }
  if (!open && !opensAt) {
    const onward = successor && (
      <ButtonLink href={`/fight?league=${successor.id}`} tone="primary">{`Play ${successor.name}`}</ButtonLink>
    );
    return (
      <Empty title={`${name} is closed`} action={onward}>
        It takes no new tickets. Those that wait can still fight, or leave.
      </Empty>
    );
  }
  if (!takesEntries(listing)) {
    return (
      <Empty title="This page does not know this league">
        Its Referee's code is not one that the page can check, so the page will not enter you.
      </Empty>
    );
  }
  return (
    <NeedsPlayer to="send a bot in">
      {(player) => <ShopOrEntryForm player={player} listing={listing} queue={queue} />}
    </NeedsPlayer>
  );
}

function EntryAndQueue({
  listing,
  live,
}: {
  readonly listing: ArenaLeague;
  readonly live: QueueAndOpenBattles;
}): ReactNode {
  const player = usePlayer();
  const queue = live.queue.filter((ticket) => ticket.league === listing.id && waitsForLiveRivals(ticket));
  return (
    <>
      <OwnRules listing={listing} />
      <Columns>
        <EntryStep listing={listing} queue={queue} />
        <Stack>
          {player && <Tickets player={player} live={live} />}
          {listing.league && <WeekLines league={listing.league} />}
          <QueueChart name={listing.name} queue={queue} />
        </Stack>
      </Columns>
      {player && <MyBattles player={player} />}
    </>
  );
}

export default function FightScreen(): ReactNode {
  const { leagues } = useArena();
  const live = useQueueAndOpenBattles();
  const [choices, choose] = useChoices();
  const named = leagueNamed(choices.get("league"), leagues);
  const tactics = wholeNumber(choices.get("tactics"), Math.max(...leagues.map(({ tacticsCount }) => tacticsCount)) - 1);
  const listing = named ?? leagues.find(takesEntries) ?? leagues[0];

  // A pick goes along to a league with squads of its size. So does a bot that a link brought for no league in particular.
  function switchTo({ id, squadSize }: ArenaLeague): void {
    const goesAlong = squadSize === listing?.squadSize || !choices.has("league");
    choose({ league: id, ...(goesAlong ? {} : NO_PICKS) });
  }

  return (
    <Screen title="Fight">
      <Misread of={{ league: named, tactics, bot: /^[\d,-]+$/.test(choices.get("bot") ?? "") }} />
      {listing ? (
        <>
          <LeaguePicker value={listing} queue={live.data?.queue.filter(waitsForLiveRivals) ?? []} onChange={switchTo} />
          <Loaded query={live} doing="Looking at the queue">
            {(data) => <EntryAndQueue listing={listing} live={data} />}
          </Loaded>
        </>
      ) : (
        <Empty title="This arena has no league yet" />
      )}
    </Screen>
  );
}
