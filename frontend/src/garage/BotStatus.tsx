import type { ReactNode } from "react";
import type { Bot } from "#client";
import { useNow } from "../chain/arena.ts";
import { useFloor } from "../chain/floor.ts";
import { Badge } from "../ui/Badge.tsx";
import { duration } from "../ui/format.ts";

function Entered({ id }: { readonly id: number }): ReactNode {
  const queued = useFloor().data?.queue.some(({ squad }) => squad.some((bot) => bot.id === id));
  return <Badge tone="warning">{queued === undefined ? "Entered" : queued ? "In the queue" : "In battle"}</Badge>;
}

export function BotStatus({ bot }: { readonly bot: Bot }): ReactNode {
  const rest = bot.readyAt - useNow();
  if (bot.entered) return <Entered id={bot.id} />;
  return rest > 0 ? <Badge tone="bad">Ready in {duration(rest)}</Badge> : <Badge tone="good">Ready</Badge>;
}
