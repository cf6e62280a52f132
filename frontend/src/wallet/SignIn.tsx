import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Connector, useConfig, useConnectors } from "wagmi";
import { connect } from "wagmi/actions";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { Button, SiteLink } from "../ui/Button.tsx";
import { Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { GUEST_ID } from "./connectors.ts";
import styles from "./SignIn.module.css";

const WINDOW_ETHEREUM_ID = "injected";

/** Each wallet once: `window.ethereum` is one of the announced wallets, if any has announced itself. */
function walletsAmong(connectors: readonly Connector[]): Connector[] {
  const announced = connectors.filter(({ id }) => id !== GUEST_ID && id !== WINDOW_ETHEREUM_ID);
  if (announced.length > 0 || !("ethereum" in window))
    return [...new Map(announced.map((one) => [one.id, one])).values()];
  return connectors.filter(({ id }) => id === WINDOW_ETHEREUM_ID);
}

/**
 * MetaMask's web link offers the app to those who lack it, but its page could then read the fragment, which may hold a
 * cup's key. So an address with a fragment goes straight to the app.
 */
function linkToMetaMask({ host, pathname, search, hash }: Location): string {
  return `${hash ? "metamask://" : "https://link.metamask.io/"}dapp/${host}${pathname}${search}${hash}`;
}

/** A phone's browser takes no extension, but MetaMask's app has a browser of its own. */
function NoWallet(): ReactNode {
  const { network } = useSite();
  const isPhone = matchMedia("(pointer: coarse)").matches;
  return (
    <>
      {isPhone && (
        <SiteLink tone="primary" href={linkToMetaMask(location)}>
          Open this page in MetaMask
        </SiteLink>
      )}
      <Note>
        This browser has no wallet. To play on {network.name},{" "}
        {isPhone ? "open this page in a wallet's app" : "install one, such as MetaMask, and reload"}. You can watch
        every battle and use the Lab without one.
      </Note>
    </>
  );
}

export function WalletPicker(): ReactNode {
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
        <Stack gap={10}>
          <Button tone="primary" onClick={() => mutate(guest)}>
            Play without a wallet
          </Button>
          <small>A throw-away account with free ether, kept in this browser.</small>
        </Stack>
      )}
      {wallets.map((wallet) => (
        <Button key={wallet.uid} tone={guest ? "plain" : "primary"} onClick={() => mutate(wallet)}>
          {wallet.icon?.startsWith("data:image/") && <img src={wallet.icon} alt="" />}
          {wallet.id === WINDOW_ETHEREUM_ID ? "Browser wallet" : wallet.name}
        </Button>
      ))}
      {wallets.length === 0 && !guest && <NoWallet />}
      {isPending && variables !== guest && <Note>Open your wallet to finish connecting.</Note>}
      {error && <Note tone="bad">{explainProblem(error)}</Note>}
    </div>
  );
}
