import { lazy, type ReactNode, Suspense } from "react";
import { useArena, useNow } from "../chain/arena.ts";
import { useFollowChain } from "../chain/reads.ts";
import { useSuccessor } from "../chain/successor.ts";
import { useFailedReads } from "../site/failures.ts";
import { type Health, HISTORY, useLiveHistory } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { duration, ether } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";

const NetworkNotice = lazy(() => import("../wallet/NetworkNotice.tsx"));
const SuccessionNotices = lazy(() => import("./SuccessionNotices.tsx"));

/** Whatever a screen would otherwise leave out in silence: a balance, a credit, a rank. */
function FailureNotice({ health }: { readonly health: Health | undefined }): ReactNode {
  const isIndexerUp = typeof health === "object" && health.status !== "down";
  const readAgain = useFailedReads(({ queryKey }) => isIndexerUp || queryKey[0] !== HISTORY);
  if (!readAgain) return null;
  const again = (
    <Button size="small" onClick={readAgain}>
      Read it again
    </Button>
  );
  return (
    <Note tone="bad" action={again}>
      <strong>Part of this page could not be read.</strong> Something may be missing or out of date.
    </Note>
  );
}

function IndexerNotice({ health }: { readonly health: Health | undefined }): ReactNode {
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

function LeagueNotices(): ReactNode {
  const now = useNow();
  return useArena().leagues.map(
    ({ id, name, league, opensAt }) =>
      opensAt && (
        <Note key={id}>
          <strong>{`A new league opens in ${duration(opensAt - now)}:`}</strong>{" "}
          {league ? `${name}.` : "one whose rules this page does not know."}
        </Note>
      ),
  );
}

/** What a player should know of the arena as a whole. */
export function Notices(): ReactNode {
  const { data: arena, isRefetchError } = useFollowChain();
  const health = useLiveHistory(Number(arena?.journal.activeAt ?? 0));
  const { deployment, sites } = useSite();
  const player = usePlayer();
  const successor = useSuccessor();
  const isSucceeded = !!(successor ?? sites.successor);
  return (
    <>
      {arena && !isRefetchError && <FailureNotice health={health} />}
      {isRefetchError && (
        <Note tone="bad">
          <strong>The chain does not answer.</strong> What you see may be out of date. The page keeps trying.
        </Note>
      )}
      {arena?.paused && !isSucceeded && (
        <Note tone="warning">
          <strong>The arena is paused.</strong> Nobody can buy, forge, enter or start a battle for now. You can still
          leave the queue, dispute and claim your ether.
        </Note>
      )}
      {arena && <PriceNotice />}
      {arena && <LeagueNotices />}
      <Suspense>{arena && (isSucceeded || (player && deployment.predecessor)) && <SuccessionNotices />}</Suspense>
      <Suspense>{player && <NetworkNotice />}</Suspense>
      <IndexerNotice health={health} />
    </>
  );
}
