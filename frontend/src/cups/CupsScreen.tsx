import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { type Cup, cupOfApi, type CupQuery, cupStageOf, cupStateOf } from "#client";
import { starterTraits } from "#rules";
import { useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { Loaded } from "../chain/states.tsx";
import { PagedList } from "../results/PagedList.tsx";
import { choose, useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Tabs } from "../ui/controls.tsx";
import { Grid, Panel, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { CupList } from "./CupList.tsx";
import styles from "./CupList.module.css";
import { CupCredit } from "./Money.tsx";
import { useFollowedCups, useNewestCups } from "./reads.ts";
import { takesPart } from "./status.ts";
import { Trophy } from "./Trophy.tsx";

const PAGE = 12;
const FROM_CHAIN = 30;
const LISTS = [
  { value: "open", label: "Open", empty: "No cup is open" },
  { value: "running", label: "Running", empty: "No cup is running" },
  { value: "past", label: "Past", empty: "No cup has ended yet" },
  { value: "mine", label: "Mine", empty: "You have not been in a cup" },
] as const;

interface ListProps {
  readonly query: Pick<CupQuery, "state" | "player">;
  readonly empty: ReactNode;
  /** Older cups that are known to belong. */
  readonly known?: readonly Cup[];
}

function FromChain({ query: { state, player }, known = [] }: ListProps): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const belongs = (cup: Cup): boolean =>
    player ? takesPart(cup, player) : cupStateOf(cupStageOf(deployment, cup, now).name) === state;
  return (
    <Loaded query={useNewestCups(FROM_CHAIN)} doing="Asking the chain">
      {(newest) => {
        const cups = [...newest, ...known.filter(({ id }) => newest.every((cup) => cup.id !== id))].filter(belongs);
        return (
          <>
            <Note tone="warning">
              The indexer gives no list, so this looks only at the newest {FROM_CHAIN} cups on the chain. Every cup's
              own page still works.
            </Note>
            {cups.length > 0 ? <CupList cups={cups} /> : <Empty title="None of those belongs here" />}
          </>
        );
      }}
    </Loaded>
  );
}

function List(props: ListProps): ReactNode {
  const { query, empty } = props;
  return (
    <PagedList
      of={["cups", query]}
      ask={(api, page) => api.cups({ ...query, ...page })}
      size={PAGE}
      empty={empty}
      fallback={<FromChain {...props} />}
    >
      {(cups) => <CupList cups={cups.map(cupOfApi)} />}
    </PagedList>
  );
}

function Mine({ player, empty }: { readonly player: Address; readonly empty: ReactNode }): ReactNode {
  return <List query={{ player }} empty={empty} known={useFollowedCups(player)} />;
}

export default function CupsScreen(): ReactNode {
  const choices = useChoices();
  const player = usePlayer();
  const named = LISTS.find(({ value }) => value === choices.get("of"));
  const list = named ?? LISTS[0];
  const empty = <Empty title={list.empty}>Start one: it takes a minute.</Empty>;
  const tabs = (
    <Tabs label="Which cups" options={LISTS} value={list.value} onChange={(of) => choose({ of, show: undefined })} />
  );
  return (
    <Screen title="Cups" lead="Play the people you choose. Entries are sealed, and nobody needs to own a bot.">
      <Misread of={{ of: named }} />
      <Grid columns="19rem" gap="clamp(12px, 2vw, 20px)">
        <Link href="/cups/challenge" className={styles.way}>
          <span className={styles.pair}>
            <BotPicture traits={starterTraits(4)} size={60} bare />
            <BotPicture traits={starterTraits(9)} size={60} bare />
          </span>
          <span>
            <strong>Challenge a friend</strong> Build a bot, send a link, fight a best of three.
          </span>
        </Link>
        <Link href="/cups/new" className={styles.way}>
          <Trophy size={64} />
          <span>
            <strong>Host a cup</strong> A knock-out for up to 64, for glory or a pot.
          </span>
        </Link>
      </Grid>
      {player && <CupCredit player={player} />}
      <Panel title="Cups and challenges" aside={tabs}>
        {list.value === "mine" ? (
          <NeedsPlayer to="see your cups">{(own) => <Mine player={own} empty={empty} />}</NeedsPlayer>
        ) : (
          <List key={list.value} query={{ state: list.value }} empty={empty} />
        )}
      </Panel>
    </Screen>
  );
}
