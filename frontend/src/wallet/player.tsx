import type { ReactNode } from "react";
import type { Address } from "viem";
import { useConnection } from "wagmi";
import { Link } from "wouter";
import { playerNameOf } from "#rules";
import { useNickname } from "../chain/nicknames.ts";
import { useSuccessor } from "../chain/successor.ts";
import { shortAddress } from "../ui/format.ts";
import { Avatar } from "../ui/pictures.tsx";
import styles from "./player.module.css";

/** The acting account, if there is one. */
export function usePlayer(): Address | undefined {
  const { address, status } = useConnection();
  return status === "connected" ? address : undefined;
}

/** A player's nickname, or else the name that follows from their address. */
export function usePlayerName(address: Address): string {
  return useNickname(address) || playerNameOf(address);
}

interface PlayerNameProps {
  readonly address: Address;
  /** Wherever a bot or money is sent. Names can look alike, and change hands. */
  readonly withAddress?: boolean;
  /** Off where a larger picture stands beside it. */
  readonly picture?: boolean;
}

/** A player's picture and name, as a link to their page. The reader is "You". */
export function PlayerName({ address, withAddress, picture = true }: PlayerNameProps): ReactNode {
  const name = usePlayerName(address);
  const mine = usePlayer() === address;
  if (useSuccessor() === address) return <span title={address}>the new arena</span>;
  return (
    <Link href={`/players/${address}`} title={address} className={styles.player}>
      {picture && <Avatar address={address} />}
      <span translate={mine ? undefined : "no"}>
        {mine ? "You" : name}
        {withAddress && ` (${shortAddress(address)})`}
      </span>
    </Link>
  );
}
