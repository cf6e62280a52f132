import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { usePlayer } from "./player.ts";
import { shortAddress } from "../ui/format.ts";

/** Links to a player's garage. */
export function PlayerName({ address }: { readonly address: Address }): ReactNode {
  const mine = usePlayer() === address;
  return (
    <Link href={mine ? "/garage" : `/players/${address}`} title={address}>
      {mine ? "You" : shortAddress(address)}
    </Link>
  );
}
