import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import type { ApiPodium } from "#client";
import { useArena } from "../chain/arena.ts";
import { Crest } from "../results/Crest.tsx";
import { ladderLink, ordinal, seasonName } from "../results/ladder.ts";
import { usePhase } from "../results/usePhase.ts";
import { useIndexed } from "../site/indexer.ts";
import { Panel } from "../ui/layout.tsx";
import styles from "./Podiums.module.css";

function Medal({ season, league, rank, tier, rating }: ApiPodium): ReactNode {
  const { leagues } = useArena();
  const phase = usePhase(league, season);
  return (
    <li>
      <Link href={ladderLink(league, season)} className={styles.medal}>
        <b data-rank={rank}>{ordinal(rank)}</b>{" "}
        <span>
          <strong>{leagues[league]?.name}</strong>{" "}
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
export function Podiums({ owner }: { readonly owner: Address }): ReactNode {
  const podiums = useIndexed(["podiums", owner], (api) => api.podiums(owner))?.items ?? [];
  if (podiums.length === 0) return null;
  return (
    <Panel title="Podiums" aside={<Link href="/hall-of-fame?of=seasons">This season</Link>}>
      <ul className={styles.podiums}>
        {podiums.map((podium) => (
          <Medal key={`${podium.season.id} ${podium.league}`} {...podium} />
        ))}
      </ul>
    </Panel>
  );
}
