import { type QueryClient, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import type { Address } from "viem";
import { type Connection, readNicknameHolders, readNicknames } from "#client";
import { useSite } from "../site/site.ts";

const NICKNAME = "nickname";
const KEPT_MS = 60_000;

let batch: { readonly accounts: Address[]; readonly names: Promise<Map<Address, string>> } | undefined;

/** The names that one screen asks for go to the chain as one call. */
async function readNickname(connection: Connection, account: Address): Promise<string> {
  if (!batch) {
    const accounts: Address[] = [];
    const names = new Promise((resolve) => setTimeout(resolve)).then(() => {
      batch = undefined;
      return readNicknames(connection, accounts);
    });
    batch = { accounts, names };
  }
  batch.accounts.push(account);
  return (await batch.names).get(account) ?? "";
}

/** Empty if the account has none, if this site hides it, and until it has been read. */
export function useNickname(account: Address): string {
  const site = useSite();
  const { data = "" } = useQuery({
    queryKey: [NICKNAME, account],
    queryFn: () => readNickname(site, account),
    enabled: !!site.deployment.names,
    staleTime: KEPT_MS,
  });
  return data;
}

/** Who holds each of these names. A name that is free, or that the connection hides, is left out. */
export function holdersQuery(connection: Connection, names: readonly string[]): UseQueryOptions<Map<string, Address>> {
  return {
    queryKey: [NICKNAME, "holders", names, !!connection.hidden],
    queryFn: () => readNicknameHolders(connection, names),
  };
}

export function rereadNicknames(queries: QueryClient): Promise<void> {
  return queries.invalidateQueries({ queryKey: [NICKNAME] });
}
