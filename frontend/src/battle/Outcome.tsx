import type { ReactNode } from "react";
import { zeroAddress } from "viem";
import { Link } from "wouter";
import type { ApiDispute, Bot } from "#client";
import { championOf, fullNameOf, luckOf, rollReward, type Verdict } from "#rules";
import { openVersionOf, useArena, useNow } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { Fate } from "../collection/Fate.tsx";
import type { Tag } from "../replay/BracketStrip.tsx";
import { Replay } from "../replay/Replay.tsx";
import { mark, useIsWatched, watched } from "../results/marks.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import { Fighters } from "./Fighters.tsx";
import { LadderMove } from "./LadderMove.tsx";
import { Overturned } from "./Overturned.tsx";
import { Scores } from "./Scores.tsx";
import { headlineOf, ownSeat, type Seat } from "./seats.ts";
import { type Decided, useOwnVerdict, useTrueVerdict } from "./useBattle.ts";

const TAGS: Record<Seat["role"], Tag> = { ticket: undefined, echo: "Echo", wild: "Wild" };

interface RewardFateProps {
  readonly id: number;
  /** Missing until it has been read. */
  readonly reward: Bot | undefined;
  readonly champion: Seat | undefined;
  /** The record is false, and gave it to a bot that lost. A dispute can still take it away. */
  readonly isContested: boolean;
}

function Whereabouts({ reward: { id, owner } }: { readonly reward: Bot }): ReactNode {
  const player = usePlayer();
  if (owner === player) return "is now in your garage.";
  if (owner === zeroAddress) {
    return (
      <>
        is gone. <Fate id={id} />
      </>
    );
  }
  return (
    <>
      belongs to <PlayerName address={owner} withAddress />.
    </>
  );
}

/** Where the reward is now. That need not be with the champion: the record may be false, or the bot given away. */
function RewardFate({ id, reward, champion, isContested }: RewardFateProps): ReactNode {
  if (id === 0 && champion?.role === "ticket") return "The record withholds the reward.";
  if (id === 0) return `${champion?.role === "wild" ? "A wild bot" : "An echo"} is champion, so there is no reward.`;
  if (!reward) return null;
  return (
    <>
      The reward, <Link href={`/bots/${id}`}>{fullNameOf(reward)}</Link>, <Whereabouts reward={reward} />
      {isContested && " A dispute would take it away."}
    </>
  );
}

interface OutcomeProps {
  readonly decided: Decided;
  readonly seats: readonly Seat[];
  readonly dispute: ApiDispute | undefined;
}

/** The replay, and only after it whatever would give the result away. */
export function Outcome({ decided, seats, dispute }: OutcomeProps): ReactNode {
  const { battle, result, listing, inputs, seed } = decided;
  // A battle that the rules refuse has no replay.
  const league = useOwnVerdict(decided) === undefined ? undefined : listing.league;
  const player = usePlayer();
  const revealed = useIsWatched(battle, !!league);

  const championBy = (verdict: Verdict): number => championOf(luckOf(seed).seating, verdict);
  const champion = seats[championBy(useTrueVerdict(decided) ?? result.verdict)];
  const mine = ownSeat(player, seats);
  const crowned = seats[championBy(result.verdict)];
  const [reward] = useBots([result.reward]);
  const ending = { isChampion: mine === champion, isCrowned: mine === crowned, hasReward: reward?.owner === player };
  const won = !!mine && ending.isChampion && ending.isCrowned && ending.hasReward;
  const isDisputable = useNow() < result.finalAt && battle.status === "settled";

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
        <Replay
          league={league}
          battle={inputs}
          seed={seed}
          tags={seats.map((seat) => (seat === mine ? "You" : TAGS[seat.role]))}
          reward={champion?.role === "ticket" ? { title, traits: rollReward(seed, paying) } : undefined}
          isFeatured
          onEnd={() => mark(watched, [battle])}
        />
      )}
      {listing.trusted && <Scores {...decided} />}
      {revealed && (
        <Note tone={won ? "warning" : "plain"} action={again}>
          {mine && <strong>{headlineOf(ending)}</strong>}{" "}
          <RewardFate
            id={result.reward}
            reward={reward}
            champion={champion}
            isContested={isDisputable && crowned !== champion}
          />
        </Note>
      )}
      {revealed && mine && player && <LadderMove {...decided} player={player} />}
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
