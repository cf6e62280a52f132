import type { CSSProperties, ReactNode } from "react";
import { Link } from "wouter";
import {
  type ApiListedStanding,
  type ApiSeason,
  type ApiSeasons,
  type ApiStanding,
  type ApiTier,
  MAX_PAGE_LIMIT,
  seasonName,
  type Tier,
} from "#client";
import { type ArenaLeague, takesEntries, useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { Crest } from "../results/Crest.tsx";
import { countsIn, describeMove, describeStanding, type Phase, usePhase } from "../results/ladder.ts";
import { PagedList } from "../results/PagedList.tsx";
import { Unspoilt } from "../results/Unwatched.tsx";
import { choose, useChoices } from "../site/choices.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { counted, duration } from "../ui/format.ts";
import { Panel, Row, Title } from "../ui/layout.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./Ladder.module.css";
import { EmptyPodium, Ranking, RANKING_PAGE } from "./Ranking.tsx";

const COLUMNS = {
  Rating: ({ rating }: ApiListedStanding) => rating,
  Tier: ({ tier }: ApiListedStanding) => (
    <span className={styles.tier}>
      <Crest tier={tier} size={28} />
      <span>{tier}</span>
    </span>
  ),
  Titles: ({ battlesWon, battles }: ApiListedStanding) => `${battlesWon}/${battles}`,
};

function Bar({ share }: { readonly share: number }): ReactNode {
  return <div className={styles.bar} style={{ "--share": Math.min(share, 1) } as CSSProperties} />;
}

function TimeLeft({ season: { startsAt, endsAt }, phase }: Pick<PlaceProps, "season" | "phase">): ReactNode {
  const now = useNow();
  const headlines = {
    running: `${duration(endsAt - now)} left`,
    closing: "Time is up, but late results may still move this ladder",
    over: "This season is over",
  };
  return (
    <>
      <Title size={1.5}>{headlines[phase]}</Title>
      <Bar share={(now - startsAt) / (endsAt - startsAt)} />
    </>
  );
}

function Tiers({ tiers, own }: { readonly tiers: readonly ApiTier[]; readonly own?: Tier | null }): ReactNode {
  return (
    <ol className={styles.tiers} aria-label="Tiers">
      {tiers.toReversed().map(({ name, from }) => (
        <li key={name} className="captioned" aria-current={name === own}>
          <Crest tier={name} size={38} />
          <b>{name}</b> <small>{from !== null && `${from}+`}</small>
        </li>
      ))}
    </ol>
  );
}

interface PlaceProps {
  readonly own: ApiStanding;
  readonly league: number;
  readonly season: ApiSeason;
  readonly seasons: ApiSeasons;
  readonly phase: Phase;
}

/** A result counts long after its replay was watched, so the ladder tells what the last one did. */
function LastMove({ own: { owner: player }, league, season }: PlaceProps): ReactNode {
  const last = useIndexed(["last move", player, league, season.id], async (api) => {
    const [{ time }, { items }] = await Promise.all([
      api.seasons(),
      api.battles({ owner: player, league, limit: MAX_PAGE_LIMIT }),
    ]);
    const [battle] = items
      .filter((item) => countsIn(league, season, item, time))
      .sort((a, b) => Number(b.result?.finalAt) - Number(a.result?.finalAt));
    const moves = battle && (await api.moves(battle.id));
    const move = moves?.items.find(({ owner }) => owner === player);
    return battle && move && { id: battle.id, move };
  });
  return (
    last && (
      <small>
        <Link href={`/battles/${last.id}`}>Battle {last.id}</Link>: {describeMove(last.move)}
      </small>
    )
  );
}

function OwnPlace(props: PlaceProps): ReactNode {
  const { own, seasons, phase } = props;
  const [headline, detail] = describeStanding(own, seasons.tiers, phase);
  return (
    <div className={styles.place} role="group" aria-label="Your place">
      <Crest tier={own.tier} size={76} />
      <div>
        <Title size={1.5}>{headline}</Title> <p>{detail}</p>
        {!own.rank && <Bar share={own.battles / seasons.battlesToBeListed} />}
        {phase !== "over" && own.battles > 0 && <LastMove {...props} />}
      </div>
    </div>
  );
}

function SeasonPanel({ league, season, seasons }: Omit<PlaceProps, "own" | "phase">): ReactNode {
  const phase = usePhase(league, season);
  const player = usePlayer();
  const own = useIndexed(
    ["standing", player, league, season.id],
    async (api) => player && (await api.standing(player, { league, season: season.id })),
  );
  const { disputeWindow } = useSite().deployment.parameters;
  const picker = seasons.items.length > 1 && (
    <select
      aria-label="Season"
      value={season.id}
      onChange={({ target }) => choose({ season: target.value, show: undefined }, { undoable: true })}
    >
      {seasons.items.map((other) => (
        <option key={other.id} value={other.id}>
          {seasonName(other)}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title={picker ? "Season" : seasonName(season)} aside={picker}>
      <Row gap="16px 32px">
        {own && phase && <OwnPlace own={own} league={league} season={season} seasons={seasons} phase={phase} />}
        <div className={styles.clock}>
          {phase && <TimeLeft season={season} phase={phase} />}
          <small>
            A rating weighs whom you beat, not how often you play. A battle counts in the month in which it started,{" "}
            {duration(disputeWindow)} after its result.
          </small>
        </div>
        <Tiers tiers={seasons.tiers} own={own?.tier} />
      </Row>
    </Panel>
  );
}

interface ChosenSeason {
  readonly seasons: ApiSeasons | null | undefined;
  readonly named: string | undefined;
  /** The one that the address names, or else the current one. */
  readonly season: ApiSeason | undefined;
}

export function useChosenSeason(): ChosenSeason {
  const choices = useChoices();
  const seasons = useIndexed(["seasons"], (api) => api.seasons());
  const named = /^\d{4}-\d\d$/.exec(choices.get("season") ?? "")?.[0];
  return { seasons, named, season: seasons?.items.find(({ id }) => id === named) ?? seasons?.items[0] };
}

/** One league's players in the chosen season. */
export function Ladder({ listing }: { readonly listing: ArenaLeague }): ReactNode {
  const league = listing.id;
  const { seasons, named, season } = useChosenSeason();
  const now = useNow();
  const id = season?.id ?? named;
  const canBeWon = season === seasons?.items[0] && takesEntries(listing);
  const empty = (
    <EmptyPodium href={canBeWon ? `/fight?league=${league}` : undefined}>
      {seasons &&
        `Nobody has ${counted(seasons.battlesToBeListed, "final result")} on this ladder${canBeWon ? " yet" : ""}.`}
    </EmptyPodium>
  );
  return (
    <>
      {seasons && <Misread of={{ season: season?.id === named }} />}
      <Unspoilt counts={(battle) => !!season && countsIn(league, season, battle, now)}>
        {seasons && season && <SeasonPanel league={league} season={season} seasons={seasons} />}
        <PagedList
          of={["ladder", league, id]}
          ask={(api, page) => api.ladder({ league, season: id, pinned: true, ...page })}
          size={RANKING_PAGE}
          empty={empty}
        >
          {(entries) => <Ranking entries={entries} columns={COLUMNS} />}
        </PagedList>
      </Unspoilt>
    </>
  );
}
