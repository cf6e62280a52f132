import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { estimateGas, getGasPrice } from "viem/actions";
import { rollupFeeOf } from "#client";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { aboutEther } from "../ui/format.ts";
import { usePlayer } from "../wallet/player.tsx";
import type { Action } from "./submit.ts";

/** Gas prices move, and an estimate that failed may work later. */
const ESTIMATE_EVERY_MS = 15_000;

interface PayoffProps {
  readonly action: Action;
  readonly pay: bigint;
  /** When the pay comes, unless at once: "with the result". */
  readonly when?: string;
}

/** What an action's gas would cost the player, with a rollup's fees, and the same as the end of a sentence that begins "Its gas". */
export function useGasCost(action: Action): { readonly gas: bigint | undefined; readonly words: string } {
  const site = useSite();
  const { client } = site;
  const account = usePlayer();
  const { data: gas, errorUpdateCount } = useQuery({
    queryKey: ["gas", account, action.goal],
    async queryFn() {
      const request = { ...(await action.call(site)), account, blockTag: "pending", prepare: false } as const;
      const [units, price] = await Promise.all([estimateGas(client, request), getGasPrice(client)]);
      return units * price + (await rollupFeeOf(site, request, units));
    },
    refetchInterval: ESTIMATE_EVERY_MS,
    meta: SHOWN_IN_PLACE,
  });
  const unknown = errorUpdateCount > 0 ? "could not be estimated, and may be more." : "is being estimated…";
  return { gas, words: gas === undefined ? unknown : `costs about ${aboutEther(gas)}.` };
}

/** What a keeper's work pays a player, beside what it costs them. The gas may well be more. */
export function Payoff({ action, pay, when }: PayoffProps): ReactNode {
  const { words } = useGasCost(action);
  return `It pays ${pay > 0n ? aboutEther(pay) : "nothing"}${when ? ` ${when}` : ""}, and its gas ${words}`;
}
