import { type ReactNode, useMemo, useState } from "react";
import type { Address } from "viem";
import { Link, useSearchParams } from "wouter";
import type { Bot, QueuedTicket } from "#client";
import { type Fighter, gauntlet, groupOf, type League, rateSquad, war, weightOf } from "#rules";
import { type ArenaLeague, useArena, useNow } from "../chain/arena.ts";
import { fighterOf } from "../chain/bots.ts";
import { isReady } from "../collection/sorting.ts";
import { Odds } from "../odds/Odds.tsx";
import { defaultTactics, likelyRivals } from "../odds/rivals.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { enter } from "../transactions/actions.ts";
import { Button } from "../ui/Button.tsx";
import { ether } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { suggestSquad, whyCannotEnter } from "./lineup.ts";
import { SquadPicker, TacticsPicker } from "./pickers.tsx";

interface EntryFormProps {
  readonly player: Address;
  readonly bots: readonly Bot[];
  readonly listing: ArenaLeague;
  readonly league: League;
  /** This league's tickets. */
  readonly queue: readonly QueuedTicket[];
}

/** The player's own picks, beginning with the bot that `?bot=` names. Until there are any, the page's suggestion. */
function useSquad(league: League, bots: readonly Bot[]): [readonly Bot[], (ids: number[]) => void] {
  const now = useNow();
  const linked = Number(useSearchParams()[0].get("bot"));
  const [ids, setIds] = useState([linked]);
  // The lineup search is too slow to repeat every second, so it runs only when a bot has become ready.
  const lastReadyAt = bots.reduce((latest, bot) => (isReady(bot, now) ? Math.max(latest, bot.readyAt) : latest), 0);
  const suggested = useMemo(
    () =>
      suggestSquad(
        league,
        bots.filter((bot) => isReady(bot, lastReadyAt)),
      ),
    [league, bots, lastReadyAt],
  );
  const picked = ids.flatMap((id) => bots.filter((bot) => bot.id === id));
  // The picks are cleared once they are in the queue.
  const spent = picked.length === 0 || picked.every(({ entered }) => entered);
  if (spent && picked.length > 0) setIds([]);
  return [spent ? suggested : picked, setIds];
}

export function EntryForm({ player, bots, listing, league, queue }: EntryFormProps): ReactNode {
  const { deployment } = useSite();
  const { paused, prices } = useArena();
  const now = useNow();
  const [squad, pick] = useSquad(league, bots);
  const [tactics, setTactics] = useState(defaultTactics(league));
  const { entryFee } = prices;

  const [center, ...wings] = squad;
  const complete = center && squad.length === league.squadSize;
  const obstacle = paused ? "The arena is paused." : whyCannotEnter(squad, bots, league.squadSize, now);
  const fighter = (bot: Bot): Fighter => fighterOf(bot, now, deployment.parameters);

  return (
    <Panel
      title={league.squadSize > 1 ? "Pick your squad" : "Pick your bot"}
      aside={<Link href="/garage#shop">Buy more</Link>}
    >
      <SquadPicker bots={bots} squad={squad} size={league.squadSize} onChange={pick}>
        <Button size="small" onClick={() => pick([])}>
          Best lineup
        </Button>
        {league === war && complete && (
          <small title="Plain starters have 100">Rating {Math.round(rateSquad(squad).standardised)}</small>
        )}
      </SquadPicker>
      {league === gauntlet && <TacticsPicker value={tactics} onChange={setTactics} />}
      {complete && (
        <Odds
          league={league}
          mine={{ squad: [fighter(center), ...wings.map(fighter)], tactics }}
          rivals={likelyRivals(queue, player, groupOf(squad.map(weightOf)))}
        />
      )}
      <ActionButton
        tone="primary"
        size="large"
        cost={entryFee}
        action={
          center && !obstacle
            ? enter(deployment, prices, [{ league: listing, squad, tactics, mode: "live" }])
            : (obstacle ?? "Pick a bot.")
        }
      >
        Start · {ether(entryFee)}
      </ActionButton>
      <small>Until the battle starts, you can leave the queue and get the fee back.</small>
    </Panel>
  );
}
