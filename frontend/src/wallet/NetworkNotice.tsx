import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Connector, useConnection } from "wagmi";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { joinNetwork, providerOf } from "./provider.ts";

/** A visitor has no wallet, so this is loaded on demand. */
export default function NetworkNotice(): ReactNode {
  const site = useSite();
  const { status, chainId, connector } = useConnection();
  const { mutate, error, isPending } = useMutation({
    mutationFn: async (wallet: Connector) => joinNetwork(await providerOf(wallet), site),
  });
  if (status !== "connected" || chainId === site.deployment.chainId) return null;
  return (
    <Note
      tone="warning"
      action={
        <Button tone="primary" size="small" onClick={() => mutate(connector)}>
          Switch network
        </Button>
      }
    >
      Your wallet is on another network, and the arena is on {site.network.name}.{" "}
      {isPending && "Open your wallet to switch."}
      {error && explainProblem(error)}
    </Note>
  );
}
