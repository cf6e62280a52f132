import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type ApiBattle, type Battle, isServed, timeOfRound } from "#client";
import { fullNameOf, lookup } from "#rules";
import { type ArenaLeague, useArena, useNow } from "../chain/arena.ts";
import { Linked } from "../chain/Linked.tsx";
import { OwnRules } from "../chain/OwnRules.tsx";
import { Loaded } from "../chain/states.tsx";
import { weeksFrom } from "../odds/weeks.ts";
import { useKeepersWork } from "../results/keeping.tsx";
import { useIsWatched } from "../results/marks.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { voidBattle } from "../transactions/actions.ts";
import { Credit } from "../transactions/Credit.tsx";
import { ago, duration } from "../ui/format.ts";
import { Screen } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import { Share } from "../ui/Share.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { Check } from "./Check.tsx";
import { Fighters } from "./Fighters.tsx";
import { Outcome } from "./Outcome.tsx";
import { describes, type Lineup, lineupIn, ownSeat, type Seat } from "./seats.ts";
import { battlesWithIds, useLineup, useSeats } from "./useBattle.ts";

/** What an open battle waits for, and what anyone can do once it has waited too long. */
function Waiting({ battle }: { readonly battle: Battle }): ReactNode {
  const { deployment } = useSite();
  const work = useKeepersWork();
  const now = useNow();
  const untilRound = timeOfRound(deployment.drand, battle.round) - now;
  const untilResolve = battle.resolvableAt - now;

  if (untilRound > 0) {
    return (
      <Note tone="warning">
        <strong>The dice roll in {duration(untilRound)}.</strong> Nobody can know the {battle.echo && "rivals or the "}
        result before drand publishes round {battle.round}.
      </Note>
    );
  }
  if (untilResolve > 0) {
    return (
      <Note tone="warning">
        <strong>The fight is on.</strong> A keeper will record the {battle.echo && "draw and the "}result. If none
        comes, anyone can resolve the battle in {duration(untilResolve)}.
      </Note>
    );
  }
  const { action, payoff } = work.resolve([battle]);
  return (
    <>
      <Note
        tone="warning"
        action={
          <ActionButton tone="primary" action={action}>
            Resolve
          </ActionButton>
        }
      >
        <strong>No keeper came.</strong> Have the Referee decide the battle on-chain. {payoff}
      </Note>
      {now >= battle.voidableAt && (
        <Note
          action={
            <ActionButton tone="danger" action={voidBattle(battle)}>
              Void
            </ActionButton>
          }
        >
          <strong>Is the beacon gone?</strong> This battle has been open so long that anyone may call it off. The bots
          are then freed, and the fees refunded.
        </Note>
      )}
    </>
  );
}

function Voided({ battle }: { readonly battle: Battle }): ReactNode {
  useIsWatched(battle, false);
  return (
    <Note>
      <strong>This battle was called off.</strong> It never got a result. The bots are free, and each player can claim
      the fee back.
    </Note>
  );
}

interface ResultProps {
  readonly battle: Battle;
  readonly listing: ArenaLeague;
  readonly lineup: Lineup;
  /** Only the chain's lineup can verify a result. */
  readonly onChain: UseQueryResult<Lineup>;
  readonly seats: readonly Seat[];
  readonly indexed: ApiBattle | undefined;
}

function Result({ battle, listing, lineup, onChain, seats, indexed }: ResultProps): ReactNode {
  const { result, seed } = battle;
  if (!result || !seed) return null;
  const decided = { battle, result, listing, inputs: lineup.inputs, seed };
  return (
    <>
      {onChain.data ? (
        <Check decided={decided} lensAgrees={!battle.echo || describes(battle, lineup)} />
      ) : (
        <Note tone="warning" onRetry={() => void onChain.refetch()}>
          <strong>Not verified.</strong> The chain's node gave no record of this battle's{" "}
          {battle.echo ? "pool" : "start"}, so the replay uses the indexer's copy.
        </Note>
      )}
      {indexed?.inputs && !describes(indexed, lineup) && (
        <Note tone="warning">
          <strong>The indexer is wrong.</strong> It lists other fighters for this battle. Those below come from the
          chain.
        </Note>
      )}
      <Outcome decided={decided} seats={seats} dispute={indexed?.result?.dispute ?? undefined} />
    </>
  );
}

function BattleView({ battle }: { readonly battle: Battle }): ReactNode {
  const listing = lookup(useArena().leagues, battle.league, "league");
  const now = useNow();
  const player = usePlayer();
  const indexed = useIndexed(["battle", battle.id], (api) => api.battle(battle.id)) ?? undefined;
  const onChain = useLineup(battle, listing);
  const copy = onChain.errorUpdateCount > 0 && indexed ? lineupIn(indexed) : undefined;
  const lineup = onChain.data ?? copy;
  const seats = useSeats(battle, lineup, indexed);
  const mine = ownSeat(player, seats);

  const week = listing.league && weeksFrom(listing.league, battle.refereeTime)[0];
  const lead = (
    <>
      {listing.name}
      {battle.echo && " against echoes"}
      {week && ` · ${week.name} week`} · {ago(now - battle.startedAt)}{" "}
      {mine && <Badge tone="warning">You are {fullNameOf(mine.entrant.squad[0])}</Badge>}
    </>
  );
  return (
    <Screen
      title={`Battle ${battle.id}`}
      documentTitle={`Battle ${battle.id} in ${listing.name}`}
      lead={lead}
      actions={<Share />}
    >
      {player && <Credit player={player} />}
      <OwnRules listing={listing} />
      {!isServed(listing) && (
        <Note tone="warning">
          <strong>Not verified.</strong> This page does not know the code of this league's Referee, which may decide
          battles as it likes. Nothing here can be replayed or checked.
        </Note>
      )}
      {battle.status === "open" && <Waiting battle={battle} />}
      {battle.status === "voided" && <Voided battle={battle} />}
      {battle.result && lineup ? (
        <Result {...{ battle, listing, lineup, onChain, seats, indexed }} />
      ) : seats.length > 0 ? (
        <Fighters seats={seats} />
      ) : (
        <Loaded query={onChain} doing="Finding the fighters">
          {() => null}
        </Loaded>
      )}
    </Screen>
  );
}

export default function BattleScreen({ params }: { readonly params: { id: string } }): ReactNode {
  return (
    <Linked what="battle" text={params.id} lastId={useArena().battleCount} readOf={battlesWithIds}>
      {(battle) => <BattleView battle={battle} />}
    </Linked>
  );
}
