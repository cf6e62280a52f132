import type { ReactNode } from "react";
import type { Address } from "viem";
import { useConnection } from "wagmi";
import { starterTraits } from "#rules";
import { BotPicture } from "../ui/BotPicture.tsx";
import { Loading } from "../ui/states.tsx";
import styles from "./NeedsPlayer.module.css";
import { usePlayer } from "./player.ts";
import { WalletPicker } from "./WalletPicker.tsx";

const GREETERS = [1, 2, 3].map(starterTraits);

interface NeedsPlayerProps {
  /** Finishes the sentence "Sign in to …". */
  readonly to: string;
  readonly children: (player: Address) => ReactNode;
}

/** Offers the wallets in place of whatever needs an account. */
export function NeedsPlayer({ to, children }: NeedsPlayerProps): ReactNode {
  const player = usePlayer();
  const { isReconnecting } = useConnection();
  if (player) return children(player);
  if (isReconnecting) return <Loading>Finding your account</Loading>;
  return (
    <div className={styles.invitation}>
      <div className={styles.greeters}>
        {GREETERS.map((traits, index) => (
          <BotPicture key={index} traits={traits} bare />
        ))}
      </div>
      <strong>Sign in to {to}</strong>
      <WalletPicker />
    </div>
  );
}
