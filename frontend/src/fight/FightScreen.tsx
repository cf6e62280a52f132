import type { ReactNode } from "react";
import { isServed, type QueuedTicket } from "#client";
import { waitsForLiveRivals } from "#rules";
import { type ArenaLeague, leagueNamed, openVersionOf, takesEntries, useArena, useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { OwnRules } from "../chain/OwnRules.tsx";
import { type QueueAndOpenBattles, useQueueAndOpenBattles } from "../chain/queue.ts";
import { Loaded } from "../chain/states.tsx";
import { NeedsBots } from "../collection/ownBots.tsx";
import { parseSeats } from "../collection/seats.ts";
import { Shop } from "../collection/Shop.tsx";
import { labLink } from "../odds/links.ts";
import { WeekLines } from "../odds/WeekLines.tsx";
import { MyBattles } from "../results/MyBattles.tsx";
import { Unwatched } from "../results/Unwatched.tsx";
import { choose, useChoices, wholeNumber } from "../site/choices.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { counted, duration } from "../ui/format.ts";
import { Columns, Screen, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { EntryForm } from "./EntryForm.tsx";
import { LeaguePicker } from "./LeaguePicker.tsx";
import { OwnEntryForm } from "./OwnEntryForm.tsx";
import { type Entering, NO_PICKS } from "./picks.ts";
import { QueueChart } from "./QueueChart.tsx";
import { Tickets } from "./Tickets.tsx";

interface EntryStepProps {
  readonly listing: ArenaLeague;
  readonly queue: readonly QueuedTicket[];
}

function ShopOrEntryForm({ queue, ...entering }: EntryStepProps & Entering): ReactNode {
  const { bots, listing } = entering;
  const { name, squadSize, league } = listing;
  if (bots.length >= squadSize) {
    return league ? <EntryForm {...entering} league={league} queue={queue} /> : <OwnEntryForm {...entering} />;
  }
  return (
    <Stack>
      {bots.length > 0 && (
        <Note tone="warning">
          <strong>{`${league?.name ?? name} takes a squad of ${squadSize}.`}</strong> You have{" "}
          {counted(bots.length, "bot")}.
        </Note>
      )}
      <Shop />
    </Stack>
  );
}

/** The next step on the way into a league. */
function EntryStep({ listing, queue }: EntryStepProps): ReactNode {
  const { league, open, opensAt, name } = listing;
  const now = useNow();
  const choices = useChoices();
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
    <NeedsBots to="send a bot in" linked={parseSeats(choices.get("bot"))}>
      {(bots, player) => <ShopOrEntryForm key={`${player}/${listing.id}`} {...{ player, bots, listing, queue }} />}
    </NeedsBots>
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
      <Unwatched remark="Until then, any bot that you won stays out of sight." />
      {player && <MyBattles player={player} />}
    </>
  );
}

export default function FightScreen(): ReactNode {
  const { leagues } = useArena();
  const live = useQueueAndOpenBattles();
  const choices = useChoices();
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
