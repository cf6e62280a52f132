import { useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { getBalance } from "viem/actions";
import { readCredit } from "#client";
import { useSite } from "../site/site.ts";
import { CHAIN } from "./arena.ts";

export function useEther(account: Address): bigint | undefined {
  const { client, pollMs } = useSite();
  return useQuery({
    queryKey: [CHAIN, "ether", account],
    queryFn: () => getBalance(client, { address: account }),
    refetchInterval: pollMs * 3,
  }).data;
}

/** What the arena owes an account: refunds, and pay for doing a keeper's or a watcher's work. */
export function useCredit(account: Address): bigint | undefined {
  const site = useSite();
  return useQuery({
    queryKey: [CHAIN, "credit", account],
    queryFn: () => readCredit(site, account),
    refetchInterval: site.pollMs * 5,
  }).data;
}
