import type { ReactNode } from "react";
import { zeroAddress } from "viem";
import { Link } from "wouter";
import { botIdOf, type Fighter, fullNameOf, isWild, powerOf } from "#rules";
import { Panel } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Fighters.module.css";
import type { Seat } from "./seats.ts";

function Figure({ bot }: { readonly bot: Fighter }): ReactNode {
  const face = (
    <>
      <BotPicture traits={bot} />
      {fullNameOf(bot)}
    </>
  );
  return isWild(bot) ? <span>{face}</span> : <Link href={`/bots/${botIdOf(bot)}`}>{face}</Link>;
}

function Owner({ sender, holder }: Seat): ReactNode {
  if (sender) return <PlayerName address={sender} />;
  if (holder === zeroAddress) return <small>This bot is gone</small>;
  return (
    holder && (
      <small>
        Owner now: <PlayerName address={holder} />
      </small>
    )
  );
}

interface FightersProps {
  readonly seats: readonly Seat[];
  /** The winner's place, once it may be told. */
  readonly champion?: number;
}

export function Fighters({ seats, champion }: FightersProps): ReactNode {
  const roles = seats.map(({ role }) => role);
  return (
    <Panel title="Fighters">
      <ul className={styles.fighters}>
        {seats.map((seat, place) => (
          <li key={place} className="well captioned" data-role={seat.role}>
            <div>
              {seat.entrant.squad.map((bot, index) => (
                <Figure key={index} bot={bot} />
              ))}
            </div>
            <small>Power {seat.entrant.squad.map(({ generation }) => powerOf(generation)).join(" · ")}</small>
            {seat.role === "wild" && <Badge>Wild</Badge>}
            {seat.origin && <Link href={`/battles/${seat.origin}`}>Echo from battle {seat.origin}</Link>}
            <Owner {...seat} />
            {champion === place && <b>Champion on record</b>}
          </li>
        ))}
      </ul>
      {roles.includes("echo") && (
        <small>An echo is an earlier ticket, as it entered. It wins and loses nothing for its owner.</small>
      )}
      {roles.includes("wild") && <small>A wild bot is made from the seed to fill a place, and is nobody's.</small>}
    </Panel>
  );
}
