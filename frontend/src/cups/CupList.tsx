import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Cup, cupStageOf, entryIndexOf, potOf } from "#client";
import { useNow } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { duration, ether } from "../ui/format.ts";
import { Badge } from "../ui/messages.tsx";
import { Avatar } from "../ui/pictures.tsx";
import { usePlayer, usePlayerName } from "../wallet/player.tsx";
import styles from "./CupList.module.css";
import { useHidesChampion } from "./memory.ts";
import { isChallenge, leagueNameOf, titleOfCup } from "./words.ts";

const MOST_FACES = 8;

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

function CupCard({ cup }: { readonly cup: Cup }): ReactNode {
  const player = usePlayer();
  const { entries, guests, linkKey, stake } = cup;
  const access = linkKey ? "by link" : guests.length > 0 ? "by invitation" : "open to all";
  const isEntered = player && entryIndexOf(cup, player) !== undefined;
  const role = isEntered
    ? "You are in"
    : cup.host === player
      ? "You host"
      : player && guests.includes(player) && "You are invited";
  return (
    <li data-row>
      <Link href={`/cups/${cup.id}`} className={styles.card} data-own={!!role}>
        <strong>{titleOfCup(cup)}</strong>{" "}
        <small>{`${leagueNameOf(cup)} ${isChallenge(cup) ? "challenge" : "cup"} · ${cup.format === "own-bots" ? "own bots" : "open design"} · ${access}`}</small>{" "}
        <span className={styles.faces}>
          {entries.slice(0, MOST_FACES).map(({ entrant }) => (
            <Avatar key={entrant} address={entrant} size={30} />
          ))}
          <b>{`${entries.length} of ${cup.places}`}</b>
        </span>{" "}
        <span className={styles.badges}>
          <StageBadge cup={cup} />{" "}
          {potOf(cup) > 0n && cup.status !== "called-off" && <Badge tone="warning">Pot {ether(potOf(cup))}</Badge>}{" "}
          {stake > 0n && <Badge>Stake {ether(stake)}</Badge>} {role && <Badge tone="warning">{role}</Badge>}
        </span>
      </Link>
    </li>
  );
}

export function CupList({ cups }: { readonly cups: readonly Cup[] }): ReactNode {
  return (
    <ul className={styles.list}>
      {cups.map((cup) => (
        <CupCard key={cup.id} cup={cup} />
      ))}
    </ul>
  );
}
