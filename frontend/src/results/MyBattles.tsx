import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { Loaded } from "../chain/states.tsx";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Panel, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { BattleLinks } from "./BattleList.tsx";
import { mark, watched } from "./marks.ts";
import { ownOfScanned } from "./own.ts";
import type { BattleFilter } from "./summary.ts";
import { useOwnBattles, useScannedBattles, useTicketIn } from "./useOwnBattles.ts";

const SHOWN = 4;

/** The address of a player's list of results. */
export function battlesOf(player: Address): string {
  return `/battles?player=${player}`;
}

/** Stands in for a player's list when the indexer does not answer. */
export function MineOnChain({
  player,
  filter,
}: {
  readonly player: Address;
  readonly filter: BattleFilter;
}): ReactNode {
  const ticketIn = useTicketIn(player);
  return (
    <>
      <small>With no indexer, these are only the latest battles of your bots.</small>
      <Loaded query={useScannedBattles(player)} doing="Reading the chain">
        {(battles) => (
          <BattleLinks battles={battles.map((one) => ownOfScanned(one, ticketIn(one))[0] ?? one)} filter={filter} />
        )}
      </Loaded>
    </>
  );
}

export function MyBattles({ player }: { readonly player: Address }): ReactNode {
  const results = useOwnBattles().battles?.filter(({ status }) => status !== "open") ?? [];
  if (results.length === 0) return null;
  return (
    <Panel title="Your last battles" aside={<Link href={battlesOf(player)}>All your results</Link>}>
      <BattleLinks battles={results.slice(0, SHOWN)} />
    </Panel>
  );
}

interface UnwatchedProps {
  /** What the screen holds back on their account, as a sentence. */
  readonly children?: string;
  readonly isThorough?: boolean;
}

/** Counts all the player's unwatched results, whatever a list shows of them. */
export function Unwatched({ children, isThorough }: UnwatchedProps): ReactNode {
  const { unwatched, isCut } = useOwnBattles(isThorough);
  const [newest] = unwatched;
  if (!newest) return null;
  const actions = (
    <Row>
      <ButtonLink href={`/battles/${newest.id}`} size="small">
        {`Watch battle ${newest.id}`}
      </ButtonLink>
      <Button size="small" onClick={() => mark(watched, unwatched)}>
        {unwatched.length > 1 ? "Mark all as watched" : "Mark as watched"}
      </Button>
    </Row>
  );
  return (
    <Note tone="warning" action={actions}>
      {`You have not watched ${counted(unwatched.length, "result")}${isCut ? " among your latest" : ""}.`} {children}
    </Note>
  );
}
