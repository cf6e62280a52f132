import type { ReactNode } from "react";
import type { Address } from "viem";
import { useConnection } from "wagmi";
import { starterTraits } from "#rules";
import { Title } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { Loading } from "../ui/states.tsx";
import styles from "./NeedsPlayer.module.css";
import { usePlayer } from "./player.tsx";
import { WalletPicker } from "./SignIn.tsx";

const PICTURED_BOTS = [1, 2, 3].map(starterTraits);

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
        {PICTURED_BOTS.map((traits, index) => (
          <BotPicture key={index} traits={traits} bare />
        ))}
      </div>
      <Title size={1.5}>Sign in to {to}</Title>
      <WalletPicker />
    </div>
  );
}
