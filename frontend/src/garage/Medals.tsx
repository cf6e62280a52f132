import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { type ApiPodium, seasonName } from "#client";
import { useArena } from "../chain/arena.ts";
import { Crest } from "../results/Crest.tsx";
import { ladderLink, ordinal, usePhase } from "../results/ladder.ts";
import { useIndexed } from "../site/indexer.ts";
import { Grid, Panel, Title } from "../ui/layout.tsx";
import styles from "./Medals.module.css";

function Medal({ season, league, rank, tier, rating }: ApiPodium): ReactNode {
  const { leagues } = useArena();
  const phase = usePhase(league, season);
  return (
    <li>
      <Link href={ladderLink(league, season)} className={styles.medal}>
        <b className="disc" data-rank={rank}>
          {ordinal(rank)}
        </b>{" "}
        <span>
          <Title size={1.125}>{leagues[league]?.name}</Title>{" "}
          <span>
            {seasonName(season)}
            {phase === "closing" && ", so far"}
          </span>{" "}
          <small>
            <Crest tier={tier} size={18} /> {tier}, {rating}
          </small>
        </span>
      </Link>
    </li>
  );
}

/** The seasons that a player finished among the first three. */
export function Medals({ owner }: { readonly owner: Address }): ReactNode {
  const podiums = useIndexed(["podiums", owner], (api) => api.podiums(owner))?.items ?? [];
  if (podiums.length === 0) return null;
  return (
    <Panel title="Podiums" aside={<Link href="/hall-of-fame?of=seasons">This season</Link>}>
      <Grid as="ul" columns="230px" gap={8} isSparse>
        {podiums.map((podium) => (
          <Medal key={`${podium.season.id} ${podium.league}`} {...podium} />
        ))}
      </Grid>
    </Panel>
  );
}
