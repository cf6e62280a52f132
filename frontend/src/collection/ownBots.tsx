import { type ReactNode, useMemo } from "react";
import { type Address, zeroAddress } from "viem";
import type { Bot } from "#client";
import { useGarage } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { useOwnBattles, useSpoilers } from "../results/useOwnBattles.ts";
import { Loading } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.tsx";
import type { Seats } from "./seats.ts";

const NO_BOTS: readonly Bot[] = [];

/** The same list for as long as it can be, since the search for lineups is slow. */
export function useBotsWhere(bots: readonly Bot[], test: (bot: Bot) => boolean): readonly Bot[] {
  const passes = bots.map((bot) => Number(test(bot))).join("");
  return useMemo(() => bots.filter((_, at) => passes[at] === "1"), [bots, passes]);
}

/**
 * The player's bots, less those that they won in battles which they have not watched. A visitor has none.
 * @param linked Bots that the address names, which are never held back.
 */
export function useOwnBots(linked: Seats = []): readonly Bot[] {
  const player = usePlayer();
  const { hidesBot } = useSpoilers();
  const bots = useGarage(player ?? zeroAddress, !!player).data?.bots ?? NO_BOTS;
  return useBotsWhere(bots, (bot) => linked.includes(bot.id) || !hidesBot(bot));
}

interface NeedsBotsProps {
  /** Finishes the sentence "Sign in to …". */
  readonly to: string;
  readonly linked?: Seats;
  readonly children: (bots: readonly Bot[], player: Address) => ReactNode;
}

function BotsOf({ player, linked, children }: NeedsBotsProps & { readonly player: Address }): ReactNode {
  const bots = useOwnBots(linked);
  const { battles } = useOwnBattles();
  const doing = "Finding your bots";
  // Until the battles are read, even a watched reward is held back. A screen would count and pick without it.
  return (
    <Loaded query={useGarage(player)} doing={doing}>
      {(garage) =>
        battles || bots.length === garage.bots.length ? children(bots, player) : <Loading>{doing}</Loading>
      }
    </Loaded>
  );
}

/** Holds its children back until a player has signed in, and their bots have been read. */
export function NeedsBots(props: NeedsBotsProps): ReactNode {
  return <NeedsPlayer to={props.to}>{(player) => <BotsOf {...props} player={player} />}</NeedsPlayer>;
}
