import type { ReactNode } from "react";
import type { Address } from "viem";
import type { Api, ApiPage, PageQuery } from "#client";
import { weightOf } from "#rules";
import { PagedList } from "../results/PagedList.tsx";
import { Podium, type Ranked, RankedName } from "../results/Podium.tsx";
import { useChoices } from "../site/choices.ts";
import { useIndexed } from "../site/indexer.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Tabs } from "../ui/controls.tsx";
import { counted, signed } from "../ui/format.ts";
import { Panel, Row, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Avatar, BotPicture } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import styles from "./FameScreen.module.css";
import { LeagueTabs, useChosenLeague } from "./LeagueTabs.tsx";

const PAGE = 25;
const KINDS = [
  { value: "bots", label: "Bots" },
  { value: "players", label: "Players" },
] as const;

interface RankingProps {
  readonly entries: readonly Ranked[];
  readonly player?: Address;
}

function Ranking({ entries, player }: RankingProps): ReactNode {
  return (
    <div className={styles.scroller}>
      <table className={styles.ranking}>
        <thead>
          <tr>
            <th>Rank</th>
            <th>Name</th>
            <th>Weight</th>
            <th>W–L</th>
            <th>Titles</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <tr key={"id" in entry ? entry.id : entry.owner} data-row data-mine={entry.owner === player}>
              <td>{entry.rank}</td>
              <th scope="row">
                <div>
                  {"id" in entry ? <BotPicture traits={entry} size={42} /> : <Avatar address={entry.owner} size={36} />}
                  <RankedName entry={entry} />
                  {"id" in entry && (
                    <small>
                      <PlayerName address={entry.owner} />
                    </small>
                  )}
                </div>
              </th>
              <td>{signed(weightOf(entry))}</td>
              <td>
                {entry.wins}–{entry.losses}
              </td>
              <td>{entry.battlesWon}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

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
  const [choices, choose] = useChoices();
  const kind = choices.get("of") === "players" ? "players" : "bots";
  const league = useChosenLeague();
  const ask = (api: Api, page: PageQuery): Promise<ApiPage<Ranked>> => {
    const query = { league, pinned: true, ...page };
    return kind === "bots" ? api.hallOfFame({ ...query, fought: true }) : api.players(query);
  };
  const filters = (
    <Row>
      <Tabs label="Ranking" options={KINDS} value={kind} onChange={(of) => choose({ of, show: undefined })} />
      <LeagueTabs />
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
      <PagedList of={["ranking", kind, league]} ask={ask} size={PAGE} empty={empty}>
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
