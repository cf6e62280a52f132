import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { PagedList } from "../results/PagedList.tsx";
import { Podium, type Ranked, Ranking } from "../results/Ranking.tsx";
import { useIndexed, usePaged } from "../site/indexer.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Tabs } from "../ui/controls.tsx";
import { counted } from "../ui/format.ts";
import { Panel, Row, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { LeagueTabs } from "./LeagueTabs.tsx";

const KINDS = [
  { value: "bots", label: "Bots" },
  { value: "players", label: "Players" },
] as const;

function OwnRank({ player, league }: { readonly player: Address; readonly league: number | undefined }): ReactNode {
  const own = useIndexed(["rank", player, league], (api) => api.playerRank(player, league));
  if (own === undefined) return null;
  if (own === null) return <Note>You have no rank here yet. One battle puts you on the board.</Note>;
  return (
    <Note tone="warning">
      <strong>You are number {own.rank}</strong> among players, with {own.wins}–{own.losses} in bouts and{" "}
      {counted(own.battlesWon, "title")}.
    </Note>
  );
}

export default function FameScreen(): ReactNode {
  const player = usePlayer();
  const [kind, setKind] = useState<(typeof KINDS)[number]["value"]>("bots");
  const [league, setLeague] = useState<number>();
  const paged = usePaged<Ranked>(["ranking", kind, league], (api, cursor) =>
    (kind === "bots" ? api.hallOfFame : api.players)({ league, cursor }),
  );
  const filters = (
    <Row>
      <Tabs label="Ranking" options={KINDS} value={kind} onChange={setKind} />
      <LeagueTabs value={league} onChange={setLeague} />
    </Row>
  );
  const empty = (
    <Empty
      title="The podium is empty"
      action={
        <ButtonLink href="/fight" tone="primary">
          Take first place
        </ButtonLink>
      }
    >
      Nobody has fought here yet.
    </Empty>
  );
  return (
    <Screen
      title="Hall of Fame"
      lead="By weight (bouts won less bouts lost), then by titles (battles won)."
      actions={filters}
    >
      <PagedList paged={paged} empty={empty}>
        {(entries) => (
          <>
            <Podium entries={entries} />{" "}
            <Panel title="Standings">
              {player && <OwnRank player={player} league={league} />}
              <Ranking entries={entries} player={player} />
            </Panel>
          </>
        )}
      </PagedList>
    </Screen>
  );
}
