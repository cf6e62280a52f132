import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Connector, useConnection } from "wagmi";
import { useLocation } from "wouter";
import { countBotsOf } from "#client";
import { useArena, useNow } from "../chain/arena.ts";
import { useLeftBehind } from "../chain/bots.ts";
import { explainProblem } from "../chain/problems.ts";
import { useFollowChain } from "../chain/reads.ts";
import { useLiveHistory } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { counted, duration, ether } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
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

function IndexerNotice({ activeAt }: { readonly activeAt: number }): ReactNode {
  const health = useLiveHistory(activeAt);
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

const PRICE_NAMES = {
  entryFee: "an entry",
  starterPrice: "a starter",
  forgePrice: "the Forge",
  keeperShare: "a keeper's pay",
} as const;

function PriceNotice(): ReactNode {
  const { prices, comingPrices } = useArena();
  const now = useNow();
  if (!comingPrices) return null;
  const changes = (Object.keys(PRICE_NAMES) as (keyof typeof PRICE_NAMES)[])
    .filter((key) => comingPrices[key] !== prices[key])
    .map((key) => `${PRICE_NAMES[key]} from ${ether(prices[key])} to ${ether(comingPrices[key])}`);
  if (changes.length === 0) return null;
  return (
    <Note>
      <strong>{`Prices change in ${duration(comingPrices.from - now)}:`}</strong>
      {` ${changes.join(", ")}. A ticket that leaves gets back what it paid.`}
    </Note>
  );
}

function OldArenaNotice({ player }: { readonly player: Address }): ReactNode {
  const count = useLeftBehind(player, "count", countBotsOf);
  const [path] = useLocation();
  if (!count || path === "/garage") return null;
  return (
    <Note
      tone="good"
      action={
        <ButtonLink href="/garage" size="small">
          Bring them over
        </ButtonLink>
      }
    >
      {`Welcome back. You have ${counted(Number(count), "bot")} waiting in the old arena.`}
    </Note>
  );
}

/** What a player should know of the arena as a whole. */
export function Notices(): ReactNode {
  const { data: arena, isRefetchError } = useFollowChain();
  const player = usePlayer();
  return (
    <>
      {isRefetchError && (
        <Note tone="bad">
          <strong>The chain does not answer.</strong> What you see may be out of date. The page keeps trying.
        </Note>
      )}
      {arena?.paused && (
        <Note tone="warning">
          <strong>The arena is paused.</strong> Nobody can buy, forge, enter or start a battle for now. You can still
          leave the queue, dispute and claim your ether.
        </Note>
      )}
      {arena && <PriceNotice />}
      {arena && player && <OldArenaNotice player={player} />}
      <NetworkNotice />
      <IndexerNotice activeAt={Number(arena?.journal.activeAt ?? 0)} />
    </>
  );
}
