import { Fragment, type ReactNode } from "react";
import type { Bot } from "#client";
import { botNameOf, fullNameOf, type NumberedBot, powerOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import { useQueueAndOpenBattles } from "../chain/queue.ts";
import { duration, fullNamesOf, roughDuration } from "../ui/format.ts";
import { Badge } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./BotCard.module.css";

function Entered({ id }: { readonly id: number }): ReactNode {
  const queued = useQueueAndOpenBattles().data?.queue.some(({ squad }) => squad.some((bot) => bot.id === id));
  return <Badge tone="warning">{queued === undefined ? "Entered" : queued ? "In the queue" : "In battle"}</Badge>;
}

/** A bot rests before it can fight, and is locked before it can move or melt. Either may end first. */
export function BotStatus({ bot, to = "fight" }: { readonly bot: Bot; readonly to?: "fight" | "melt" }): ReactNode {
  const wait = (to === "fight" ? bot.readyAt : bot.lockedUntil) - useNow();
  if (bot.entered) return <Entered id={bot.id} />;
  if (wait > 0) return <Badge tone="bad">{`Can ${to} in ${roughDuration(wait)}`}</Badge>;
  return <Badge tone="good">{to === "fight" ? "Ready" : "Can melt"}</Badge>;
}

/** Why these bots cannot be given away or melted now, if they cannot. */
export function whyCannotMove(bots: readonly Bot[], now: number): string | undefined {
  const entered = bots.filter((bot) => bot.entered);
  if (entered.length > 0)
    return `${fullNamesOf(entered)} cannot be given away or melted while in the queue or in a battle.`;
  const locked = bots.filter(({ lockedUntil }) => lockedUntil > now);
  if (locked.length === 0) return undefined;
  const wait = duration(Math.max(...locked.map(({ lockedUntil }) => lockedUntil)) - now);
  return `${fullNamesOf(locked)} can be given away or melted in ${wait}. A bot stays put for a while after each result.`;
}

/** A squad's names for a button, which break between bots and keep their small letters. */
export function SquadNames({ squad }: { readonly squad: readonly NumberedBot[] }): ReactNode {
  return squad.map((bot, place) => (
    <Fragment key={bot.id}>
      {" "}
      <span className={styles.member}>{`${fullNameOf(bot)}${place < squad.length - 1 ? "," : ""}`}</span>
    </Fragment>
  ));
}

interface BotCardProps {
  readonly bot: Bot;
  /** It would give away a result that the reader has not watched. */
  readonly hidesRecord?: boolean;
  readonly remarks?: readonly string[];
  /** In place of the badge that says when it can fight. */
  readonly status?: ReactNode;
}

/** The face of a link or a button. */
export function BotCard({ bot, hidesRecord, remarks = [], status }: BotCardProps): ReactNode {
  return (
    <span className={styles.card}>
      <BotPicture traits={bot} />
      <span className={styles.name}>
        <strong>#{bot.id}</strong>{" "}
        <small title={hidesRecord ? "Shown once you have watched its battle" : "Bouts won and lost"}>
          {hidesRecord ? "?–?" : `${bot.wins}–${bot.losses}`}
        </small>
      </span>{" "}
      <b>{botNameOf(bot)}</b>{" "}
      {[`Power ${powerOf(bot.generation)}`, ...remarks].map((line) => (
        <small key={line}>{line} </small>
      ))}
      {status ?? <BotStatus bot={bot} />}
    </span>
  );
}
