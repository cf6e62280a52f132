import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Connector, useConfig, useConnection, useConnectors } from "wagmi";
import { connect } from "wagmi/actions";
import { starterTraits } from "#rules";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { Loading } from "../ui/states.tsx";
import { GUEST_ID } from "./connectors.ts";
import { usePlayer } from "./player.tsx";
import styles from "./SignIn.module.css";

const WINDOW_ETHEREUM_ID = "injected";

/** Each wallet once: `window.ethereum` is one of the announced wallets, if any has announced itself. */
function walletsAmong(connectors: readonly Connector[]): Connector[] {
  const announced = connectors.filter(({ id }) => id !== GUEST_ID && id !== WINDOW_ETHEREUM_ID);
  if (announced.length > 0 || !("ethereum" in window))
    return [...new Map(announced.map((one) => [one.id, one])).values()];
  return connectors.filter(({ id }) => id === WINDOW_ETHEREUM_ID);
}

function WalletPicker(): ReactNode {
  const { network } = useSite();
  const config = useConfig();
  const connectors = useConnectors();
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: (connector: Connector) => connect(config, { connector }),
  });
  const guest = connectors.find(({ id }) => id === GUEST_ID);
  const wallets = walletsAmong(connectors);

  return (
    <div className={styles.picker}>
      {guest && (
        <div>
          <Button tone="primary" onClick={() => mutate(guest)}>
            Play without a wallet
          </Button>
          <small>A throw-away account with free ether, kept in this browser.</small>
        </div>
      )}
      {wallets.map((wallet) => (
        <Button key={wallet.uid} tone={guest ? "plain" : "primary"} onClick={() => mutate(wallet)}>
          {wallet.icon?.startsWith("data:image/") && <img src={wallet.icon} alt="" />}
          {wallet.id === WINDOW_ETHEREUM_ID ? "Browser wallet" : wallet.name}
        </Button>
      ))}
      {wallets.length === 0 && !guest && (
        <Note>
          This browser has no wallet. Install one, such as MetaMask, and reload to play on {network.name}. You can watch
          every battle and use the Lab without one.
        </Note>
      )}
      {isPending && variables !== guest && <Note>Open your wallet to finish connecting.</Note>}
      {error && <Note tone="bad">{explainProblem(error)}</Note>}
    </div>
  );
}

export function SignInDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog title="Sign in" onClose={onClose}>
      <WalletPicker />
    </Dialog>
  );
}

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
      <strong>Sign in to {to}</strong>
      <WalletPicker />
    </div>
  );
}
