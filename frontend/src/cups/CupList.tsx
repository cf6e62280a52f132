import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { accessOf, type Cup, cupStageOf, entryOf, potOf } from "#client";
import { useArena, useNow } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { duration, ether } from "../ui/format.ts";
import { Grid, Row, Title } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import { Avatar } from "../ui/pictures.tsx";
import { usePlayer, usePlayerName } from "../wallet/player.tsx";
import styles from "./CupList.module.css";
import { useHidesChampion } from "./memory.ts";
import { FORMAT_NAMES, leagueNameOf, nounOf, titleOfCup } from "./words.ts";

const MOST_FACES = 8;
const ACCESSES = { link: "by link", guests: "by invitation", anyone: "open to all" };

function StageBadge({ cup }: { readonly cup: Cup }): ReactNode {
  const now = useNow();
  const player = usePlayer();
  const { name, step } = cupStageOf(useSite().deployment, cup, now);
  const champion = usePlayerName(cup.champion ?? cup.host);
  if (useHidesChampion()(cup)) return <Badge tone="warning">Decided: watch it</Badge>;
  if (name === "won") return <Badge tone="good">{cup.champion === player ? "You won" : `Won by ${champion}`}</Badge>;
  if (name === "called-off") return <Badge>{step ? "Too few entered" : "Called off"}</Badge>;
  if (name === "entering") return <Badge tone="good">Closes in {duration(cup.closesAt - now)}</Badge>;
  return <Badge tone="warning">{name === "sealed" ? "Sealed" : "Under way"}</Badge>;
}

function roleIn(cup: Cup, player: Address): string | undefined {
  const hasEnded = cup.endedAt !== undefined;
  if (entryOf(cup, player)) return hasEnded ? "You were in" : "You are in";
  if (cup.host === player) return hasEnded ? "You hosted" : "You host";
  return !hasEnded && cup.guests.includes(player) ? "You are invited" : undefined;
}

function CupCard({ cup }: { readonly cup: Cup }): ReactNode {
  const player = usePlayer();
  const { leagues } = useArena();
  const { entries, stake } = cup;
  const role = player && roleIn(cup, player);
  return (
    <li data-row>
      <Link href={`/cups/${cup.id}`} className={styles.card} data-own={!!role}>
        <Title>{titleOfCup(cup)}</Title>{" "}
        <small>{`${leagueNameOf(cup, leagues)} ${nounOf(cup)} · ${FORMAT_NAMES[cup.format].toLowerCase()} · ${ACCESSES[accessOf(cup)]}`}</small>{" "}
        <Row as="span" gap={4} className={styles.faces}>
          {entries.slice(0, MOST_FACES).map(({ entrant }) => (
            <Avatar key={entrant} address={entrant} size={30} />
          ))}
          <b>{`${entries.length} of ${cup.places}`}</b>
        </Row>{" "}
        <Row as="span" gap={4}>
          <StageBadge cup={cup} />{" "}
          {potOf(cup) > 0n && cup.status !== "called-off" && <Badge tone="warning">Pot {ether(potOf(cup))}</Badge>}{" "}
          {stake > 0n && <Badge>Stake {ether(stake)}</Badge>} {role && <Badge tone="warning">{role}</Badge>}
        </Row>
      </Link>
    </li>
  );
}

export function CupList({ cups }: { readonly cups: readonly Cup[] }): ReactNode {
  return (
    <Grid as="ul" columns="19rem" gap={10} isSparse>
      {cups.map((cup) => (
        <CupCard key={cup.id} cup={cup} />
      ))}
    </Grid>
  );
}
