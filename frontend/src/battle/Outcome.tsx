import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { Link } from "wouter";
import type { Battle, BattleResult } from "#client";
import { type BattleInputs, championOf, type Hex, luckOf, type Verdict } from "#rules";
import type { ArenaLeague } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { markWatched } from "../results/watched.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { Loading } from "../ui/states.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import { Fighters } from "./Fighters.tsx";
import { useOwnVerdict, useTrueVerdict } from "./useBattle.ts";

const Replay = lazy(() => import("../replay/Replay.tsx"));

interface OutcomeProps {
  readonly battle: Battle;
  readonly result: BattleResult;
  readonly listing: ArenaLeague;
  readonly inputs: BattleInputs;
  readonly seed: Hex;
}

/** The replay, and only after it whatever would give the result away. */
export function Outcome({ battle, result, listing, inputs, seed }: OutcomeProps): ReactNode {
  // A battle that the rules refuse has no replay.
  const league = useOwnVerdict(listing, inputs, seed) === undefined ? undefined : listing.league;
  const player = usePlayer();
  const [revealed, setRevealed] = useState(!league);
  const owner = useBots([result.reward]).data?.[0]?.owner;
  const won = owner !== undefined && owner === player;
  const fighter = useBots(battle.tickets).data?.find((bot) => bot.owner === player);
  const championBy = (verdict: Verdict): number => battle.tickets[championOf(luckOf(seed).seating, verdict)];
  // The champion may not own the reward: the record may be false, or the reward given away.
  const champion = championBy(useTrueVerdict(listing, inputs, seed) ?? result.verdict);
  const rewardLink = <Link href={`/bots/${result.reward}`}>#{result.reward}</Link>;
  const { id, startedAt } = battle;
  useEffect(() => {
    if (revealed) markWatched([{ id, startedAt }]);
  }, [revealed, id, startedAt]);

  const rewardTitle = (
    <>
      {won ? "Yours:" : "Reward"} {rewardLink}
    </>
  );
  const again = league && (
    <ButtonLink href={`/fight?league=${listing.id}`} tone="primary">
      {fighter ? "Fight again" : "Enter a bot"}
    </ButtonLink>
  );
  return (
    <>
      {league && (
        <Suspense fallback={<Loading>Setting the stage</Loading>}>
          <Replay
            league={league}
            battle={inputs}
            seed={seed}
            myTicket={fighter?.id}
            rewardTitle={rewardTitle}
            onEnd={() => setRevealed(true)}
          />
        </Suspense>
      )}
      {revealed && owner && (
        <Note tone={won ? "warning" : "plain"} action={again}>
          {won ? (
            <>
              <strong>The reward is yours!</strong> Bot {rewardLink} is in your garage.
            </>
          ) : (
            <>
              {fighter && <strong>{fighter.id === champion ? "Your bot won." : "Not this time."}</strong>} The reward,
              bot {rewardLink}, belongs to <PlayerName address={owner} />.
            </>
          )}
        </Note>
      )}
      <Fighters battleId={id} inputs={inputs} champion={revealed ? championBy(result.verdict) : undefined} />
    </>
  );
}
