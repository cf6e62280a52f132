import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { type Address, zeroAddress } from "viem";
import { Link } from "wouter";
import type { ApiDispute, Battle, BattleResult } from "#client";
import { type BattleInputs, championOf, type Hex, luckOf, rollReward, type Verdict } from "#rules";
import { type ArenaLeague, openVersionOf, useArena } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import type { Tag } from "../replay/BracketStrip.tsx";
import { mark, watched } from "../results/marks.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { Loading } from "../ui/states.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import { Fighters } from "./Fighters.tsx";
import { LadderMove } from "./LadderMove.tsx";
import { Overturned } from "./Overturned.tsx";
import { ownSeat, type Seat } from "./seats.ts";
import { useOwnVerdict, useTrueVerdict } from "./useBattle.ts";

const Replay = lazy(() => import("../replay/Replay.tsx"));

const TAGS: Record<Seat["role"], Tag> = { ticket: undefined, echo: "Echo", wild: "Wild" };

interface RewardFateProps {
  readonly reward: number;
  readonly owner: Address | undefined;
  readonly champion: Seat | undefined;
}

/** Where the reward is now. That need not be with the champion: the record may be false, or the bot given away. */
function RewardFate({ reward, owner, champion }: RewardFateProps): ReactNode {
  const player = usePlayer();
  if (reward === 0 && champion?.role === "ticket") return "The record withholds the reward.";
  if (reward === 0)
    return `${champion?.role === "wild" ? "A wild bot" : "An echo"} is champion, so there is no reward.`;
  if (!owner) return null;
  return (
    <>
      The reward, bot <Link href={`/bots/${reward}`}>#{reward}</Link>,{" "}
      {owner === zeroAddress ? (
        "is gone"
      ) : owner === player ? (
        "is in your garage"
      ) : (
        <>
          belongs to <PlayerName address={owner} />
        </>
      )}
      .
    </>
  );
}

interface OutcomeProps {
  readonly battle: Battle;
  readonly result: BattleResult;
  readonly listing: ArenaLeague;
  readonly inputs: BattleInputs;
  readonly seed: Hex;
  readonly seats: readonly Seat[];
  readonly dispute: ApiDispute | undefined;
}

/** The replay, and only after it whatever would give the result away. */
export function Outcome({ battle, result, listing, inputs, seed, seats, dispute }: OutcomeProps): ReactNode {
  // A battle that the rules refuse has no replay.
  const league = useOwnVerdict(listing, inputs, seed) === undefined ? undefined : listing.league;
  const player = usePlayer();
  const [revealed, setRevealed] = useState(!league);
  const { id, startedAt } = battle;
  useEffect(() => {
    if (revealed) mark(watched, [{ id, startedAt }]);
  }, [revealed, id, startedAt]);

  const championBy = (verdict: Verdict): number => championOf(luckOf(seed).seating, verdict);
  const champion = seats[championBy(useTrueVerdict(listing, inputs, seed) ?? result.verdict)];
  const mine = ownSeat(player, seats);
  const owner = useBots(result.reward ? [result.reward] : []).data?.[0]?.owner;
  const won = !!mine && mine === champion && owner === player;

  const paying = seats.flatMap(({ role, entrant }) => (role === "ticket" ? entrant.squad : []));
  const title = result.reward ? (
    <>
      {won ? "Yours:" : "Reward"} <Link href={`/bots/${result.reward}`}>#{result.reward}</Link>
    </>
  ) : (
    "Withheld"
  );
  const open = openVersionOf(listing, useArena().leagues);
  const again = open && (
    <ButtonLink href={`/fight?league=${open.id}`} tone="primary">
      {mine ? "Fight again" : "Enter a bot"}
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
            tags={seats.map((seat) => (seat === mine ? "You" : TAGS[seat.role]))}
            reward={champion?.role === "ticket" ? { title, traits: rollReward(seed, paying) } : undefined}
            onEnd={() => setRevealed(true)}
          />
        </Suspense>
      )}
      {revealed && (
        <Note tone={won ? "warning" : "plain"} action={again}>
          {mine && (
            <strong>{won ? "The reward is yours!" : mine === champion ? "Your bot won." : "Not this time."}</strong>
          )}{" "}
          <RewardFate reward={result.reward} owner={owner} champion={champion} />
        </Note>
      )}
      {revealed && mine && player && <LadderMove player={player} battle={battle} result={result} />}
      {battle.status === "overturned" && (
        <Overturned
          liar={battle.worker}
          dispute={dispute}
          outcome={revealed ? { reward: result.reward, champion: champion?.sender } : undefined}
        />
      )}
      <Fighters seats={seats} champion={revealed ? championBy(result.verdict) : undefined} />
    </>
  );
}
