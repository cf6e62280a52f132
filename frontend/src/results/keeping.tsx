import type { ReactNode } from "react";
import { type Battle, keeperPayOf, ticketsOf } from "#client";
import { useArena } from "../chain/arena.ts";
import { type OwnStart, resolve, startBattles } from "../transactions/actions.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import type { Action } from "../transactions/submit.ts";
import { usePlayer } from "../wallet/player.tsx";

export interface Work {
  readonly action: Action;
  /** A sentence with its pay and its gas. */
  readonly payoff: ReactNode;
}

interface KeepersWork {
  readonly start: (starts: readonly OwnStart[]) => Work;
  readonly resolve: (battles: readonly Battle[]) => Work;
}

/** What a player can do in the place of a keeper that has not come. */
export function useKeepersWork(): KeepersWork {
  const { prices } = useArena();
  const player = usePlayer();

  /** Pay for starting is owed only once there is a result, so a player who started the battle now gets both halves. */
  function payForResolving(battle: Battle): bigint {
    return keeperPayOf(prices, ticketsOf(battle).length) / (battle.worker === player ? 1n : 2n);
  }

  return {
    start(starts) {
      const action = startBattles(starts);
      const pay = keeperPayOf(prices, starts.flatMap(({ tickets }) => tickets).length) / 2n;
      const when = starts.length > 1 ? "with the results" : "with the result";
      return { action, payoff: <Payoff action={action} pay={pay} when={when} /> };
    },
    resolve(battles) {
      const action = resolve(battles);
      const pay = battles.reduce((sum, battle) => sum + payForResolving(battle), 0n);
      return { action, payoff: <Payoff action={action} pay={pay} /> };
    },
  };
}
