import { Fragment, lazy, type ReactNode, Suspense } from "react";
import { Link } from "wouter";
import { useArenaQuery } from "../chain/arena.ts";
import { NeedsChain } from "../chain/states.tsx";
import { BattleList, LatestOnChain } from "../results/BattleList.tsx";
import { PagedList } from "../results/PagedList.tsx";
import { Podium } from "../results/Podium.tsx";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { ether } from "../ui/format.ts";
import { Columns, Panel, Stack } from "../ui/layout.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./Home.module.css";

const SHOWN = 3;

const Exhibition = lazy(() => import("./Exhibition.tsx"));
const NextCup = lazy(() => import("../cups/NextCup.tsx"));
/** A visitor has no results to give away, and so need not load it. */
const Unspoilt = lazy(async () => ({ default: (await import("../results/Unwatched.tsx")).Unspoilt }));

/** The real arena's latest battles and best bots. */
function RecentActivity(): ReactNode {
  const Guard = usePlayer() ? Unspoilt : Fragment;
  return (
    <Columns>
      <Panel title="Latest battles" aside={<Link href="/battles">All battles</Link>}>
        <BattleList query={{}} size={SHOWN} brief fallback={<LatestOnChain count={SHOWN} />} />
      </Panel>
      <Panel title="Top bots" aside={<Link href="/hall-of-fame">Hall of Fame</Link>}>
        <Suspense>
          <Guard>
            <PagedList
              of={["podium"]}
              ask={(api, page) => api.hallOfFame({ ...page, fought: true })}
              size={SHOWN}
              brief
              empty={<Empty title="The podium is empty">It could be yours.</Empty>}
            >
              {(bots) => <Podium entries={bots} />}
            </PagedList>
          </Guard>
        </Suspense>
      </Panel>
    </Columns>
  );
}

export function Home(): ReactNode {
  const { local, can, deployment } = useSite();
  const prices = useArenaQuery().data?.prices;
  return (
    <Stack gap={40}>
      <title>Botarena</title>
      <div className={styles.hero}>
        <div className={styles.pitch}>
          <h1>
            Four bots enter. <em>Five walk out.</em>
          </h1>
          <ButtonLink href="/fight" tone="primary" size="large">
            Play now
          </ButtonLink>
          {deployment.cups && <ButtonLink href="/cups/challenge">Challenge a friend</ButtonLink>}
          {local && <small>Free here, and no wallet needed.</small>}
        </div>
        <div className={styles.show}>
          <Suspense fallback={<Loading>Warming up</Loading>}>
            <Exhibition />
          </Suspense>
        </div>
        <ol className={styles.steps}>
          <li>
            <strong>Get a bot</strong> A starter is {prices && `${ether(prices.starterPrice)}, and `}yours to keep.
          </li>
          <li>
            <strong>Send it in</strong> {prices ? `For ${ether(prices.entryFee)} it` : "It"} meets three rivals of its
            own weight{can.fightEchoes && ", live or as echoes of earlier tickets"}.
          </li>
          <li>
            <strong>Win a rare one</strong> The champion takes home a new bot, with a module that no shop sells.
          </li>
          <li>
            <strong>Trust nobody</strong> Your browser checks every result, and can have a wrong one overturned.
          </li>
        </ol>
      </div>
      <NeedsChain>
        <Suspense>{deployment.cups && <NextCup />}</Suspense>
        <RecentActivity />
      </NeedsChain>
    </Stack>
  );
}
