import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Connector, useConnection } from "wagmi";
import { useArenaQuery } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { useLiveHistory } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { joinNetwork, providerOf } from "../wallet/provider.ts";

function NetworkNotice(): ReactNode {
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

function IndexerNotice(): ReactNode {
  const health = useLiveHistory();
  if (health === undefined || (health !== "unreachable" && health.status === "ok")) return null;
  const down = health === "unreachable" || health.status === "down";
  const lag = !down && health.lagSeconds ? `${duration(health.lagSeconds)} ` : "";
  return (
    <Note>
      <strong>The indexer is {down ? "down" : `${lag}behind`}.</strong> History and rankings may be out of date. Your
      bots, tickets and results come straight from the chain, so you can play on.
    </Note>
  );
}

/** Whatever is amiss with the arena as a whole. */
export function Notices(): ReactNode {
  const { data: arena, isRefetchError } = useArenaQuery();
  return (
    <>
      {isRefetchError && (
        <Note tone="bad">
          <strong>The chain does not answer.</strong> What you see may be out of date. The page keeps trying.
        </Note>
      )}
      {arena?.paused && (
        <Note tone="warning">
          <strong>The arena is paused.</strong> Nobody can buy, enter or start a battle for now. You can still leave the
          queue, dispute and claim your ether.
        </Note>
      )}
      <NetworkNotice />
      <IndexerNotice />
    </>
  );
}
