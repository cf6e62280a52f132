import { type QueryClient, useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { getBalance } from "viem/actions";
import { bountyFrom, readCredit, readKeeper } from "#client";
import { useSite } from "../site/site.ts";
import { isOneOf, namesAccount } from "./events.ts";
import { useChainRead } from "./reads.ts";

const ETHER = "ether";

/**
 * Ether moves with no event, so it is read when the player acts or comes back to the tab.
 * @param isAwaited Tells of a balance whether the player is waiting for more. Then it is read again and again.
 */
export function useEther(account: Address, isAwaited?: (balance: bigint) => boolean): bigint | undefined {
  const { client, pollMs } = useSite();
  return useQuery({
    queryKey: [ETHER, account],
    queryFn: () => getBalance(client, { address: account }),
    staleTime: pollMs * 3,
    refetchInterval: ({ state: { data } }) => (data === undefined || isAwaited?.(data) === true) && pollMs * 3,
  }).data;
}

export function rereadEther(queries: QueryClient): Promise<void> {
  return queries.invalidateQueries({ queryKey: [ETHER] });
}

/** What the arena owes an account: refunds, a keeper's pay, and bounties. */
export function useCredit(account: Address): bigint | undefined {
  return useChainRead({
    key: ["credit", account],
    read: (atBlock) => readCredit(atBlock, account),
    // A result does not name who is paid for the battle's start, nor a void who is refunded.
    isChangedBy: (event) => namesAccount(event, account) || isOneOf(event, "BattleSettled", "BattleVoided"),
  }).data;
}

/** What a dispute of this keeper's result would earn. Earlier ones may have used up its bond. */
export function useBounty(keeper: Address): bigint | undefined {
  const { slash } = useSite().deployment.parameters;
  const bond = useChainRead({
    key: ["bond", keeper],
    read: async (atBlock) => (await readKeeper(atBlock, keeper)).bond,
    isChangedBy: (event) => isOneOf(event, "BattleOverturned", "BondPosted"),
  }).data;
  return bond === undefined ? undefined : bountyFrom(bond < slash ? bond : slash);
}
