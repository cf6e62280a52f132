import type { ReactNode } from "react";
import type { Address } from "viem";
import { useConnection } from "wagmi";
import { Link } from "wouter";
import { shortAddress } from "../ui/format.ts";

/** The acting account, if there is one. */
export function usePlayer(): Address | undefined {
  const { address, status } = useConnection();
  return status === "connected" ? address : undefined;
}

/** Links to a player's garage. */
export function PlayerName({ address }: { readonly address: Address }): ReactNode {
  const mine = usePlayer() === address;
  return (
    <Link href={mine ? "/garage" : `/players/${address}`} title={address}>
      {mine ? "You" : shortAddress(address)}
    </Link>
  );
}
