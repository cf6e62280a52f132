import { type QueryClient, useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { getBalance } from "viem/actions";
import { type Battle, type Prices, readCredit, readKeeper, ticketsOf } from "#client";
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

/** A battle's paying tickets each bring a quarter of the keeper's share. Half is for starting it, and half for settling. */
export function payForHalf({ keeperShare }: Prices, tickets: number): bigint {
  return (keeperShare * BigInt(tickets)) / 8n;
}

/** Pay for starting is owed only once there is a result, so a player who started the battle now gets both halves. */
export function payForResolving(prices: Prices, battle: Battle, player: Address | undefined): bigint {
  return payForHalf(prices, ticketsOf(battle).length) * (battle.worker === player ? 2n : 1n);
}

/** The disputer's part of what is taken from a keeper's bond. */
export function bountyFrom(slashed: bigint): bigint {
  return slashed / 2n;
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
